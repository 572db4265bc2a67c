"""A tournament at one moment. Players, rounds and tables count from 1; times are Unix milliseconds."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from domain.box import FIRST_RULESET
from domain.scenario import BotName
from domain.tournament.settings import Settings
from domain.tournament.versions import FIRST_VERSION, regulations_of
from domain.value import Value

if TYPE_CHECKING:
    from domain.tournament.formats.base import TournamentFormat
    from domain.tournament.regulations import Regulations

Phase = Literal["registration", "playing", "appeals", "closed"]
Presence = Literal["expected", "active", "withdrawn", "disqualified"]
# Who sits where: a table's players in seat order. A player alone has a bye.
Pairing = tuple[tuple[int, ...], ...]


class Player(Value, frozen=True):
    number: int
    nickname: str
    club: str = ""
    group: str = ""
    bot: BotName | None = None
    status: Presence = "active"
    # Left at once, so a game in progress is resigned.
    gone: bool = False
    withdrawn_for_forfeits: bool = False
    # Forfeits up to this round no longer count towards a withdrawal.
    pardoned_round: int = 0


class Outcome(Value, frozen=True):
    """How a game ended: each seat's place, and the seats that never came. A void game has no places."""

    places: tuple[int, ...] = ()
    absent: tuple[int, ...] = ()

    @property
    def void(self) -> bool:
        return not self.places


class Result(Value, frozen=True):
    outcome: Outcome
    source: Literal["game", "ruling", "organiser", "pairing"]
    time: int
    note: str = ""
    # The game whose report or ruling brought it.
    game: str | None = None
    # The `seq` up to which that game, or else the table's last, had reported. Later rulings are not in it.
    heard: int = 0


class Table(Value, frozen=True):
    number: int
    players: tuple[int, ...]
    # A drawn knockout game may be played again, so a table can have several; the last one counts.
    games: tuple[str, ...] = ()
    cardboard: bool = False
    scoresheet: str = ""
    stopped: bool = False
    # Players who share a phone with another at this table.
    sharing: tuple[int, ...] = ()
    result: Result | None = None
    # In a knockout: the winner whom the organiser has left out of the next round (0 for nobody).
    passed_over: int | None = None
    # The results that it had before, the oldest first.
    earlier: tuple[Result, ...] = ()
    # The games that were cut short because the table got its result from elsewhere.
    cut_short: tuple[str, ...] = ()
    # If it was started again: the organiser's reason, which may be empty.
    restart: str | None = None
    # Players who were said to have come when they left the tournament.
    seen: tuple[int, ...] = ()

    @property
    def running_game(self) -> str | None:
        return self.games[-1] if self.games and not self.result and not self.cardboard else None

    @property
    def deciding_game(self) -> str | None:
        """The last one, unless a ruling made an earlier one count."""
        return (self.result and self.result.game) or (self.games[-1] if self.games else None)

    @property
    def results(self) -> tuple[Result, ...]:
        return (*self.earlier, self.result) if self.result else self.earlier

    def was_absent(self, player: int) -> bool:
        return self.result is not None and self.players.index(player) + 1 in self.result.outcome.absent


class Round(Value, frozen=True):
    number: int
    started: int
    tables: tuple[Table, ...]
    # Each player's table number.
    seating: dict[int, int]
    # Players with no table, to whom the organiser has given the points of a draw.
    half_points: frozenset[int] = frozenset()
    # How many tables have no result, as `evolve` counts them, so that nobody has to look through thousands.
    awaited: int | None = None

    @property
    def finished(self) -> bool:
        return all(table.result for table in self.tables) if self.awaited is None else not self.awaited

    @property
    def last_result_time(self) -> int:
        return max((table.result.time for table in self.tables if table.result), default=self.started)

    def table_of(self, player: int) -> Table | None:
        return self.tables[self.seating[player] - 1] if player in self.seating else None


class Report(Value, frozen=True):
    """What a game's own stream says, up to the record with this `seq` and `hash`."""

    seq: int
    hash: str
    outcome: Outcome
    # The outcome is an arbiter's, and not the game's own.
    ruled: bool = False
    # Disputed moments that no arbiter has ruled on yet.
    open_flags: int = 0
    # The seat that won before it had come, because the others left.
    unseen: int | UnsetType = UNSET
    # The `seq` of the last ruling that set the result. Version 1 leaves it out.
    ruling: int | UnsetType = UNSET


class Game(Value, frozen=True):
    """A game that the tournament asked for. It stays listed even if its round is taken back."""

    id: str
    round: int
    table: int
    players: tuple[int, ...]
    # As they were when it was opened.
    settings: Settings
    report: Report | None = None


class Message(Value, frozen=True):
    note: str
    time: int


class Appeal(Value, frozen=True):
    number: int
    player: int
    round: int
    note: str
    answer: str | None = None


class Decider(Value, frozen=True):
    """The order of players who were level on everything."""

    method: Literal["play_off", "lot"]
    order: tuple[int, ...]


class PlayOff(Value, frozen=True):
    """The knockout that follows the first `after` rounds."""

    after: int
    seeds: tuple[int, ...]
    passed_over: tuple[int, ...]
    third_place: bool
    # As they were in the standings that it was seeded from.
    deciders: tuple[Decider, ...]


class Section(Value, frozen=True):
    """Makes a tournament one part of a championship, which has an id but no stream of its own."""

    championship: str
    number: int
    name: str
    # It is closed, and only the championship's archive still has it.
    removed: bool = False


class Tournament(Value, frozen=True):
    id: str
    seed: str
    settings: Settings
    games: dict[str, Game]
    phase: Phase = "registration"
    players: tuple[Player, ...] = ()
    rounds: tuple[Round, ...] = ()
    # The next round's tables as set by hand, and the time set for it.
    draft: Pairing = ()
    scheduled: int | None = None
    finish_after: int | None = None
    paused: bool = False
    # The organiser stepped in, so nothing starts or closes by itself until they go on.
    held: bool = False
    appeals_until: int | None = None
    appeals: tuple[Appeal, ...] = ()
    messages: tuple[Message, ...] = ()
    deciders: tuple[Decider, ...] = ()
    # The version of the regulations that it began under, and the ruleset of all its games.
    version: int = FIRST_VERSION
    ruleset: str = FIRST_RULESET
    # The games whose ruling came after the close, and the reason for each revision of the final standings.
    held_rulings: tuple[str, ...] = ()
    revisions: tuple[Message, ...] = ()
    # The tables of the draft that the organiser chose. The others are only as the preview showed them.
    chosen_tables: Pairing = ()
    play_off: PlayOff | None = None
    section: Section | None = None

    @property
    def regulations(self) -> "Regulations":
        return regulations_of(self.version)

    @property
    def format(self) -> "TournamentFormat":
        return self.regulations.format_of(self)

    @property
    def bracket_start(self) -> int:
        """How many rounds come before the bracket, where there is one."""
        return self.play_off.after if self.play_off else 0

    @property
    def before_play_off(self) -> "Tournament":
        """As if it had ended with the rounds that lead to the play-off, whose results can still change."""
        if self.play_off is None:
            return self
        after, deciders = self.play_off.after, self.play_off.deciders
        return replace(self, rounds=self.rounds[:after], finish_after=after, deciders=deciders, play_off=None)

    @property
    def awaits_play_off(self) -> bool:
        return bool(self.settings.play_off) and self.play_off is None

    @property
    def scopes(self) -> tuple[str, ...]:
        """The ids that stand for it: its own, and its championship's."""
        return (self.id, self.section.championship) if self.section else (self.id,)

    @property
    def is_empty(self) -> bool:
        return not (self.rounds or self.entrants())

    def player(self, number: int) -> Player:
        return self.players[number - 1]

    def table(self, round: int, number: int) -> Table:
        return self.rounds[round - 1].tables[number - 1]

    def entrants(self) -> list[Player]:
        """Those who are counted and listed: all but the removed."""
        regulations = self.regulations
        return [player for player in self.players if not regulations.is_removed(self, player)]

    def active(self) -> list[int]:
        return [player.number for player in self.players if player.status == "active"]

    def tables_of(self, player: int) -> Iterator[tuple[Round, Table]]:
        for round in self.rounds:
            if table := round.table_of(player):
                yield round, table

    def open_tables(self) -> Iterator[tuple[Round, Table]]:
        rounds = (round for round in self.rounds if not round.finished)
        return ((round, table) for round in rounds for table in round.tables if not table.result)

    def table_for(self, game: Game) -> Table | None:
        """Where this game counts: nowhere, once its round was taken back or its table seated again."""
        tables = self.rounds[game.round - 1].tables if game.round <= len(self.rounds) else ()
        if game.table <= len(tables) and game.id in tables[game.table - 1].games:
            return tables[game.table - 1]
        return None

    @property
    def between_rounds(self) -> bool:
        return all(round.finished for round in self.rounds)

    @property
    def frozen(self) -> bool:
        """Taking back round 1 does not thaw a prize event whose games have been seen."""
        return self.phase == "closed" or (self.settings.is_prize and bool(self.rounds or self.games))
