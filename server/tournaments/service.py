"""What organisers and players do to a tournament."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial

from aiohttp import web
from msgspec.structs import replace

from domain.limits import (
    ARCHIVES_PER_ADDRESS,
    CHANGES_PER_STAFF_LINK,
    REQUESTS_PER_CARD,
    SIGN_UPS_PER_ADDRESS,
)
from domain.refusal import Refusal
from domain.tournament import commands as do
from domain.tournament.conduct import create
from domain.tournament.decide import require_authority
from domain.tournament.events import PlayersEntered, TournamentCommand
from domain.tournament.guards import known_player
from domain.tournament.settings import PRESETS, Settings
from domain.tournament.state import Section, Tournament
from projections.language import Language
from projections.tournament.standings import may_settle
from replays.archive.stream import event_of
from replays.notes import Signer
from replays.record import Record
from server.games.commands import GameCommands
from server.games.follow_ups import follow_up
from server.games.live_game import LiveGame
from server.games.service import Games
from server.identity.members import (
    MEMBER_OF,
    MEMBERS,
    Member,
    members_revision,
    nicknames_of_members,
    revise_members,
)
from server.identity.people import People, Person, new_id
from server.identity.players import Holder, person_id
from server.identity.seasons import SEASON_OF, known_season
from server.identity.staff import ARBITERS
from server.runtime.context import Runtime
from server.runtime.fair_queue import Priority, Ticket
from server.runtime.shared_jobs import SharedResults
from server.runtime.workers import Workers
from server.store.base import Damaged, Unavailable
from server.store.cluster import Cluster
from server.store.idempotency import Once
from server.store.revisions import Revision
from server.store.sealed_texts import TOURNAMENT_TEXTS, note_of, reference_of
from server.tournaments import bodies, schemas
from server.tournaments.cards import Cards, members_card, new_card
from server.tournaments.commands import Change, Giver, Plan, TournamentCommands
from server.tournaments.enrolment import Spelling, enrolment, newcomers
from server.tournaments.following import Following
from server.tournaments.live_tournament import LiveTournament
from server.tournaments.personal_data import PersonalData, tidy, tournament_renamed
from server.tournaments.queries import Queries
from server.tournaments.scheduler import Scheduler
from server.tournaments.screen.service import Screens
from server.tournaments.sections import Sections, section_id
from server.tournaments.settings_patch import patched


class Tournaments:
    def __init__(
        self,
        runtime: Runtime,
        cluster: Cluster,
        people: People,
        games: Games,
        game_commands: GameCommands,
        signer: Signer,
    ) -> None:
        self._store = games.store
        self._workers = runtime.workers
        self.commands = TournamentCommands(games.store, runtime)
        self.cache = self.commands.cache
        self.scheduler = Scheduler(self.commands, games, game_commands, cluster, runtime.background)
        self.sections = Sections(self.cache)
        self.personal_data = PersonalData(games)
        self.read = Queries(self.cache, games, self.scheduler, self.personal_data, runtime.workers, signer)
        self.screens = Screens(self.commands, self.read, games, self.personal_data, runtime.workers)
        self.cards = Cards(games.store, people, runtime)
        self.following = Following(self.cache, runtime.background)
        self._entering_members = asyncio.Lock()
        # By the members' revision, so that a crowd of sign-ups reads them once.
        self._nicknames: SharedResults[frozenset[str]] = SharedResults(1)
        self.sign_up_rate = runtime.throttle(SIGN_UPS_PER_ADDRESS, "sign-ups from this address")
        self.archive_rate = runtime.throttle(ARCHIVES_PER_ADDRESS, "archives for this address")
        self.player_rate = runtime.throttle(REQUESTS_PER_CARD, "requests from this card")
        self._staff_rate = runtime.throttle(CHANGES_PER_STAFF_LINK, "changes from this link")
        people.events_under = self.sections.ids_under
        people.on_revoked.append(lambda person: runtime.background.start(self._wake_pages_of(person)))
        games.store.watchers.append(self._changed_elsewhere)

    def _changed_elsewhere(self, changed: str | None) -> None:
        if (id := tournament_renamed(changed)) and (live := self.cache.if_held(id)):
            live.names_changed()
        elif changed is None:
            for live in self.cache.held():
                live.names_changed()

    async def _wake_pages_of(self, revoked: str | None) -> None:
        """A control page that waits for news learns at once that its staff link is dead."""
        with suppress(Unavailable):
            if revoked and (staff := await ARBITERS.get(self._store, revoked)) and staff.scope:
                for id in await self.sections.ids_under(staff.scope):
                    if live := self.cache.if_held(id):
                        live.wake()

    async def settings_for(self, wanted: bodies.NewTournament) -> Settings:
        model = (await self.cache.get(wanted.like)).state.settings if wanted.like else PRESETS[wanted.preset]
        settings = patched(model, wanted.settings)
        if settings.preset != model.preset:
            raise Refusal("preset_fixed", "Choose the preset beside the settings, not in them.")
        return settings

    async def create(self, wanted: bodies.NewTournament, section: Section | None = None) -> str:
        settings = await self.settings_for(wanted)
        id, seed = section_id(section) if section else new_id(), wanted.seed or secrets.token_hex(16)
        created = create(id, seed, bool(wanted.seed), settings, section=section)
        season = wanted.season and await known_season(self._store, wanted.season)
        entries = [SEASON_OF.entry(created.tournament, season.id)] if season else []
        return (await self.commands.create(created, entries)).id

    async def change_settings(self, id: str, wanted: bodies.SettingsPatch) -> None:
        """Real names leave the games before the record says so, and enter them after it."""
        live = await self.cache.get(id)
        names = patched(live.state.settings, wanted.settings).public_names
        hiding = names == "nicknames" and live.state.settings.public_names == "real"
        if hiding:
            await self.personal_data.show_in_games(live.state, real=False)
        shown_before = live.state.settings.public_names == names == "real"
        try:
            await self._append(
                live, lambda state: Change(do.ChangeSettings(patched(state.settings, wanted.settings)))
            )
        finally:
            if live.state.settings.public_names == "real" and not shown_before:
                await self.personal_data.show_in_games(live.state, real=True)
            elif hiding:
                # For the names that were entered or corrected during the first sweep.
                await self.personal_data.show_in_games(live.state, real=False)

    async def give(
        self, id: str, command: do.AnyCommand, by: Giver = "organiser", key: str | None = None
    ) -> int:
        """A command's `note` is plain text here. Returns the `seq` of its last consequence."""
        live = await self.cache.get(id)
        if isinstance(by, Person):
            # Before any work is done for it, and before a repeat is answered.
            require_authority(live.state, by.role, command)
        takes_rulings = live.state.regulations.keeps_one_result and isinstance(command, do.Reopen)
        if isinstance(command, do.Close) or takes_rulings:
            await self.scheduler.reconciler(live).reread_games()
        elif isinstance(command, do.BreakTie):
            await _require_level(self._workers, live.state, command)
        change = _with_note_in_the_vault(id, await self._tidied(live.state, command))
        if isinstance(command, do.ReviseStandings | do.KeepStandings):
            change = change._replace(entries=[*change.entries, follow_up(id)])

        async def is_same(records: Sequence[Record]) -> bool:
            first = _command_in(records)
            if _without_note(first) != _without_note(change.command):
                return False
            reference = reference_of(id, note) if (note := getattr(first, "note", "")) else None
            texts = await TOURNAMENT_TEXTS.some(self._store, [reference] if reference else [])
            return texts.may_be(reference, getattr(command, "note", ""))

        returns_to_a_section = isinstance(command, do.Return) and bool(live.state.section)

        async def attempt(revision: Revision | None) -> Sequence[Record]:
            if isinstance(command, do.Return) and returns_to_a_section:
                await self.sections.require_not_moved(live.state, known_player(live.state, command.player))
            once = Once(key, is_same) if key else None
            return await self._append(live, lambda _: change._replace(revision=revision), by, once)

        records = await (self._with_members(attempt) if returns_to_a_section else attempt(None))
        return records[-1].seq if records else live.head.seq

    async def enter(
        self,
        id: str,
        players: Sequence[bodies.NewPlayer],
        language: Language,
        by: Giver,
        key: str | None = None,
    ) -> schemas.PlayerCards:
        live = await self.cache.get(id)
        if isinstance(by, Person) and by.scope and any(each.member for each in players):
            raise Refusal("forbidden", "Only the organiser enters members, whose cards reach other events.")
        attempt = partial(self._enter, live, players, language, by, key)
        records = await (
            self._with_members(attempt) if any(each.member for each in players) else attempt(None)
        )
        return await self.read.cards(id, _entered_in(records))

    async def _enter(
        self,
        live: LiveTournament,
        players: Sequence[bodies.NewPlayer],
        language: Language,
        by: Giver,
        key: str | None,
        revision: Revision | None,
    ) -> Sequence[Record]:
        new = await newcomers(self._store, live.id, players)
        await self.sections.require_in_no_other(live.state, {each.member for each in players if each.member})

        async def is_same(records: Sequence[Record]) -> bool:
            numbers = _entered_in(records)
            names = await self.personal_data.real_names(live.id, numbers)
            return [names.get(each) for each in numbers] == [
                each.name and tidy(each.name) for each in new.players
            ]

        once = Once(key, is_same) if key else None
        beside = await self.sections.players_beside(live.state)
        reserved = await self._nicknames.get(
            await members_revision(self._store), partial(nicknames_of_members, self._store)
        )

        def plan(state: Tournament) -> Change:
            return enrolment(state, new, language, beside, reserved)._replace(revision=revision)

        return await self._append(live, plan, by, once)

    async def _with_members(
        self, attempt: Callable[[Revision], Awaitable[Sequence[Record]]]
    ) -> Sequence[Record]:
        """Nobody is erased, merged or entered elsewhere between what `attempt` reads and its commit."""
        async with self._entering_members:
            return await revise_members(self._store, attempt)

    async def rename(self, id: str, player: int, name: str | None) -> None:
        live = await self.cache.get(id)
        try:
            async with live.lock:
                await self.personal_data.rename(live.state, known_player(live.state, player).number, name)
        finally:
            live.names_changed()
        live.phones.tell([player], live.head.seq)
        if name is None:
            await self._store.scrub()

    async def erase_names(self, *ids: str) -> None:
        """Commands wait while the files are scrubbed, so that is done once for all the events."""
        for id in ids:
            live = await self.cache.get(id)
            try:
                await self.personal_data.erase_all(live.state)
            finally:
                live.names_changed()
            live.phones.tell(None, live.head.seq)
        await self._store.scrub()

    async def replace_card(self, id: str, number: int, by: Person) -> schemas.PlayerCard:
        """Staff give a member a card for this event alone, since the member's own reaches other events."""
        live = await self.cache.get(id)
        player = known_player(live.state, number)
        if player.bot:
            raise Refusal("player_is_bot", "A bot has no card.")
        if by.scope:
            await self._append(live, lambda _: Change(do.ReplaceCard(number)), by)
        holder, linked = Holder(id, number), await MEMBER_OF.get(self._store, person_id(id, number))
        async with live.lock:
            member = await MEMBERS.get(self._store, linked) if linked and not by.scope else None
            if member and not member.erased:
                await self.replace_members_card(member)
                await self.cards.revoke(holder)
            else:
                await self.cards.replace(holder, new_card(holder, player.nickname))
        # The old phone learns of it at once.
        self.read.signed_in[id].discard(number)
        live.phones.tell([number], live.head.seq)
        return (await self.read.cards(id, range(number, number + 1), for_the_year=not by.scope)).cards[0]

    async def replace_members_card(self, member: Member) -> None:
        await self.cards.replace(member.id, members_card(member))
        await self.following.wake_phones_of(member.id)

    async def of_game(self, game: LiveGame) -> Tournament | None:
        """Once it has heard of the game's end and rulings. None if this server cannot open it."""
        assert game.created.tournament
        try:
            live = await self.cache.get(game.created.tournament.id)
        except (Refusal, Damaged):
            return None
        # Under version 1 nothing that a closed event could hear would change it.
        if live.state.phase != "closed" or live.state.regulations.keeps_one_result:
            with suppress(Unavailable):
                await self.scheduler.reconciler(live).hear(game)
        return live.state

    async def _tidied(self, state: Tournament, command: do.AnyCommand) -> do.AnyCommand:
        if not isinstance(command, do.Regroup):
            return command
        others = [each for each in state.entrants() if each.number != command.player]
        spelling = Spelling(await self.sections.players_beside(state) + others)
        return replace(command, club=spelling.club(command.club), group=spelling.group(command.group))

    async def _append(
        self, live: LiveTournament, plan: Plan, by: Giver = "organiser", once: Once | None = None
    ) -> Sequence[Record]:
        """Answers once the games have followed. If they cannot yet, the scheduler sees to it later."""
        if isinstance(by, Person) and by.scope:
            self._staff_rate.spend(by.id)
        records = await self.commands.append(live, plan, by, once)
        with suppress(Unavailable):
            await self.scheduler.reconciler(live).settle()
        return records


TOURNAMENTS = web.AppKey("tournaments", Tournaments)


async def _require_level(workers: Workers, state: Tournament, command: do.BreakTie) -> None:
    ticket = Ticket(Priority.OFFICIAL)
    if not await workers.in_thread(ticket, may_settle, state, set(command.players), command.method):
        raise Refusal("not_level", "Name all the players who share one place, and no others.")


def _with_note_in_the_vault(tournament: str, command: do.AnyCommand) -> Change:
    if not (text := getattr(command, "note", "")):
        return Change(command)
    reference, entry = TOURNAMENT_TEXTS.seal(tournament, text)
    return Change(replace(command, note=note_of(reference.id)), [entry])


def _without_note(command: do.AnyCommand) -> do.AnyCommand:
    return replace(command, note="") if hasattr(command, "note") else command


def _entered_in(records: Sequence[Record]) -> range:
    entered = event_of(records[1]) if records else None
    if not isinstance(entered, PlayersEntered):
        return range(0)
    return range(entered.first_number, entered.first_number + len(entered.entries))


def _command_in(records: Sequence[Record]) -> do.AnyCommand:
    event = event_of(records[0])
    assert isinstance(event, TournamentCommand)
    return event.command
