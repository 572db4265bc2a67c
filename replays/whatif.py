"""The same game played again, with other rules, an option changed or a command replaced."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple, cast

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from domain import events as e
from domain.chance import Written
from domain.club_rules import ClubRules
from domain.commands import Command, Draw, Stop
from domain.evolve import Event
from domain.limits import MAX_ROUNDS
from domain.refusal import Refusal
from domain.scenario import READINGS, OptionChanges
from replays import strict_json
from replays.errors import Unreadable
from replays.game_records import event_of
from replays.record import Record
from replays.recording import Recording

OPTION_VALUES: dict[str, Sequence[int | str]] = {
    "stunned_knights": ("gone", "supply"),
    "tie_break": ("none", "knights"),
    "rounds": range(1, MAX_ROUNDS + 1),
    "tokens": (0, 1, 2),
    "setup": ("players", "quick"),
    **{name: (reading.usual, reading.other) for name, reading in READINGS.items()},
}
# These only repeat what was said, or put cards face down. The games part where something else comes of it.
_ECHOES = (e.ProgramHandedIn, e.ProgramsLaid, e.DeckShuffled)


class Replacement(NamedTuple):
    """`command` is said instead of the one in record `seq`, by the same seat."""

    seq: int
    command: Command


class Parting(NamedTuple):
    """The first consequence that differs, by its `seq` in each game. None where that game has no more."""

    played: int | None
    imagined: int | None


class Refused(NamedTuple):
    """The real game's record `seq`, which the other game cannot take."""

    seq: int
    given: e.CommandAccepted
    refusal: Refusal


class WhatIf(NamedTuple):
    game: Recording
    parting: Parting | None
    refused: Refused | None


def read_options(settings: Iterable[str]) -> dict[str, Any]:
    """From texts like `rounds=3`."""
    options = {}
    for setting in settings:
        name, equals, text = (part.strip().lower() for part in setting.partition("="))
        if not equals or name not in OPTION_VALUES:
            raise Unreadable(f"an option reads NAME=VALUE, where NAME is one of {', '.join(OPTION_VALUES)}")
        values = {str(value): value for value in OPTION_VALUES[name]}
        if text not in values:
            raise Unreadable(f"{name} is one of {', '.join(values)}, not {text[:40]!r}")
        options[name] = values[text]
    return options


def what_if(
    records: Sequence[Record],
    options: dict[str, Any] | None = None,
    replacement: Replacement | None = None,
    rules: ClubRules | None = None,
) -> WhatIf:
    """`records` must be sound. Raises a Refusal if the change itself is against the rules.

    `rules` take the place of the game's own set, and `options` override both.
    """
    played = [event_of(record) for record in records]
    if cast(e.GameCreated, played[0]).origin == "whatif":
        raise Unreadable("this is a what-if already; start from the game that was played")
    commands = {
        seq: event for seq, event in enumerate(played, start=1) if isinstance(event, e.CommandAccepted)
    }
    draws = [given.command for given in commands.values() if isinstance(given.command, Draw)]
    commands = {seq: given for seq, given in commands.items() if not isinstance(given.command, Draw)}
    if replacement:
        commands[replacement.seq] = _replaced(commands, replacement)

    created = _imagined(cast(e.GameCreated, played[0]), options or {}, rules)
    game = Recording(created, Written(draws) if created.seed is UNSET else None)
    refused = _play(game, commands)
    if refused and replacement and refused.seq == replacement.seq:
        raise refused.refusal
    return WhatIf(game, _parting(played, game.events), refused)


def _imagined(created: e.GameCreated, options: dict[str, Any], rules: ClubRules | None) -> e.GameCreated:
    """The origin is under the first hash, and the game's id is gone, so no receipt or tournament takes it."""
    scenario = rules.applied_to(created.scenario) if rules else created.scenario
    if options:
        given = msgspec.to_builtins(scenario.options or OptionChanges())
        scenario = replace(scenario, options=strict_json.convert(given | options, OptionChanges))
    return replace(created, origin="whatif", scenario=scenario, game=UNSET, tournament=UNSET, salt=UNSET)


def _replaced(commands: dict[int, e.CommandAccepted], replacement: Replacement) -> e.CommandAccepted:
    if replacement.seq not in commands:
        earlier = [seq for seq in commands if seq < replacement.seq]
        hint = f"; the last one before it is seq {earlier[-1]}" if earlier else ""
        raise Unreadable(f"seq {replacement.seq} is not a player's command{hint}")
    if isinstance(replacement.command, Stop):
        return replace(commands[replacement.seq], seat=None, by="arbiter", command=replacement.command)
    return replace(commands[replacement.seq], by="seat", command=replacement.command)


def _play(game: Recording, commands: dict[int, e.CommandAccepted]) -> Refused | None:
    for seq, given in commands.items():
        if game.state.over or (game.missing_draw and given.ask):
            break
        try:
            # `default` and `pass` would fit another question too, but that is not what they were said to.
            if given.ask not in (None, game.state.ask):
                asked = f"it answered the question {given.ask}, and the game now asks {game.state.ask}"
                raise Refusal("not_asked", asked, "D2")
            game.give(given.seat, cast(Command, given.command), given.by)
        except Refusal as refusal:
            return Refused(seq, given, refusal)
    return None


def _parting(played: Sequence[Event], imagined: Sequence[Event]) -> Parting | None:
    pairs = zip_longest(_consequences(played), _consequences(imagined), fillvalue=(None, None))
    for (played_seq, played_event), (imagined_seq, imagined_event) in pairs:
        if played_event != imagined_event:
            return Parting(played_seq, imagined_seq)
    return None


def _consequences(events: Sequence[Event]) -> list[tuple[int, Event]]:
    return [
        (seq, _as_played(event))
        for seq, event in enumerate(events, start=1)
        if isinstance(event, e.Consequence) and not isinstance(event, _ECHOES)
    ]


def _as_played(event: e.Consequence) -> e.Consequence:
    """Without what changes nothing yet. A spent chest parts the games when its Golem comes again."""
    if isinstance(event, e.ChestEntered):
        return replace(event, spent=UNSET)
    return replace(event, salt=UNSET) if hasattr(event, "salt") else event
