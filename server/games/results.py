"""A game's official result as the server tells it: with its tournament's word, and the typed reason."""

from collections.abc import Awaitable, Callable, Sequence

from aiohttp import web

from domain.rulings import ruling_in_force
from domain.tournament.state import Tournament
from domain.value import Value
from projections.language import LANGUAGES, Language
from projections.official_result import OfficialResult, decided_result, official_result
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


async def result_of(
    app: web.Application, game: LiveGame, reader: Person | None, names: Sequence[str] = ()
) -> GameResult:
    tournament = await app[TOURNAMENT_OF](game) if game.state.over and game.created.tournament else None
    result, uncounted, reason = official_result(game.state), None, None
    if result is None:
        return GameResult(None, None, None, {})
    table = tournament.table_for(tournament.games[game.id]) if tournament else None
    if tournament and (decided := decided_result(game.state)):
        result, uncounted = in_tournament(decided, game.notes, tournament, game.id)
    if result.arbiter:
        reason = await rulings_reason(app[STORE], game)
    elif table and table.result and result.source == "ruling":
        reason = await rulings_reason(app[STORE], game, table.result.heard)
    elif (
        tournament
        and table
        and table.result
        and reader
        and (is_official(reader, game.event) or game.seat_of(reader))
    ):
        reason = await typed_reason(app[STORE], tournament, table.result.note)

    def words(language: Language) -> ResultWords:
        text = ResultText(names or game.shown_names(), language)
        return ResultWords(text.outcome(result), text.grounds(result), uncounted and text.warning(uncounted))

    return GameResult(result, uncounted, reason, {language: words(language) for language in LANGUAGES})


async def rulings_reason(store: Store, game: LiveGame, up_to: int | None = None) -> str | None:
    """That of the ruling in force, now or as of the record `up_to`."""
    if (ruling := ruling_in_force(game.notes, up_to)) is None:
        return None
    return (await GAME_TEXTS.some(store, [ruling.note.reason])).read(ruling.note.reason)


async def typed_reason(store: Store, tournament: Tournament, note: str) -> str | None:
    if not note:
        return None
    reference = reference_of(tournament.id, note)
    return (await TOURNAMENT_TEXTS.some(store, [reference])).read(reference)
