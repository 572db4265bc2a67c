"""What the API and the pages read of a tournament."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress

from domain.tournament.commands import StartRound
from domain.tournament.formats.play_off import named_rounds
from domain.tournament.guards import known_player
from domain.tournament.ranking.play_off import qualifiers
from domain.tournament.schedule import Due, last_round, next_due
from domain.tournament.state import Appeal, Tournament
from projections.language import Language
from projections.tournament.results import Endings
from projections.tournament.standings import Row, among, club_standings, standings, unranked_row
from replays.notes import Signer
from server.games.service import Games
from server.identity.members import MEMBER_OF
from server.identity.players import Holder, person_id
from server.runtime.background import now_ms
from server.runtime.fair_queue import Priority, Ticket
from server.runtime.workers import Workers
from server.store.base import Unavailable
from server.store.stream_cache import StreamCache
from server.tournaments import schemas, views
from server.tournaments.archives import Archive, Archives
from server.tournaments.cards import CARDS
from server.tournaments.event_rules import other_rules
from server.tournaments.live_tournament import LiveTournament, WorkedOut
from server.tournaments.personal_data import PersonalData
from server.tournaments.results import Results, result_texts
from server.tournaments.scheduler import Scheduler


def priority_of(state: Tournament, official: bool) -> Priority:
    if state.phase != "closed":
        return Priority.EVENT
    return Priority.OFFICIAL if official else Priority.PUBLIC


class Queries:
    def __init__(
        self,
        cache: StreamCache[LiveTournament],
        games: Games,
        scheduler: Scheduler,
        personal_data: PersonalData,
        workers: Workers,
        signer: Signer,
    ) -> None:
        self._cache = cache
        self._store = cache.store
        self._games = games
        self._scheduler = scheduler
        self._personal_data = personal_data
        self._workers = workers
        self._results = Results(games)
        self._archives = Archives(cache, workers, signer)
        self._closing = False
        # For each tournament, the players whose cards this process has served.
        self.signed_in: defaultdict[str, set[int]] = defaultdict(set)

    async def _rows(self, state: Tournament, ticket: Ticket) -> dict[int, Row]:
        return {row.player: row for row in await self._workers.in_thread(ticket, standings, state)}

    async def _rounds(self, state: Tournament, ticket: Ticket) -> list[schemas.RoundView]:
        return await self._workers.in_thread(ticket, views.rounds, state, await self.endings(state))

    async def endings(self, state: Tournament) -> Endings:
        tables = (table for round in state.rounds for table in round.tables)
        return await self._results.endings(await self._cache.get(state.id), tables)

    async def result_texts(self, id: str, language: Language) -> dict[tuple[int, int], str]:
        """For the organiser."""
        state = (await self._cache.get(id)).state
        endings, names = await self.endings(state), await self._personal_data.shown_names(state, True)
        return await self._workers.in_thread(
            Ticket(Priority.OFFICIAL), result_texts, state, endings, names, language
        )

    async def _timetable(self, state: Tournament, ticket: Ticket) -> tuple[int, Due | None]:
        return last_round(state), next_due(state)

    async def rows(self, live: LiveTournament, priority: Priority) -> WorkedOut[dict[int, Row]]:
        return await live.once(self._rows, priority)

    async def _with_its_games(self, id: str) -> LiveTournament:
        """Its games have had their orders. While the disk is full, reading still works."""
        live = await self._cache.get(id)
        with suppress(Unavailable):
            await self._scheduler.reconciler(live).steer()
        return live

    async def view(self, id: str, organiser: bool = False, official: bool = False) -> schemas.TournamentView:
        """`official` puts the work before the public's, even where the view is the public one."""
        live = await self._with_its_games(id)
        state, seq, rounds = await live.once(self._rounds, priority_of(live.state, organiser or official))
        names = await self._personal_data.shown_names(state, organiser)
        texts = await self.conversation(state, state.appeals) if organiser else None
        held = await self._results.held_rulings(state, names)
        return views.tournament_view(state, seq, rounds, names, texts, held)

    async def outline(self, id: str) -> schemas.TournamentView:
        """The public view without its tables and real names, for which no worker is waited for."""
        live = await self._cache.get(id)
        state, seq = live.state, live.head.seq
        rounds = [schemas.RoundView(each.number, each.started, each.finished, []) for each in state.rounds]
        return views.tournament_view(
            state, seq, rounds, {each.number: each.nickname for each in state.players}, None, []
        )

    async def standings(
        self, id: str, organiser: bool = False, group: str | None = None, club: str | None = None
    ) -> schemas.StandingsView:
        live = await self._cache.get(id)
        state, seq, by_player = await self.rows(live, priority_of(live.state, organiser))
        return await self.standings_at(state, seq, by_player.values(), organiser, group, club)

    async def standings_at(
        self,
        state: Tournament,
        seq: int,
        rows: Collection[Row],
        organiser: bool,
        group: str | None = None,
        club: str | None = None,
    ) -> schemas.StandingsView:
        return schemas.StandingsView(
            seq=seq,
            final=state.phase == "closed",
            preset=state.settings.preset,
            revisions=await self._results.revisions(state),
            tie_breaks=state.settings.tie_breaks,
            rows=among(rows, group, club),
            clubs=club_standings(among(rows, group), state.settings.club_best),
            groups=sorted({player.group for player in state.entrants() if player.group}),
            names=await self._personal_data.shown_names(state, organiser),
        )

    async def qualifiers(self, id: str, top: int) -> schemas.PlayOffPreview:
        """For the organiser."""
        state = (await self._cache.get(id)).state
        found = await self._workers.in_thread(Ticket(Priority.OFFICIAL), qualifiers, state, top)
        names = await self._personal_data.shown_names(
            state, True, found.seeds + found.passed_over + found.tied
        )
        return schemas.PlayOffPreview(found.seeds, found.passed_over, found.tied, names)

    async def control(self, id: str) -> schemas.Control:
        live = await self._with_its_games(id)
        state, seq, tables = live.state, live.head.seq, []
        for round, table in state.open_tables():
            game = await self._games.if_sound(table.running_game) if table.running_game else None
            tables.append(
                views.game_state(state, game)
                if game
                else views.state_without_game(state, round.number, table)
            )
        return schemas.Control(seq, now_ms(), tables, self._signed_in(live))

    def _signed_in(self, live: LiveTournament) -> list[int] | None:
        return None if self._store.shared else sorted(self.signed_in.get(live.id, ()))

    async def cards(
        self, id: str, numbers: range | None = None, for_the_year: bool = True
    ) -> schemas.PlayerCards:
        state = (await self._cache.get(id)).state
        players = state.entrants() if numbers is None else [known_player(state, each) for each in numbers]
        people = {person_id(id, player.number): player for player in players if not player.bot}
        members = await MEMBER_OF.get_many(self._store, list(people)) if for_the_year else {}
        cards = await CARDS.get_many(self._store, [*people, *members.values()])
        # An erased member has no card for the year.
        members = {person: member for person, member in members.items() if member in cards}
        names = await self._personal_data.shown_names(state, True, [player.number for player in players])
        return schemas.PlayerCards(
            [
                schemas.PlayerCard(
                    id,
                    each.number,
                    each.nickname,
                    names[each.number],
                    each.club,
                    each.group,
                    card.token,
                    card.code,
                    members.get(person),
                )
                for person, each in people.items()
                if (card := cards.get(members.get(person, person)))
            ]
        )

    async def card_view(self, holder: Holder) -> schemas.CardView:
        live, number = await self._cache.get(holder.tournament), holder.player
        self.signed_in[live.id].add(number)
        state, seq, row = await self._standing(live, number)
        opponents = {meeting.opponent for score in row.rounds for meeting in score.meetings}
        own_name = (await self._personal_data.shown_names(state, True, [number]))[number]
        names = await self._personal_data.shown_names(state, False, opponents) | {number: own_name}
        appeals = [each for each in state.appeals if each.player == number]
        texts = await self.conversation(state, appeals)
        last, due = (await live.once(self._timetable, Priority.EVENT)).value
        return schemas.CardView(
            tournament=state.id,
            title=state.settings.title,
            seq=seq,
            now=now_ms(),
            changed_at=live.changed_at,
            phase=state.phase,
            paused=state.paused,
            player=views.player_view(state, state.player(number), own_name),
            round=len(state.rounds),
            last_round=last,
            starts_at=views.due_at(state, due, StartRound),
            appeals_until=state.appeals_until,
            seat=views.seat_of(state, number),
            eliminated=state.format.is_eliminated(state, number),
            play_off="seeded" if state.play_off else "announced" if state.awaits_play_off else None,
            stages=named_rounds(state, number),
            standing=row,
            results=await self._results.of_player(live, state, number, names),
            revisions=await self._results.revisions(state),
            names=names,
            messages=views.messages(state, texts),
            appeals=views.appeals(appeals, texts),
            other_rules=None if state.rounds else other_rules(state),
        )

    async def conversation(self, state: Tournament, appeals: Iterable[Appeal]) -> dict[str, str]:
        """The texts of the messages, and of these appeals."""
        notes = [each.note for each in state.messages]
        notes += [note for each in appeals for note in (each.note, each.answer) if note]
        return await self._personal_data.texts(state.id, notes) if notes else {}

    async def wait_for_news(self, id: str, after: int) -> None:
        live = await self._cache.get(id)
        if live.head.seq == after and not self._closing:
            await live.change(live.patience())

    async def next_card_view(self, holder: Holder, after: int) -> schemas.CardView:
        """Waits for news. While a round runs, other tables' results are none."""
        live = await self._cache.get(holder.tournament)
        if after > live.head.seq or self._closing:
            return await self.card_view(holder)
        async with live.phones.news(holder.player, after, live.patience()):
            return await self.card_view(holder)

    def answer_those_who_wait(self) -> None:
        """The server is stopping."""
        self._closing = True
        for live in self._cache.held():
            live.wake()
            live.phones.tell(None, live.head.seq)

    async def settled(self, id: str) -> LiveTournament:
        """It has heard all that its games have to report."""
        live = await self._cache.get(id)
        with suppress(Unavailable):
            await self._scheduler.reconciler(live).settle()
        return live

    async def archive(self, id: str, priority: Priority) -> Archive:
        return await self._archives.of(await self.settled(id), priority)

    async def _standing(self, live: LiveTournament, player: int) -> tuple[Tournament, int, Row]:
        """Each result of a round wakes two phones, which must not each cost the whole standings."""
        if not live.state.rounds or not live.state.rounds[-1].finished:
            return live.state, live.head.seq, unranked_row(live.state, player)
        state, seq, rows = await self.rows(live, priority_of(live.state, False))
        return state, seq, rows.get(player) or unranked_row(state, player)
