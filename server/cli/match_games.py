"""The games of a match between two bots, and what they add up to."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from domain.cards import GolemKind
from domain.club_rules import ClubRules
from domain.commands import Command, Resign
from domain.limits import MAX_NAME_LENGTH
from domain.refusal import Refusal
from domain.rulesets import current_ruleset
from domain.scenario import Scenario
from domain.value import Value
from projections.shares import Share, share_of
from projections.view import View, view_of
from replays import strict_json
from replays.files import write_records
from replays.recording import Recording
from server.bots.match import play_out
from server.cli.bot_file import BotFault, BotFile, BotStuck
from server.store.backup_folder import written_whole
from server.viewer.review.model import SlipKind
from server.viewer.review.slips import slips_of

WORST_GAMES = 3

Outcome = Literal["won", "lost", "level"]


class Contestant(NamedTuple):
    """`name` is as the command line gave it. Without a `file`, it names a built-in bot."""

    name: str
    file: BotFile | None
    golem: GolemKind


class Fault(Value, frozen=True):
    """An exception or an illegal answer, for which the bot resigned that game."""

    game: int
    turn: int
    message: str


class Showing(Value, frozen=True):
    """How one bot did in one game. `lives_behind` is negative for a bot that ended with more."""

    game: int
    outcome: Outcome
    rounds: int
    lives_behind: int
    slips: dict[SlipKind, int]
    fault: Fault | None
    file: str | None


class BotReport(Value, frozen=True):
    """`wins` is a share of the decided games. `slips` has the commonest first."""

    name: str
    won: int
    lost: int
    wins: Share
    slips: dict[SlipKind, int]
    worst: list[Showing]
    faults: list[Fault]


class MatchReport(Value, frozen=True):
    games: int
    level: int
    bots: list[BotReport]


class Match(NamedTuple):
    contestants: Sequence[Contestant]
    rules: ClubRules
    seed: str
    games: int
    folder: Path | None

    def play(self, index: int) -> list[Showing]:
        """In the contestants' order. The first of them has seat 1 in the odd games."""
        number, seats = index + 1, (2, 1) if index % 2 else (1, 2)
        guests = {
            seat: _Guest(contestant.file, number)
            for seat, contestant in zip(seats, self.contestants, strict=True)
            if contestant.file
        }
        game = play_out(self._scenario(number, seats), {seat: guest.move for seat, guest in guests.items()})
        file, slips = self._save(game, number), slips_of(game.events)
        return [
            Showing(
                game=number,
                outcome=_outcome(game, seat),
                rounds=game.state.round,
                lives_behind=_lives(game, 3 - seat) - _lives(game, seat),
                slips=dict(Counter(slip.kind for slip in slips if slip.seat == seat)),
                fault=guests[seat].fault if seat in guests else None,
                file=file,
            )
            for seat in seats
        ]

    def report(self, games: Sequence[Sequence[Showing]]) -> MatchReport:
        bots = [
            _bot_report(contestant.name, showings)
            for contestant, showings in zip(self.contestants, zip(*games, strict=True), strict=True)
        ]
        return MatchReport(len(games), len(games) - bots[0].won - bots[0].lost, bots)

    def _scenario(self, number: int, seats: Sequence[int]) -> Scenario:
        names = [Path(each.name).stem.strip()[: MAX_NAME_LENGTH - 2] or "Bot" for each in self.contestants]
        if names[0] == names[1]:
            names = [f"{names[0]} A", f"{names[1]} B"]
        entrants = [
            {"name": name, "golem": each.golem} | ({} if each.file else {"bot": each.name})
            for name, each in zip(names, self.contestants, strict=True)
        ]
        given = {
            "players": [entrants[seat - 1] for seat in seats],
            "seed": f"{self.seed}/{number}",
            "ruleset": current_ruleset().name,
        }
        return self.rules.applied_to(strict_json.convert(given, Scenario))

    def _save(self, game: Recording, number: int) -> str | None:
        if self.folder is None:
            return None
        path = self.folder / f"game-{number:0{max(3, len(str(self.games)))}}.jsonl"
        with written_whole(path) as partial:
            partial.write_bytes(write_records(game.records()))
        return str(path)


class _Guest:
    """A bot's file at one table."""

    def __init__(self, file: BotFile, number: int) -> None:
        self._file, self._number = file, number
        self._answer: Callable[[View], Command] | None = None
        self.fault: Fault | None = None

    def move(self, game: Recording, seat: int) -> None:
        turn = game.state.turn
        try:
            self._answer = self._answer or self._file.start(f"{game.created.seed}/bot/{seat}")
            _give(game, seat, self._answer(view_of(game.state, seat)))
        except BotStuck as stuck:
            raise Refusal(
                "too_slow", f"{self._file.path}: game {self._number}, turn {turn}: {stuck}"
            ) from None
        except BotFault as fault:
            self.fault = Fault(self._number, turn, str(fault))
            game.give(seat, Resign())


def _give(game: Recording, seat: int, command: Command) -> None:
    try:
        game.give(seat, command)
    except Refusal as refusal:
        raise BotFault(
            f"its answer {msgspec.json.encode(command).decode()[:300]} is illegal: {refusal}"
        ) from None


def _outcome(game: Recording, seat: int) -> Outcome:
    places = game.state.places
    assert places is not None
    return "level" if places[0] == places[1] else "won" if places[seat - 1] == 1 else "lost"


def _lives(game: Recording, seat: int) -> int:
    player = game.state.player(seat)
    return game.state.box.golems[player.golem].lives - player.damage if player.golem else 0


def _bot_report(name: str, showings: Sequence[Showing]) -> BotReport:
    won, lost = ([each for each in showings if each.outcome == outcome] for outcome in ("won", "lost"))
    slips: Counter[SlipKind] = Counter()
    for each in showings:
        slips.update(each.slips)
    # A game that a fault ended is reported as that.
    beaten = sorted(
        (each for each in lost if not each.fault),
        key=lambda each: (-each.lives_behind, -sum(each.slips.values())),
    )
    return BotReport(
        name=name,
        won=len(won),
        lost=len(lost),
        wins=share_of(len(won), len(won) + len(lost)),
        slips=dict(slips.most_common()),
        worst=beaten[:WORST_GAMES],
        faults=[each.fault for each in showings if each.fault],
    )
