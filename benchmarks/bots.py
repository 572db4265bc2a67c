"""How strong and how quick the built-in bots are: `python -m benchmarks.bots hunter random`."""

from collections import Counter
from statistics import median
from time import process_time
from typing import get_args

import click
from msgspec import UNSET, UnsetType

from domain.cards import GolemKind
from domain.scenario import BotName, Entrant, Scenario
from projections.view import view_of
from replays.recording import Recording
from server.bots import BOTS, choose


class Tally:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.program_seconds: list[float] = []

    def play(self, seed: str, bots: list[BotName], seat: int, golem: GolemKind | UnsetType) -> None:
        """One game with the usual options, counted for the bot in `seat`. A `golem` is every seat's."""
        game = Recording.local(Scenario(tuple(Entrant(bot, golem) for bot in bots), seed))
        while not game.state.over:
            asked, started = game.state.waiting[0], process_time()
            command = choose(bots[asked - 1], view_of(game.state, asked), asked, seed)
            if asked == seat and game.state.ask == "program":
                self.program_seconds.append(process_time() - started)
            game.give(asked, command, "bot")
        places = game.state.places or ()
        self.counts["lost" if places[seat - 1] > 1 else "drawn" if places.count(1) > 1 else "won"] += 1
        self.counts["knights"] += game.state.player(seat).knights_beaten
        self.counts["rounds"] += game.state.round

    def report(self) -> str:
        won, drawn, lost = (self.counts[result] for result in ("won", "drawn", "lost"))
        games = won + drawn + lost
        return (
            f"{games} games: {won} won, {drawn} drawn, {lost} lost; "
            f"{won / max(won + lost, 1):.1%} of the decided\n"
            f"a game: {self.counts['rounds'] / games:.1f} rounds, "
            f"{self.counts['knights'] / games:.2f} Knights beaten\n"
            f"a program: median {median(self.program_seconds) * 1000:.1f} ms, "
            f"longest {max(self.program_seconds) * 1000:.1f} ms of processor time"
        )


@click.command(help=__doc__)
@click.argument("bot", type=click.Choice(list(BOTS)))
@click.argument("rival", type=click.Choice(list(BOTS)))
@click.option("--seeds", type=click.IntRange(1), default=500, show_default=True, help="Each from every seat.")
@click.option("--players", type=click.IntRange(2, 4), default=2, show_default=True)
@click.option("--same-golems", is_flag=True, help="Give all seats one Golem, each type in turn.")
def main(bot: BotName, rival: BotName, seeds: int, players: int, same_golems: bool) -> None:
    golems = get_args(GolemKind) if same_golems else (UNSET,)
    tally, seats = Tally(), range(1, players + 1)
    for seed in range(1, seeds + 1):
        for seat in seats:
            bots = [bot if other == seat else rival for other in seats]
            tally.play(str(seed), bots, seat, golems[seed % len(golems)])
    click.echo(tally.report())


if __name__ == "__main__":
    main()
