"""A tournament of bots, to show everything at once."""

from collections.abc import Iterator
from itertools import cycle
from random import Random
from typing import Any

from domain.box import FIRST_RULESET
from domain.scenario import BotName
from domain.tournament.commands import Close, Enter, Entry, StartRound
from domain.tournament.conduct import create
from domain.tournament.settings import PRESETS
from domain.tournament.versions import FIRST_VERSION
from projections.language import N_, Language, translator
from projections.view import view_of
from replays.archive.recording import TournamentRecording
from replays.recording import Recording
from server.bots import choose
from server.identity.nicknames import nickname
from server.tournaments.bodies import NewPlayer, NewTournament
from server.tournaments.service import Tournaments
from server.tournaments.settings_patch import patched

# Long enough to look around in.
LIVE_ROUNDS = 7
_BOTS: tuple[BotName, ...] = ("hunter", "easy", "hunter", "easy", "random")
_CLUBS = (N_("North Gate"), N_("Boiler Room"), N_("Old Crypt"))
_GROUPS = (N_("5A"), N_("5B"))


def round_count(players: int) -> int:
    """Enough to leave one winner, and no more than there are opponents."""
    return min(players - 1, max(3, (players - 1).bit_length()))


def _settings(players: int, language: Language) -> dict[str, Any]:
    _ = translator(language, __name__)
    return {
        "title": _("Parobots Cup"),
        "rounds": round_count(players),
        "round_start": "after_previous",
        "break_seconds": 15,
    }


def _entries(players: int, seed: str, language: Language) -> Iterator[Entry]:
    _ = translator(language, __name__)
    dice, taken = Random(seed), set[str]()
    for _number, bot, club, group in zip(range(players), cycle(_BOTS), cycle(_CLUBS), cycle(_GROUPS)):
        taken.add(name := nickname(language, taken, dice))
        yield Entry(name, _(club), _(group), bot)


async def start_live(tournaments: Tournaments, players: int, seed: str, language: Language) -> str:
    longer = {"rounds": min(players - 1, LIVE_ROUNDS), "options": {"rounds": 8}}
    id = await tournaments.create(NewTournament(settings=_settings(players, language) | longer, seed=seed))
    bots = [
        NewPlayer(None, each.nickname, each.club, each.group, each.bot)
        for each in _entries(players, seed, language)
    ]
    await tournaments.enter(id, bots, language, "organiser")
    await tournaments.give(id, StartRound(1))
    return id


def enter_bots(players: int, seed: str, language: Language = "en") -> TournamentRecording:
    settings = patched(PRESETS["lesson"], _settings(players, language))
    # A seed names no regulations and no ruleset, and must give the same games for good.
    event = TournamentRecording(create("demo", seed, True, settings, FIRST_VERSION, FIRST_RULESET))
    event.give(Enter(tuple(_entries(players, seed, language))))
    return event


def play_games(event: TournamentRecording) -> Iterator[str]:
    """Plays to the close, and yields each game's id as it ends. The seed settles every move."""
    for round in range(1, event.state.settings.rounds + 1):
        event.give(StartRound(round, accept_repeats=True))
        for table in event.state.rounds[-1].tables:
            if game := table.running_game:
                event.report(_played(event.open_game(game, f"{event.state.seed}/{game}")))
                yield game
    event.give(Close())


def _played(game: Recording) -> Recording:
    while not game.state.over:
        seat = game.state.waiting[0]
        bot = str(game.created.scenario.players[seat - 1].bot)
        game.give(seat, choose(bot, view_of(game.state, seat), seat, str(game.created.seed)), "bot")
    return game
