from collections.abc import Iterator
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from typing import get_args

import click
import msgspec

from domain.cards import GolemKind
from domain.limits import MAX_MATCH_GAMES
from domain.refusal import Refusal
from projections.language import Language, Translator, translator
from projections.text_board import plain
from replays.errors import Unreadable
from server.bots import BOTS
from server.cli.bot_file import BotFault, read_bot_file
from server.cli.console import FAILED, complain, naming, unicode_text
from server.cli.language import language_option
from server.cli.many_games import play_many, processes_option
from server.cli.match_games import BotReport, Contestant, Match, MatchReport
from server.cli.rules_option import chosen_rules, options_option, rules_option
from server.viewer.review.words import slip_name

FAULTS_SHOWN = 5


@click.command()
@click.argument("bots", nargs=2, metavar="BOT BOT")
@click.option("--games", type=click.IntRange(1, MAX_MATCH_GAMES), default=100, show_default=True)
@click.option(
    "--seed", default="match", callback=unicode_text, help="Any text. The same arguments give the same games."
)
@click.option(
    "--golems", metavar="A,B", default="sword,sword", show_default=True, help="The two bots' Golems."
)
@rules_option
@options_option
@click.option(
    "-o", "--output", metavar="FOLDER", type=click.Path(file_okay=False), help="Write each replay here."
)
@processes_option
@language_option
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
def match(
    bots: tuple[str, str],
    games: int,
    seed: str,
    golems: str,
    rules: str | None,
    settings: tuple[str, ...],
    output: str | None,
    processes: int | None,
    language: Language,
    as_json: bool,
) -> None:
    """Let two bots play many games, and show which is stronger.

    BOT is random, easy, hunter, master, or a .py file with a function
    answer(view) that returns a command. The file runs with all your rights.

    A bot that raises an exception or gives an illegal answer loses that
    game, and the exit status is 1.
    """
    chosen = chosen_rules(rules, settings)
    contestants = [_contestant(*pair) for pair in zip(bots, _golems(golems), strict=True)]
    if output:
        Path(output).mkdir(parents=True, exist_ok=True)
    contest = Match(contestants, chosen, seed, games, Path(output) if output else None)
    try:
        report = contest.report(play_many(contest.play, games, processes))
    except BrokenProcessPool:
        raise Refusal(
            "illegal", "a bot has ended the process that it ran in, or used up its memory"
        ) from None
    click.echo(msgspec.json.encode(report) if as_json else "\n".join(map(plain, _lines(report, language))))
    for bot in report.bots:
        for fault in bot.faults[:FAULTS_SHOWN]:
            complain(f"{bot.name}: game {fault.game}, turn {fault.turn}: {fault.message}")
        if len(bot.faults) > FAULTS_SHOWN:
            complain(f"{bot.name}: and {len(bot.faults) - FAULTS_SHOWN} more, which --json lists")
    if any(bot.faults for bot in report.bots):
        raise SystemExit(FAILED)


def _golems(given: str) -> list[GolemKind]:
    kinds = {kind: kind for kind in get_args(GolemKind)}
    names = [name.strip().lower() for name in given.split(",")]
    if len(names) != 2 or not kinds.keys() >= set(names):
        raise click.BadParameter(
            f"name two of {', '.join(kinds)}, such as sword,spear", param_hint="--golems"
        )
    return [kinds[name] for name in names]


def _contestant(name: str, golem: GolemKind) -> Contestant:
    if name in BOTS:
        return Contestant(name, None, golem)
    if not name.lower().endswith(".py") or name.encode(errors="replace").decode() != name:
        raise click.BadParameter(f"{name!r} is neither {', '.join(BOTS)}, nor a .py file", param_hint="BOT")
    with naming(name):
        file = read_bot_file(name)
        try:
            file.start("trial")
        except BotFault as fault:
            raise Unreadable(str(fault)) from None
    return Contestant(name, file, golem)


def _lines(report: MatchReport, language: Language) -> Iterator[str]:
    _ = translator(language, __name__)
    yield _("Games: {games}. Ended level: {level}.", games=report.games, level=report.level)
    width = max(len(bot.name) for bot in report.bots)
    won, lost, decided = _("won"), _("lost"), _("of the decided games")
    yield f"  {'':<{width}}{won:>10}{lost:>11}   {decided}"
    for bot in report.bots:
        share = "-" if bot.wins.share is None else f"{bot.wins.share:.1%} ± {bot.wins.margin:.1%}"
        yield f"  {bot.name:<{width}}{bot.won:>10}{bot.lost:>11}   {share}"
    yield _verdict(report, _)
    for bot in report.bots:
        yield from _lessons(bot, report.games, language)


def _verdict(report: MatchReport, _: Translator) -> str:
    leader = max(report.bots, key=lambda bot: bot.won)
    if (leader.wins.share or 0) - (leader.wins.margin or 0) > 0.5:
        return _("{name} is stronger. The margin holds 95 times in 100.", name=leader.name)
    return _("The difference is within the margin of error. More games may tell them apart.")


def _lessons(bot: BotReport, games: int, language: Language) -> Iterator[str]:
    _ = translator(language, __name__)
    if bot.slips or bot.worst or bot.faults:
        yield from ("", bot.name)
    if bot.faults:
        yield "  " + _("Games lost to an exception or an illegal answer: {count}", count=len(bot.faults))
    if bot.slips:
        yield "  " + _("Its commonest slips, and how many a game:")
    for kind, count in bot.slips.items():
        yield f"  {count / games:>6.2f}  {slip_name(kind, language)}"
    if bot.worst:
        yield "  " + _("Its worst games:")
    for each in bot.worst:
        facts = _(
            "game {game}: lost in round {round}, behind on lives by {lives}, slips: {slips}",
            game=each.game,
            round=each.rounds,
            lives=each.lives_behind,
            slips=sum(each.slips.values()),
        )
        yield f"    {facts}  {each.file or ''}".rstrip()
