"""What the tournament API takes."""

from typing import Annotated, Any

from msgspec import Meta, field

from domain.limits import (
    MAX_ATTACHED_SHEET_LENGTH,
    MAX_CODE_LENGTH,
    MAX_KEY_LENGTH,
    MAX_PROTOCOL_LINE_LENGTH,
    MAX_REAL_NAME_LENGTH,
    MAX_TOURNAMENT_SEED_LENGTH,
    MOST_OFFICIALS,
    MOST_PLAYERS_AT_ONCE,
)
from domain.scenario import BotName
from domain.tournament.commands import Label, Nickname, Note, Number
from domain.tournament.settings import Preset
from domain.value import Value

RealName = Annotated[
    str, Meta(min_length=1, max_length=MAX_REAL_NAME_LENGTH, description="Kept in the vault, never logged.")
]
Id = Annotated[str, Meta(min_length=1, max_length=MAX_KEY_LENGTH)]


class NewTournament(Value, frozen=True):
    preset: Preset = "lesson"
    settings: Annotated[dict[str, Any], Meta(description="The fields of Settings to change.")] = field(
        default_factory=dict
    )
    seed: Annotated[str, Meta(min_length=1, max_length=MAX_TOURNAMENT_SEED_LENGTH)] | None = None
    season: Annotated[Id, Meta(description="The season that counts it.")] | None = None
    like: Annotated[Id, Meta(description="A tournament whose settings stand in for the preset.")] | None = (
        None
    )


class SettingsPatch(Value, frozen=True):
    settings: Annotated[dict[str, Any], Meta(description="The fields of Settings to change.")]


class NewPlayer(Value, frozen=True):
    name: RealName | None = None
    nickname: Annotated[Nickname, Meta(description="Public for good; made up if left out.")] | None = None
    club: Label = ""
    group: Annotated[Label, Meta(description="A class or an age group.")] = ""
    bot: BotName | None = None
    member: Annotated[Id, Meta(description="Brings their name, nickname and card.")] | None = None


class NewPlayers(Value, frozen=True):
    players: Annotated[tuple[NewPlayer, ...], Meta(max_length=MOST_PLAYERS_AT_ONCE)]


class SignUp(Value, frozen=True):
    name: RealName
    club: Label = ""
    group: Label = ""


class NewName(Value, frozen=True):
    name: RealName


class SignIn(Value, frozen=True):
    code: Annotated[str, Meta(max_length=MAX_CODE_LENGTH)]
    shared: Annotated[bool, Meta(description="On another's phone: the token lasts for this round.")] = False


class NewAppeal(Value, frozen=True):
    round: Number
    note: Note = ""


class ScoresheetText(Value, frozen=True):
    text: Annotated[str, Meta(min_length=1, max_length=MAX_ATTACHED_SHEET_LENGTH)]


ProtocolLine = Annotated[str, Meta(max_length=MAX_PROTOCOL_LINE_LENGTH)]


class Signatory(Value, frozen=True):
    """Either may be left empty, to be written in by hand."""

    role: ProtocolLine = ""
    name: ProtocolLine = ""


class ProtocolDetails(Value, frozen=True):
    """What the protocol says that the log does not know. Kept in the vault, never logged."""

    venue: ProtocolLine = ""
    dates: Annotated[ProtocolLine, Meta(description="If empty, the days on which rounds started.")] = ""
    officials: Annotated[tuple[Signatory, ...], Meta(max_length=MOST_OFFICIALS)] = ()
