"""What can be asked of a tournament.

A `note` is typed text. It may name a child, so the log holds only a reference to it in the vault.
"""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from domain.limits import (
    MAX_LABEL_LENGTH,
    MAX_NAME_LENGTH,
    MAX_TEXT_LENGTH,
    MOST_CHANGES_IN_A_REVISION,
    MOST_PLAYERS,
)
from domain.scenario import BotName
from domain.tournament.settings import Settings, Top
from domain.tournament.state import Report
from domain.value import Value

Number = Annotated[int, Meta(ge=1, le=MOST_PLAYERS)]
Numbers = Annotated[tuple[Number, ...], Meta(max_length=MOST_PLAYERS)]
PerSeat = Annotated[tuple[Number, ...], Meta(max_length=4)]
Nickname = Annotated[str, Meta(min_length=1, max_length=MAX_NAME_LENGTH)]
Label = Annotated[str, Meta(max_length=MAX_LABEL_LENGTH)]
Note = Annotated[str, Meta(max_length=MAX_TEXT_LENGTH)]
Reason = Annotated[str, Meta(max_length=MAX_TEXT_LENGTH, pattern=r"\S")]
Time = Annotated[int, Meta(ge=0, lt=2**45, description="Unix time in milliseconds.")]
Came = Annotated[
    bool,
    Meta(
        description="The player came to their table in this round. Say so where no game on a phone shows it."
    ),
]


class Command(Value, frozen=True, tag_field="type"):
    pass


class Entry(Value, frozen=True):
    nickname: Nickname
    club: Label = ""
    group: Label = ""
    bot: BotName | None = None


class ChangeSettings(Command, frozen=True, tag="change_settings"):
    settings: Settings


class Enter(Command, frozen=True, tag="enter"):
    entries: tuple[Entry, ...]


class Regroup(Command, frozen=True, tag="regroup"):
    """Correct a player's club and group (a class or an age group)."""

    player: Number
    club: Label
    group: Label


class CheckIn(Command, frozen=True, tag="check_in"):
    players: Numbers


class ReplaceCard(Command, frozen=True, tag="replace_card"):
    """Puts on the record that one of the staff gave this player a new card."""

    player: Number


class Withdraw(Command, frozen=True, tag="withdraw"):
    """Leave the player out of further rounds. A game in progress is resigned, unless `after_game`."""

    player: Number
    after_game: bool = False
    came: Came | UnsetType = UNSET


class RemoveEntries(Command, frozen=True, tag="remove_entries"):
    """Withdraw players who have had no seat, which takes them off every list. `return` undoes it."""

    players: Numbers


class Return(Command, frozen=True, tag="return"):
    """Bring back a player who withdrew or was disqualified."""

    player: Number


class Disqualify(Command, frozen=True, tag="disqualify"):
    player: Number
    note: Note = ""
    came: Came | UnsetType = UNSET


class SetPairing(Command, frozen=True, tag="set_pairing"):
    """Seat the next round by hand: players in seat order, one alone for a bye. `[]` undoes it."""

    round: Number
    tables: Annotated[tuple[PerSeat, ...], Meta(max_length=MOST_PLAYERS)]


class AdjustPairing(Command, frozen=True, tag="adjust_pairing"):
    """As `set_pairing`, but only the tables numbered in `chosen` outlast a change of results or players."""

    round: Number
    tables: Annotated[tuple[PerSeat, ...], Meta(max_length=MOST_PLAYERS)]
    chosen: Numbers


class ScheduleRound(Command, frozen=True, tag="schedule_round"):
    round: Number
    at: Time | None


class StartRound(Command, frozen=True, tag="start_round"):
    """Start this round; if it has started, nothing happens."""

    round: Number
    accept_repeats: bool = False


class SeatLatecomers(Command, frozen=True, tag="seat_latecomers"):
    """In a lesson's running Swiss round, give a game to two who have none. One may have the bye."""

    round: Number
    players: tuple[Number, Number]


class RestartTable(Command, frozen=True, tag="restart_table"):
    """Start a table of the latest round again. What happened at it counts for nothing."""

    round: Number
    table: Number
    note: Note = ""


class GiveHalfPoint(Command, frozen=True, tag="give_half_point"):
    """Give a latecomer the points of a draw for a Swiss round without a table, or take them back."""

    round: Number
    player: Number
    given: bool = True


class TakeBackRound(Command, frozen=True, tag="take_back_round"):
    round: Number
    note: Note = ""


class FinishAfter(Command, frozen=True, tag="finish_after"):
    """Make this round the last, or go back to the plan with null."""

    round: Number | None


class StartPlayOff(Command, frozen=True, tag="start_play_off"):
    """Seed a knockout of the `top` players from the standings. Until its first round, this seeds it anew."""

    top: Top
    third_place: bool = False


class CancelPlayOff(Command, frozen=True, tag="cancel_play_off"):
    """Go back to the standings. Any round of the play-off must be taken back first."""


class RenameSection(Command, frozen=True, tag="rename_section"):
    """The tournament's `title` names the section too."""

    name: Label
    title: Label


class RemoveSection(Command, frozen=True, tag="remove_section"):
    """Close for good a section that has no players."""


class Pause(Command, frozen=True, tag="pause"):
    pass


class Resume(Command, frozen=True, tag="resume"):
    pass


class StopGames(Command, frozen=True, tag="stop_games"):
    """G5: stop one table's game, or every game of the round."""

    round: Number
    table: Number | None = None


class UseCardboard(Command, frozen=True, tag="use_cardboard"):
    round: Number
    table: Number


class ShareDevice(Command, frozen=True, tag="share_device"):
    player: Number
    # Whose phone it is.
    host: Number


class AttachScoresheet(Command, frozen=True, tag="attach_scoresheet"):
    round: Number
    table: Number
    note: str


class EnterResult(Command, frozen=True, tag="enter_result"):
    """Type in or correct a result: each seat's place, the seats that never came, or `void`."""

    round: Number
    table: Number
    places: PerSeat = ()
    absent: PerSeat = ()
    void: bool = False
    note: Note = ""


class ReportGame(Command, frozen=True, tag="report_game"):
    game: str
    report: Report


class SettleBracket(Command, frozen=True, tag="settle_bracket"):
    """This table's winner changed after the next round began: keep that round's table, or seat it again."""

    round: Number
    table: Number
    choice: Literal["keep", "seat_again"]


class BreakTie(Command, frozen=True, tag="break_tie"):
    """Order players who share a place: as listed after a tie-break game, or by a lot drawn from the seed."""

    players: Numbers
    method: Literal["play_off", "lot"]


class RestoreTie(Command, frozen=True, tag="restore_tie"):
    """Undo the tie-break game or lot among these players, so that they share their place."""

    players: Numbers


class Announce(Command, frozen=True, tag="announce"):
    """Send a message to every phone."""

    note: Annotated[str, Meta(min_length=1, max_length=MAX_TEXT_LENGTH)]


class LodgeAppeal(Command, frozen=True, tag="lodge_appeal"):
    player: Number
    round: Number
    note: Note = ""


class AnswerAppeal(Command, frozen=True, tag="answer_appeal"):
    appeal: Number
    note: Note = ""


class Close(Command, frozen=True, tag="close"):
    """End play. With a window for appeals this opens it, and closes for good once it has passed."""


class MoveAppealsEnd(Command, frozen=True, tag="move_appeals_end"):
    """The server stood still, or its clock was set, so the window for appeals ends at another time."""

    until: Time


class Reopen(Command, frozen=True, tag="reopen"):
    """Open a closed lesson again."""


class Correction(Value, frozen=True):
    """A table's result, as in `enter_result`."""

    round: Number
    table: Number
    places: PerSeat = ()
    absent: PerSeat = ()
    void: bool = False


PlaceChange = BreakTie | RestoreTie | Disqualify | Return


class ReviseStandings(Command, frozen=True, tag="revise_standings"):
    """After the close: take the held rulings of these `games`, these `results`, and then these `changes`.

    The `note` is public.
    """

    note: Reason
    games: Annotated[tuple[str, ...], Meta(max_length=MOST_PLAYERS)] = ()
    results: Annotated[tuple[Correction, ...], Meta(max_length=MOST_PLAYERS)] = ()
    changes: Annotated[tuple[PlaceChange, ...], Meta(max_length=MOST_CHANGES_IN_A_REVISION)] = ()


class KeepStandings(Command, frozen=True, tag="keep_standings"):
    """After the close: keep the table's result in spite of this game's held ruling."""

    game: str
    note: Reason


# Sent as they are. The others go through the vault or come from the server itself.
OrganiserCommand = (
    Regroup
    | CheckIn
    | Withdraw
    | RemoveEntries
    | Return
    | Disqualify
    | SetPairing
    | AdjustPairing
    | ScheduleRound
    | StartRound
    | SeatLatecomers
    | RestartTable
    | GiveHalfPoint
    | TakeBackRound
    | FinishAfter
    | StartPlayOff
    | CancelPlayOff
    | Pause
    | Resume
    | StopGames
    | UseCardboard
    | EnterResult
    | SettleBracket
    | BreakTie
    | RestoreTie
    | Announce
    | LodgeAppeal
    | AnswerAppeal
    | Close
    | Reopen
    | ReviseStandings
    | KeepStandings
)
AnyCommand = (
    OrganiserCommand
    | ChangeSettings
    | Enter
    | ShareDevice
    | ReplaceCard
    | RenameSection
    | RemoveSection
    | AttachScoresheet
    | ReportGame
    | MoveAppealsEnd
)
