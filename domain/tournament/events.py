"""What happens in a tournament. Each class's name gives the type of its record."""

from typing import Literal

from msgspec import UNSET, UnsetType

from domain.annotations import Official
from domain.tournament.commands import AnyCommand, Entry
from domain.tournament.settings import Settings
from domain.tournament.state import Decider, Outcome, Pairing, Report, Section
from domain.value import Value

FORMAT = 1
StaffRole = Literal["assistant", "arbiter"]
Actor = Literal["organiser", "player", "server", "assistant", "arbiter"]


class Event(Value, frozen=True):
    pass


class Flaw(Value, frozen=True):
    """What keeps a pairing from being clean."""

    kind: Literal["repeat", "second_bye", "clubmates"]
    players: tuple[int, ...]


class TournamentCreated(Event, frozen=True):
    format: int
    tournament: str
    seed: str
    seed_chosen: bool
    settings: Settings
    # Left out, these mean version 1 and knights-1.
    regulations: int | UnsetType = UNSET
    ruleset: str | UnsetType = UNSET
    section: Section | UnsetType = UNSET


class TournamentCommand(Event, frozen=True):
    """Stands before its consequences, so that they can be made again and compared."""

    by: Actor
    command: AnyCommand
    # Which assistant or arbiter.
    staff: Official | UnsetType = UNSET


class SettingsChanged(Event, frozen=True):
    settings: Settings


class SectionChanged(Event, frozen=True):
    section: Section


class PlayersEntered(Event, frozen=True):
    first_number: int
    entries: tuple[Entry, ...]
    checked_in: bool


class PlayerRegrouped(Event, frozen=True):
    player: int
    club: str
    group: str


class CardReplaced(Event, frozen=True):
    """The card itself is in the vault."""

    player: int


class PlayerCheckedIn(Event, frozen=True):
    player: int


class PlayerWithdrawn(Event, frozen=True):
    player: int
    reason: Literal["left", "after_game", "forfeits"]


class PlayerReturned(Event, frozen=True):
    player: int
    pardoned_round: int


class PlayerDisqualified(Event, frozen=True):
    player: int


class PairingSet(Event, frozen=True):
    tables: Pairing
    # Those that the organiser chose. Left out, it means all of them.
    chosen: Pairing | UnsetType = UNSET


class RoundScheduled(Event, frozen=True):
    at: int | None


class RoundStarted(Event, frozen=True):
    round: int
    tables: Pairing
    by_hand: bool
    flaws: tuple[Flaw, ...]


class RoundTakenBack(Event, frozen=True):
    round: int


class HalfPointSet(Event, frozen=True):
    round: int
    player: int
    given: bool


class LastRoundSet(Event, frozen=True):
    round: int | None


class PlayOffSeeded(Event, frozen=True):
    # The top seed first.
    seeds: tuple[int, ...]
    # Those who stood high enough, but had left.
    passed_over: tuple[int, ...]
    third_place: bool


class PlayOffCancelled(Event, frozen=True):
    pass


class PauseSet(Event, frozen=True):
    paused: bool


class Held(Event, frozen=True):
    pass


class TableEvent(Event, frozen=True):
    round: int
    table: int


class DeviceShared(TableEvent, frozen=True):
    player: int
    host: int


class GameOpened(TableEvent, frozen=True):
    game: str
    players: tuple[int, ...]


class TableStopped(TableEvent, frozen=True):
    pass


class TableOnCardboard(TableEvent, frozen=True):
    pass


class ScoresheetAttached(TableEvent, frozen=True):
    note: str


class ResultRecorded(TableEvent, frozen=True):
    outcome: Outcome
    source: Literal["game", "ruling", "organiser", "pairing"]
    # The organiser's reason, which the table's players may read.
    note: str | UnsetType = UNSET
    # The game whose report or ruling brought it. Version 1 leaves it out: that report is the event before.
    game: str | UnsetType = UNSET


class PlayerSeen(TableEvent, frozen=True):
    """A withdrawal or a disqualification said that the player had come to this table."""

    player: int


class BracketKept(TableEvent, frozen=True):
    passed_over: int


class TableReseated(TableEvent, frozen=True):
    """With the same players in the same seats, the table starts again, for the organiser's reason."""

    players: tuple[int, ...]
    note: str | UnsetType = UNSET


class GameReported(Event, frozen=True):
    game: str
    report: Report


class RulingHeld(Event, frozen=True):
    """The standings are final, so this game's ruling waits for the organiser."""

    game: str


class RulingReleased(Event, frozen=True):
    """It waits no longer."""

    game: str


class StandingsRevised(Event, frozen=True):
    revision: int
    note: str


class TieBroken(Event, frozen=True):
    decider: Decider


class TieRestored(Event, frozen=True):
    players: tuple[int, ...]


class Announced(Event, frozen=True):
    note: str


class AppealLodged(Event, frozen=True):
    appeal: int
    player: int
    round: int
    note: str


class AppealAnswered(Event, frozen=True):
    appeal: int
    note: str


class AppealsOpened(Event, frozen=True):
    until: int


class TournamentClosed(Event, frozen=True):
    pass


class TournamentReopened(Event, frozen=True):
    pass


EVENT_TYPES: tuple[type[Event], ...] = tuple(
    kind for kind in (*Event.__subclasses__(), *TableEvent.__subclasses__()) if kind is not TableEvent
)
