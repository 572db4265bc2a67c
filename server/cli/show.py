import click
import msgspec

from projections.secrets import Viewer
from projections.text_board import draw
from projections.view import view_of
from replays.encodings import Encoding
from replays.game_records import event_of
from replays.history import state_after
from replays.verify import sound_part
from server.cli.console import complain, encoding_option, game_option, naming, read_replay


@click.command()
@click.argument("file")
@click.option("--at", type=click.IntRange(min=1), metavar="SEQ", help="The moment; by default the last.")
@click.option(
    "--as",
    "seat",
    type=click.Choice(["1", "2", "3", "4", "all"]),
    help="What this seat knew then, or all that was so; by default what a spectator saw.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the view instead of drawing it.")
@encoding_option
@game_option
def show(
    file: str, at: int | None, seat: str | None, as_json: bool, encoding: Encoding | None, game: str | None
) -> None:
    """Draw a replay's board at one moment."""
    records = read_replay(file, encoding, game)
    at = at or len(records)
    if at > len(records):
        raise click.BadParameter(f"the last record is seq {len(records)}", param_hint="--at")
    with naming(file):
        sound, failure = sound_part(records)
    if failure and at > len(sound):
        raise failure
    if failure:
        complain(f"{file}: sound as far as this moment, but it {failure}")

    if getattr(event_of(sound[0]), "origin", None) == "whatif":
        complain(f"{file}: this is a what-if, not a game that was played")

    state = state_after(sound[:at])
    viewer: Viewer = "spectator" if seat is None else "all" if seat == "all" else int(seat)
    if isinstance(viewer, int) and viewer > len(state.players):
        raise click.BadParameter(f"this game has {len(state.players)} seats", param_hint="--as")
    view = view_of(state, viewer)
    click.echo(msgspec.json.encode(view) if as_json else draw(view))
