"""What is worth counting in one game. It holds no typed name, and nothing that a spectator could not see."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from domain import events as e
from domain.cards import Bonus, GolemKind
from domain.evolve import initial_state
from domain.rules.ending import places
from domain.state import State
from domain.value import Value
from projections.official_result import Source, official_result
from projections.read_models.model import Entry, News


class SeatFacts(Value, frozen=True):
    """`place` is the official one."""

    seat: int
    nickname: str
    bot: str | None
    golem: GolemKind | None
    place: int | None
    board_place: int | None
    absent: bool
    damage: int
    knights_beaten: int
    fell_in_round: int | None


class RoundFacts(Value, frozen=True, array_like=True):
    """`seq` is that of its start, and `lines` has that of each line's. The counts are of all seats."""

    round: int
    seq: int
    bonus: Bonus | None
    lines: tuple[int, ...] = ()
    moves: int = 0
    blocked: int = 0
    strikes: int = 0
    damage: int = 0


class DrawnCard(Value, frozen=True, array_like=True):
    seq: int
    round: int
    line: int
    seat: int
    card: str


class Stun(Value, frozen=True, array_like=True):
    """A Knight that two Golems stun together has one for each."""

    seq: int
    round: int
    line: int
    seat: int


class GameFacts(Value, frozen=True):
    game: str
    status: Literal["playing", "ended", "void"]
    private: bool
    tournament: e.TournamentTable | None
    ruleset: str
    own_box: bool
    created_at: int
    ended_at: int | None = None
    ending: e.EndReason | None = None
    decided_by: Source | None = None
    tie_broken: bool = False
    seats: tuple[SeatFacts, ...] = ()
    rounds: tuple[RoundFacts, ...] = ()
    cards: tuple[DrawnCard, ...] = ()
    stuns: tuple[Stun, ...] = ()

    @property
    def played(self) -> bool:
        """It reached round 1 with everyone there, and has a result. Only such games are charted."""
        return bool(self.rounds) and all(seat.place and not seat.absent for seat in self.seats)

    @property
    def level(self) -> bool:
        return sum(seat.place == 1 for seat in self.seats) > 1


def facts_after(earlier: GameFacts | None, news: News) -> GameFacts:
    """`news` holds every event of its stretch."""
    created: e.GameCreated = news.created
    state: State = news.state
    facts = earlier or GameFacts(
        game=str(created.game),
        status="playing",
        private=created.scenario.private is True,
        tournament=created.tournament or None,
        ruleset=created.ruleset,
        own_box="box" in state.arranged,
        created_at=news.created_at,
    )
    damage = {each.seat: each.damage for each in (facts.seats or initial_state(created).players)}
    result = official_result(state)
    seats = (
        SeatFacts(
            seat=player.seat,
            nickname=player.name,
            bot=entrant.bot or None,
            golem=player.golem,
            place=result.places[player.seat - 1] if result and result.places else None,
            board_place=state.places[player.seat - 1] if state.places else None,
            absent=bool(result and player.seat in result.absent),
            damage=player.damage,
            knights_beaten=player.knights_beaten,
            fell_in_round=player.fell_in[0] if player.fell_in else None,
        )
        for player, entrant in zip(state.players, created.scenario.players, strict=True)
    )
    return replace(
        _with_play(facts, news.entries, damage),
        status=state.status,
        decided_by=result.source if result else None,
        tie_broken=_is_tie_broken(state),
        seats=tuple(seats),
    )


def _is_tie_broken(state: State) -> bool:
    """G3: some place would be another without it. The ending's own record names G1, G4 or G5."""
    if state.places is None or state.options.tie_break == "none":
        return False
    return places(replace(state, options=replace(state.options, tie_break="none"))) != state.places


def _with_play(facts: GameFacts, entries: Iterable[Entry], damage: dict[int, int]) -> GameFacts:
    """`damage` is each seat's before the entries."""
    rounds, cards, stuns = list(facts.rounds), list(facts.cards), list(facts.stuns)

    def count(what: str, more: int) -> None:
        rounds[-1] = replace(rounds[-1], **{what: getattr(rounds[-1], what) + more})

    for seq, time, event in entries:
        if type(event) is e.RoundStarted:
            rounds.append(RoundFacts(event.round, seq, event.bonus))
        elif type(event) is e.LineStarted:
            rounds[-1] = replace(rounds[-1], lines=(*rounds[-1].lines, seq))
        elif type(event) is e.GolemMoved:
            count("moves", 1)
        elif type(event) is e.GolemBlocked:
            count("blocked", 1)
        elif type(event) is e.GolemStruck:
            count("strikes", event.times)
        elif type(event) is e.DamageSummed or type(event) is e.KnightAttacked:
            count("damage", max(0, event.damage - damage[event.seat]))
            damage[event.seat] = event.damage
        elif type(event) is e.CardDrawn:
            cards.append(DrawnCard(seq, rounds[-1].round, len(rounds[-1].lines), event.seat, event.card))
        elif type(event) is e.KnightStunned:
            stuns += [Stun(seq, rounds[-1].round, len(rounds[-1].lines), seat) for seat in event.by]
        elif type(event) is e.GameEnded:
            facts = replace(facts, ended_at=time, ending=event.reason)
    return replace(facts, rounds=tuple(rounds), cards=tuple(cards), stuns=tuple(stuns))
