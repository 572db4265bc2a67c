"""Starting games: from a scenario, as a casual table, or as a rematch."""

import time
from contextlib import suppress
from typing import Annotated

from aiohttp import web
from msgspec import UNSET, Meta, Struct, UnsetType

from domain.annotations import RematchOffered
from domain.cards import GolemKind
from domain.chance import digest
from domain.limits import ABANDONED_MS
from domain.refusal import Refusal
from domain.rulesets import FIRST_RULESET, current_ruleset
from domain.scenario import BotName, Entrant, Name, OptionChanges, Scenario, TimeControl
from domain.value import Value, given
from projections.language import Language
from server.games.api.seats import HOSTS, SeatToken, seat_token
from server.games.callers import SEAT_AFTER_THE_END, Seated
from server.games.game_list import count_open_games
from server.games.keys import GAME_COMMANDS, GAMES
from server.games.rule_sets import known_set
from server.http.callers import address_of
from server.http.roles import ANYONE, ORGANISER, PUBLIC
from server.http.routing import Routes
from server.identity.nicknames import nickname
from server.identity.people import TYPED_NAMES, Person, new_id, new_token
from server.runtime.background import now_ms
from server.runtime.context import RUNTIME
from server.store.base import Conflict
from server.store.keys import STORE
from server.store.vault import VaultKind

routes = Routes("Starting games")

ORGANISER_ONLY = ("seed", "decks", "box")
RECOUNT_SECONDS = 5


class Settings(Value, frozen=True):
    """`casual_games`: whether anyone may start a game."""

    casual_games: bool = True


SETTINGS = VaultKind("settings", Settings)


class NewGame(Struct):
    """A bot's seat has no token."""

    id: str
    seats: list[SeatToken]


class Guest(Value, frozen=True):
    """A typed `name` stays out of the log."""

    name: Name | UnsetType = UNSET
    golem: GolemKind | UnsetType = UNSET
    bot: BotName | UnsetType = UNSET


class CasualTable(Value, frozen=True):
    """`language` is that of the nicknames. With `one_device`, each person has a clock of their own.

    With `host`, seat 1 may replace the other seats' invitations. `rules` is the id of a set of rules,
    whose options are overridden by `options`.
    """

    players: Annotated[tuple[Guest, ...], Meta(min_length=2, max_length=4)]
    language: Language = "en"
    options: OptionChanges | UnsetType = UNSET
    clock: TimeControl | UnsetType = UNSET
    private: bool | UnsetType = UNSET
    one_device: bool = False
    host: bool = False
    rules: Name | UnsetType = UNSET


class Rematch(Struct):
    id: str


class NewGameLimits:
    """Whether someone other than the organiser may start a game now."""

    def __init__(self, app: web.Application) -> None:
        self._app = app
        self._rate = self._app[RUNTIME].throttle(
            self._app[RUNTIME].limits.games_per_address, "new games from this address"
        )
        self._open_games = 0
        self._recount_at = 0.0

    async def admit(self, request: web.Request) -> None:
        if await ORGANISER.allows(request):
            return
        store, most = self._app[STORE], self._app[RUNTIME].limits.open_games
        self._rate.spend(address_of(request))
        if not (await SETTINGS.get(store, "server") or Settings()).casual_games:
            raise Refusal("forbidden", "the organiser has turned casual games off")
        if time.monotonic() >= self._recount_at:
            self._recount_at = time.monotonic() + RECOUNT_SECONDS
            self._open_games = await count_open_games(store, now_ms() - ABANDONED_MS)
        if self._open_games >= most:
            raise Refusal("too_fast", f"the server already has {most} open games")
        self._open_games += 1


NEW_GAME_LIMITS = web.AppKey("gate", NewGameLimits)


@routes("POST", "/api/games", ANYONE, status=201)
async def create_game(request: web.Request, body: Scenario) -> NewGame:
    """Create a game from a scenario. Only the organiser may give `seed`, `decks` or `box`."""
    if any(part in ORGANISER_ONLY for part in body.arranged) and not await ORGANISER.allows(request):
        raise Refusal("forbidden", "only the organiser may choose a seed, stack decks or give a box")
    return await _seat_people(request, body, [UNSET] * len(body.players))


@routes("POST", "/api/tables", ANYONE, status=201)
async def create_table(request: web.Request, body: CasualTable) -> NewGame:
    """Create a game whose log holds generated nicknames in place of typed names."""
    entrants: list[Entrant] = []
    for guest in body.players:
        entrants.append(
            Entrant(nickname(body.language, [other.name for other in entrants]), guest.golem, guest.bot)
        )
    current = current_ruleset().name
    ruleset = UNSET if current == FIRST_RULESET else current
    scenario = Scenario(
        tuple(entrants), options=body.options, clock=body.clock, private=body.private, ruleset=ruleset
    )
    if body.rules:
        rules = (await known_set(request.app[STORE], body.rules)).rules
        scenario = rules.with_options(given(body.options)).applied_to(scenario)
    created = await _seat_people(request, scenario, [guest.name for guest in body.players], body.host)
    if body.one_device:
        game = await request.app[GAMES].get(created.id)
        await request.app[GAME_COMMANDS].share_device(game, tuple(seat.seat for seat in created.seats))
    return created


@routes("POST", "/api/games/{id}/rematch", SEAT_AFTER_THE_END)
async def rematch(request: web.Request, who: Seated) -> Rematch:
    """Play again with the same people, in the same seats and under the same tokens.

    All who ask get the same game. The others hear of it from a `rematch_offered` annotation.
    """
    game, seat = who
    games, old = request.app[GAMES], game.created.scenario
    if game.created.tournament:
        raise Refusal("forbidden", "a tournament's game has no rematch")
    if not game.state.rematch:
        await request.app[NEW_GAME_LIMITS].admit(request)
    next_id = digest(f"{game.id}/rematch")[: len(new_id())]
    scenario = Scenario(
        old.players,
        options=old.options,
        box=old.box,
        clock=old.clock,
        private=old.private,
        ruleset=old.ruleset,
    )
    with suppress(Conflict):
        await games.create(scenario, game.persons, next_id)
    # Each step is safe to repeat, so a request that failed halfway is finished by the next.
    if game.clock:
        people = tuple(number for number, who in enumerate(game.persons, start=1) if who)
        sharing = people if game.clock.sharing_a_device > 1 else game.clock.taking_turns
        await request.app[GAME_COMMANDS].share_device(await games.get(next_id), sharing)
    await games.annotate(game, lambda: None if game.state.rematch else RematchOffered(seat, next_id))
    return Rematch(next_id)


@routes("GET", "/api/settings", PUBLIC)
async def get_settings(request: web.Request) -> Settings:
    """The server's settings."""
    return await SETTINGS.get(request.app[STORE], "server") or Settings()


@routes("PUT", "/api/settings", ORGANISER)
async def put_settings(request: web.Request, body: Settings) -> Settings:
    """Change the server's settings."""
    await SETTINGS.put(request.app[STORE], "server", body)
    return body


async def _seat_people(
    request: web.Request, scenario: Scenario, typed_names: list[str | UnsetType], hosted: bool = False
) -> NewGame:
    await request.app[NEW_GAME_LIMITS].admit(request)
    game_id, persons = new_id(), [None if player.bot else new_id() for player in scenario.players]
    seats, entries = [], []
    for seat, (person, name) in enumerate(zip(persons, typed_names, strict=True), start=1):
        if person is None:
            continue
        token, entry = new_token(Person(person))
        seats.append(seat_token(game_id, seat, token))
        entries += [entry, TYPED_NAMES.entry(person, name)] if name else [entry]
    if hosted and persons[0]:
        entries.append(HOSTS.entry(persons[0], True))
    await request.app[GAMES].create(scenario, persons, game_id, entries=entries)
    return NewGame(game_id, seats)
