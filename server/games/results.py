"""A game's official result as the server tells it: with its tournament's word, and the typed reason."""

from collections.abc import Awaitable, Callable

from aiohttp import web

from domain.annotations import Ruled
from domain.tournament.state import Tournament
from domain.value import Value
from projections.language import LANGUAGES, Language
from projections.official_result import OfficialResult, official_result
from projections.result_text import ResultText
from projections.tournament.results import Uncounted, in_tournament
from server.games.live_game import LiveGame
from server.identity.people import Person, is_official
from server.store.base import Store
from server.store.keys import STORE
from server.store.sealed_texts import GAME_TEXTS, TOURNAMENT_TEXTS, reference_of

# Gives a finished game's tournament, once that has heard all that the game's log says.
TOURNAMENT_OF = web.AppKey[Callable[[LiveGame], Awaitable[Tournament | None]]]("tournament_of")


class ResultWords(Value, frozen=True):
    outcome: str
    grounds: str
    warning: str | None


class GameResult(Value, frozen=True):
    """`result` is null while the game runs. `uncounted` says why a tournament ignores the last ruling.

    `reason` is the arbiter's or the organiser's. The organiser's is for arbiters and this game's players.
    """

    result: OfficialResult | None
    uncounted: Uncounted | None
    reason: str | None
    words: dict[Language, ResultWords]


async def result_of(app: web.Application, game: LiveGame, reader: Person | None) -> GameResult:
    tournament = await app[TOURNAMENT_OF](game) if game.state.over and game.created.tournament else None
    result, uncounted, reason = official_result(game.state), None, None
    if result is None:
        return GameResult(None, None, None, {})
    if tournament:
        result, uncounted = in_tournament(result, tournament, game.id)
    if result.arbiter:
        reason = await rulings_reason(app[STORE], game, result.places)
    elif tournament and reader and (is_official(reader) or game.seat_of(reader)):
        table = tournament.table_for(tournament.games[game.id])
        reason = (
            await typed_reason(app[STORE], tournament, table.result.note) if table and table.result else None
        )

    def words(language: Language) -> ResultWords:
        text = ResultText(game.shown_names(), language)
        return ResultWords(text.outcome(result), text.grounds(result), uncounted and text.warning(uncounted))

    return GameResult(result, uncounted, reason, {language: words(language) for language in LANGUAGES})


async def rulings_reason(store: Store, game: LiveGame, places: tuple[int, ...]) -> str | None:
    """That of the last ruling that gave these places, since a later one may not count."""
    for note in reversed(game.state.overrides):
        if isinstance(note, Ruled) and places == (
            game.state.places if note.verdict == "stands" else note.places or ()
        ):
            return (await GAME_TEXTS.some(store, [note.reason])).read(note.reason)
    return None


async def typed_reason(store: Store, tournament: Tournament, note: str) -> str | None:
    if not note:
        return None
    reference = reference_of(tournament.id, note)
    return (await TOURNAMENT_TEXTS.some(store, [reference])).read(reference)
