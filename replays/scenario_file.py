"""A scenario with `commands`: a file that describes a whole game."""

from typing import Any, NamedTuple, cast

from domain.commands import Command, Stop
from domain.refusal import Refusal
from domain.scenario import Scenario
from replays import strict_json
from replays.errors import Unreadable
from replays.files import as_text
from replays.recording import Recording


class SeatCommand(NamedTuple):
    seat: int | None
    command: Command


def read_command(value: Any) -> Command:
    return strict_json.convert(value, cast("type[Command]", Command))


def read_seat_command(value: Any) -> SeatCommand:
    fields = strict_json.convert(value, dict[str, Any])
    command = read_command({name: field for name, field in fields.items() if name != "seat"})
    if isinstance(command, Stop):
        if "seat" in fields:
            raise Unreadable("`stop` comes from an arbiter, so it has no `seat`")
        return SeatCommand(None, command)
    if type(fields.get("seat")) is not int:
        raise Unreadable("the command needs its `seat`, a number")
    return SeatCommand(fields["seat"], command)


def read_scenario_file(content: bytes) -> tuple[Scenario, list[SeatCommand]]:
    text = as_text(content)
    if text.startswith('{"seq":'):
        raise Unreadable("this is a replay, not a scenario; `parobots show` draws it")
    fields = strict_json.convert(strict_json.parse(text), dict[str, Any])
    written = fields.pop("commands", [])
    if not isinstance(written, list):
        raise Unreadable("`commands` must be a list")
    scenario, commands = strict_json.convert(fields, Scenario), []
    for number, value in enumerate(written, start=1):
        try:
            commands.append(read_seat_command(value))
        except Unreadable as error:
            raise Unreadable(f"command {number}: {error}") from None
    return scenario, commands


def run_scenario(scenario: Scenario, commands: list[SeatCommand]) -> Recording:
    game = Recording.local(scenario)
    for number, (seat, command) in enumerate(commands, start=1):
        try:
            game.give(seat, command, "arbiter" if seat is None else "seat")
        except Refusal as refusal:
            raise Refusal(
                refusal.code, f"command {number} is refused: {refusal.message}", refusal.rule
            ) from None
    return game
