"""Gathers what a screen shows, and nothing else."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from msgspec.structs import asdict, replace

from domain.refusal import Refusal
from domain.tournament.commands import Close, StartRound
from domain.tournament.pairing import Proposal
from domain.tournament.state import Table, Tournament
from projections.tournament.forecast import finish_after_rounds_of
from server.games.service import Games
from server.identity.people import Person
from server.runtime.background import now_ms
from server.runtime.fair_queue import Ticket
from server.runtime.workers import Workers
from server.store.base import Damaged
from server.tournaments import views
from server.tournaments.commands import TournamentCommands
from server.tournaments.live_tournament import LiveTournament
from server.tournaments.personal_data import PersonalData
from server.tournaments.queries import Queries, priority_of
from server.tournaments.results import Results
from server.tournaments.schemas import TableState, TableView
from server.tournaments.screen.desk import DeskLists
from server.tournaments.screen.directory import Directory
from server.tournaments.screen.lists import Lists
from server.tournaments.screen.schemas import Desk, Page, Screen, Showing
from server.tournaments.screen.summaries import EventSummary, RankingSummary

Item = TypeVar("Item")
Line = TypeVar("Line")


class Screens:
    def __init__(
        self,
        commands: TournamentCommands,
        read: Queries,
        games: Games,
        personal_data: PersonalData,
        workers: Workers,
    ) -> None:
        self._commands = commands
        self._read = read
        self._games = games
        self._personal_data = personal_data
        self._workers = workers
        self._results = Results(games)

    async def of(self, id: str, showing: Showing, organiser: bool, at_desk: Person | None = None) -> Screen:
        """`organiser` gives real names and typed texts. The caller admits whoever asks for `showing.desk`."""
        role = at_desk.role if at_desk and at_desk.scope else None
        named = organiser or (at_desk is not None and at_desk.sees_names)
        if role:
            showing = replace(
                showing, pairing=None, ties=None, appeals=showing.appeals if organiser else None
            )
        live = await self._commands.cache.get(id)
        priority = priority_of(live.state, organiser)
        state, seq, summary = await live.once(self._summary, priority)
        desk_ranks = showing.desk and (state.between_rounds or state.play_off or showing.ties is not None)
        wants_ranks = desk_ranks or showing.podium or (showing.standings, showing.clubs) != (None, None)
        ranking = (await live.once(self._ranking, priority)).value if wants_ranks else None
        proposal = await self._proposal(live) if showing.desk and summary.basics.next_round else None
        # It comes last, so that it knows every player of whom the rest speaks.
        directory = await live.once(self._for_organiser if named else self._for_all, priority, of_roster=True)
        lists = Lists(state, summary, directory.value, showing)
        tables, boards = lists.tables(), None if showing.boards is None else lists.boards(showing.boards)
        shown = [table for page in tables.values() for table in page.items]
        endings = await self._results.endings(live, shown)

        def table_views(round: int, page: Page[Table] | None) -> Page[TableView] | None:
            if page is None:
                return None
            return _with_lines(page, lambda table: views.table_view(state, round, table, endings))

        desk = None
        if showing.desk:
            desk = await self._desk(lists, tables, ranking)
            desk.staff, desk.real_names = role, named or state.settings.public_names == "real"
            if proposal and ranking:
                desk.preview = DeskLists(lists).preview(proposal, ranking, showing.pairing)
        standings = None
        if ranking and showing.standings is not None:
            standings = lists.standings(ranking, showing.standings, await self._results.revisions(state))
        lists.name(lists.directory.entrants if showing.all_names else ())
        lists.name(state.play_off.seeds if state.play_off else ())
        now = now_ms()
        basics = replace(
            summary.basics,
            seq=seq,
            now=now,
            starts_at=views.due_at(state, summary.due, StartRound),
            closes_at=views.due_at(state, summary.due, Close),
            estimated_finish=finish_after_rounds_of(summary.round_length, state, now),
            held_rulings=await self._results.held_rulings(state, lists.directory.names),
        )
        if role:
            basics = replace(basics, commands=views.commands(state, role))
        lists.name(
            each for question in basics.bracket_questions for each in (question.winner, question.advanced)
        )
        return Screen(
            **asdict(basics),
            entrants=len(lists.directory.entrants),
            labels_digest=lists.directory.labels_digest,
            rounds=[
                replace(each, tables=table_views(each.number, tables.get(each.number)))
                for each in summary.rounds
            ],
            standings=standings,
            clubs=lists.clubs(ranking, showing.clubs) if ranking and showing.clubs is not None else None,
            labels=lists.directory.labels if showing.labels else None,
            podium=lists.podium(ranking) if ranking and showing.podium else None,
            boards=table_views(len(state.rounds), boards),
            desk=desk,
            names=lists.names,
        )

    async def _proposal(self, live: LiveTournament) -> Proposal | None:
        """None if the round has started meanwhile. The next screen is then on its way."""
        with suppress(Refusal):
            return await self._commands.proposal(live)
        return None

    async def _desk(
        self, lists: Lists, tables: dict[int, Page[Table]], ranking: RankingSummary | None
    ) -> Desk:
        state, showing, own = lists.state, lists.showing, DeskLists(lists)
        settled = ranking if state.between_rounds else None
        appeals = messages = None
        if showing.appeals is not None:
            page = own.appeals(showing.appeals)
            texts = await self._read.conversation(state, page.items)
            appeals, messages = (
                _with_lines(page, lambda each: own.appeal_line(each, texts)),
                views.messages(state, texts),
            )
        unfinished = [
            (round, table) for round, page in tables.items() for table in page.items if not table.result
        ]
        return Desk(
            expected=lists.summary.expected,
            arrivals=own.arrivals(
                None if self._games.store.shared else self._read.signed_in.get(state.id, set())
            ),
            awaited_tables=own.awaited_tables(),
            damaged_tables=own.damaged_tables(self._games.store.damaged),
            idle_players=own.idle_players(),
            newcomers=own.newcomers(),
            flagged=own.flagged(),
            unanswered=lists.summary.open_appeals + len(lists.summary.flagged_games),
            podium_ties=bool(settled and settled.podium_ties),
            lacks_champion=bool(settled and settled.lacks_champion),
            absent_finalists=bool(settled and settled.absent_finalists),
            missed_play_off=own.missed_play_off(ranking),
            seeds_away=own.seeds_away(),
            preview=None,
            states=[found for each in unfinished if (found := await self._state_of(state, *each))],
            players=own.players(lists.directory.entrants, showing.players),
            removed=own.players(lists.directory.removed, showing.removed),
            ties=own.ties(ranking, showing.ties) if ranking and showing.ties is not None else None,
            appeals=appeals,
            messages=messages,
        )

    async def _state_of(self, state: Tournament, round: int, table: Table) -> TableState | None:
        """None until its game exists: creating it here would start its grace too early."""
        try:
            with suppress(Damaged):
                if table.running_game:
                    return views.game_state(state, await self._games.cache.get(table.running_game))
        except Refusal:
            return None
        return views.state_without_game(state, round, table)

    async def _summary(self, state: Tournament, ticket: Ticket) -> EventSummary:
        return await self._workers.in_thread(ticket, EventSummary, state)

    async def _ranking(self, state: Tournament, ticket: Ticket) -> RankingSummary:
        live = await self._commands.cache.get(state.id)
        ranked, _, rows = await self._read.rows(live, ticket.priority)
        return await self._workers.in_thread(ticket, RankingSummary, ranked, rows)

    async def _for_organiser(self, state: Tournament, ticket: Ticket) -> Directory:
        names = await self._personal_data.shown_names(state, True)
        return await self._workers.in_thread(ticket, Directory, state, names)

    async def _for_all(self, state: Tournament, ticket: Ticket) -> Directory:
        names = await self._personal_data.shown_names(state, False)
        return await self._workers.in_thread(ticket, Directory, state, names)


def _with_lines(page: Page[Item], line: Callable[[Item], Line]) -> Page[Line]:
    return Page(list(map(line, page.items)), page.start, page.size, page.total, page.whole)
