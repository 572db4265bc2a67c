import click
import msgspec

from projections.explain import Explainer, Selection, absences
from projections.explain.story import Story
from projections.explain.text import as_list, as_text
from projections.language import Language, translator
from projections.rulebook import rules
from projections.secrets import Viewer
from projections.text_board import draw_dungeon
from projections.view import view_of
from replays.encodings import Encoding
from replays.game_records import EVENT_TYPES
from replays.history import moments
from replays.record import record_type
from replays.verify import sound_part
from replays.whatif_report import WARNING
from server.cli.console import complain, encoding_option, game_option, naming, read_replay
from server.cli.language import language_option

# A rule's letter, typed on a Russian keyboard.
_AS_LATIN = str.maketrans("СЕНМ", "CEHM")


@click.command()
@click.argument("file")
@click.option("--seq", type=click.IntRange(min=1), metavar="N", help="One record.")
@click.option("--round", "round_", type=click.IntRange(min=0), metavar="R", help="A round; 0 is the set-up.")
@click.option("--line", type=click.IntRange(min=1), metavar="L", help="A line of the programs.")
@click.option("--seat", type=click.IntRange(1, 4), help="Only what concerns this seat.")
@click.option("--rule", metavar="ID", help="Only what cites this rule, such as M4.")
@click.option("--kind", metavar="TYPE", help="Only this kind of event, such as golem_blocked.")
@click.option("--full", is_flag=True, help="Give the causes of every entry in a list.")
@click.option(
    "--as",
    "viewer",
    type=click.Choice(["1", "2", "3", "4", "spectator", "all"]),
    default="all",
    help="For an unfinished game, tell only what this viewer may know.",
)
@language_option
@click.option("--json", "as_json", is_flag=True, help="Print the explanations as JSON.")
@encoding_option
@game_option
def explain(
    file: str,
    seq: int | None,
    round_: int | None,
    line: int | None,
    seat: int | None,
    rule: str | None,
    kind: str | None,
    full: bool,
    viewer: str,
    language: Language,
    as_json: bool,
    encoding: Encoding | None,
    game: str | None,
) -> None:
    """Say why something happened, or did not, with the rules.

    With --seq, or --round and --line, it gives the whole chain of causes.
    Otherwise it lists the log, as far as the filters let it through.
    """
    selection = Selection(
        seq, round_, line, seat, rule and rule.upper().translate(_AS_LATIN), kind and kind.lower()
    )
    records = read_replay(file, encoding, game)
    with naming(file):
        sound, failure = sound_part(records)
    if failure and (seq is None or seq > len(sound)):
        raise failure
    explainer = Explainer(moments(sound), language, _viewer(viewer))
    if failure and seq and explainer.story.end_of_line(seq) == len(sound):
        raise failure
    if failure:
        complain(f"{file}: sound as far as this moment, but it {failure}")
    _check_selection(selection, explainer.story)

    if explainer.story.created.origin == "whatif":
        click.echo(translator(language, "replays.whatif_report")(WARNING), err=as_json)
    found = explainer.select(selection)
    if as_json:
        click.echo(msgspec.json.encode({"origin": explainer.story.created.origin, "explanations": found}))
    elif not found:
        complain("nothing in the log meets these filters")
    else:
        in_full = full or seq or (round_ is not None and line)
        if in_full and any(each.places for each in found):
            click.echo(_board_before(explainer.story, found[0].seq))
        click.echo(as_text(found, language) if in_full else as_list(found, language))


def _board_before(story: Story, seq: int) -> str:
    """Its edges carry the coordinates that the sentences name."""
    return draw_dungeon(view_of(story.before(seq), story.viewer)) + "\n"


def _viewer(choice: str) -> Viewer:
    return "all" if choice == "all" else "spectator" if choice == "spectator" else int(choice)


def _check_selection(selection: Selection, story: Story) -> None:
    end = story.after(story.last)
    if selection.seq and selection.seq > story.last:
        raise click.BadParameter(f"the last record is seq {story.last}", param_hint="--seq")
    if selection.seat and selection.seat > len(end.players):
        raise click.BadParameter(f"this game has {len(end.players)} seats", param_hint="--seat")
    if selection.rule and selection.rule not in rules("en"):
        raise click.BadParameter(f"the rules are {', '.join(rules('en'))}", param_hint="--rule")
    if selection.kind and selection.kind not in (kinds := _kinds(story)):
        raise click.BadParameter(f"the kinds are {', '.join(sorted(kinds))}", param_hint="--kind")
    if selection.round is None:
        return
    lines = [line for round_, line in story.lines() if round_ == selection.round]
    if not lines:
        raise click.BadParameter(
            f"that round was not played; the log ends in round {end.round}", param_hint="--round"
        )
    if selection.line and selection.line > max(lines):
        raise click.BadParameter(
            f"round {selection.round} ran {max(lines)} lines (rule R4)", param_hint="--line"
        )


def _kinds(story: Story) -> set[str]:
    notes = [seq for seq in range(1, story.last + 1) if story.record(seq).type == "annotation"]
    written = {story.seen(seq)["kind"] for seq in notes}
    return {*map(record_type, EVENT_TYPES), *absences.KINDS, "flagged", "ruled", "secrets_opened", *written}
