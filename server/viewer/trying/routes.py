"""The page on which a round is tried again, and the two routes that it calls."""

from contextlib import suppress
from typing import Any, Literal, cast
from urllib.parse import urlencode

from aiohttp import web
from msgspec import Struct

from domain.cards import ACTION_CARDS, ACTIONS_AFTER_BONUS
from domain.limits import MOST_GAMES_TRIED, WAITING_ATTEMPTS, WAITING_PAGES
from domain.refusal import KnownError, Refusal
from domain.rules.programs import check_program, program_lengths
from domain.scenario import BotName
from domain.value import Value
from projections.phrases import Phrases
from projections.preview import Preview, preview
from projections.view import view_of
from server.games.pages.table import Draft
from server.http.addresses import phone_addresses
from server.http.jobs import in_process, in_thread, shared_ticket_of
from server.http.roles import PUBLIC
from server.http.routing import Routes, read_query
from server.http.web.pages import language_of, render
from server.runtime.context import RUNTIME
from server.runtime.shared_jobs import SharedResults
from server.viewer.replay_cache import sound_replay
from server.viewer.routes import DOOR, nothing_there
from server.viewer.sources import Source, source_of
from server.viewer.trying.attempt import Attempt, Progress, Rehearsal, progress_of
from server.viewer.trying.positions import Position, positions_of

_ = Phrases(__name__)

POSITIONS = web.AppKey("positions", SharedResults[dict[int, Position]])

pages = Routes()


class Choice(Struct):
    """`program` lays out the cards to start from, as in `forward,loop2.attack`."""

    round: int = 1
    seat: int = 0
    bot: BotName | Literal[""] = ""
    program: str = ""


class DraftInAttempt(Value, frozen=True):
    attempt: Attempt
    draft: Draft


def install(app: web.Application) -> None:
    app[POSITIONS] = SharedResults(MOST_GAMES_TRIED)
    pages.install(app)


@pages("GET", "/watch/{id}/try", PUBLIC)
@pages("GET", "/watch/file/{file}/try", PUBLIC)
async def _get_page(request: web.Request) -> web.Response:
    choice = read_query(request, Choice)
    try:
        source = await source_of(request)
        positions = await _positions(request, source)
    except KnownError as error:
        return DOOR.page(request, _in_words(request, error))
    if not positions:
        return DOOR.page(
            request,
            Refusal("not_found", _("This game ended before its first round, so there is nothing to try.")),
        )
    round_ = min(positions, key=lambda each: abs(each - choice.round))
    position = positions[round_]
    seat = choice.seat if choice.seat in position.state.waiting else None
    bot = choice.bot or (None if position.was_played else "hunter")
    chosen = {"round": round_, "seat": seat, "bot": bot}
    here = f"/watch/{source.path}/try"
    query = urlencode({name: value for name, value in chosen.items() if value})
    data = {
        "address": here,
        "chosen": chosen,
        "program": _program_in(choice.program, position, seat) if seat else None,
        "view": view_of(position.state),
        "link": f"{phone_addresses(request)[0]}{here}?{query}",
        "replay": f"/watch/{source.path}#seq={position.state.seq - 1}",
        "actionCards": ACTION_CARDS,
        "actionsAfterBonus": ACTIONS_AFTER_BONUS,
    }
    return render(request, "trying/try.html", data=data, rounds=list(positions), query=query)


@pages("POST", "/watch/{id}/try", PUBLIC)
@pages("POST", "/watch/file/{file}/try", PUBLIC)
async def _play(request: web.Request, body: Attempt) -> Progress:
    work = await _position(request, body), body, language_of(request)
    # Only a bot thinks for long enough to need a process.
    if body.bot:
        return await in_process(request, WAITING_ATTEMPTS, progress_of, *work)
    return await in_thread(request, progress_of, *work, backlog=WAITING_ATTEMPTS)


@pages("POST", "/watch/{id}/try/preview", PUBLIC)
@pages("POST", "/watch/file/{file}/try/preview", PUBLIC)
async def _preview(request: web.Request, body: DraftInAttempt) -> Preview:
    return await in_thread(request, _path_of, await _position(request, body.attempt), body)


def _path_of(position: Position, asked: DraftInAttempt) -> Preview:
    state, seat = Rehearsal(position, asked.attempt).state, asked.attempt.seat
    if state.ask != "program" or seat not in state.waiting:
        raise Refusal("not_asked", f"seat {seat} is not writing a program")
    return preview(state, seat, asked.draft.lines)


async def _positions(request: web.Request, source: Source) -> dict[int, Position]:
    """A class opens its link all at once, so they share the work."""

    async def work() -> dict[int, Position]:
        ticket, replay = await shared_ticket_of(request, WAITING_PAGES), await sound_replay(request, source)
        return await request.app[RUNTIME].workers.in_thread(ticket, positions_of, replay)

    return await request.app[POSITIONS].get((source.path, source.names), work)


async def _position(request: web.Request, attempt: Attempt) -> Position:
    positions = await _positions(request, await source_of(request))
    if attempt.round not in positions:
        raise Refusal("not_found", f"this game has no round {attempt.round}")
    return positions[attempt.round]


def _program_in(text: str, position: Position, seat: int) -> list[tuple[str, ...]] | None:
    """A link that was cut or mistyped still opens, with no cards laid."""
    state, lines = position.state, [tuple(line.split(".")) for line in text.split(",")]
    with suppress(Refusal):
        check_program(cast(Any, lines), program_lengths(state, state.player(seat)), state.bonus)
        return lines
    return None


def _in_words(request: web.Request, error: KnownError) -> KnownError:
    if isinstance(error, Refusal) and error.code == "not_ended":
        return Refusal(
            error.code, _("The game is still being played. You can try it yourself when it has ended.")
        )
    return nothing_there(request) if isinstance(error, Refusal) and error.code == "not_found" else error
