"""The pages of the lists that anyone may see."""

import re
from collections.abc import Iterable
from typing import TypeVar

from domain.limits import BOARDS_ON_A_PAGE, PLAYERS_ON_A_PAGE, TABLES_ON_A_PAGE
from domain.tournament.state import Table, Tournament
from projections.tournament.standings import ClubRow, Row, among, club_standings
from server.tournaments.schemas import RevisionView
from server.tournaments.screen.directory import Directory
from server.tournaments.screen.paging import page_of
from server.tournaments.screen.schemas import Page, PodiumStep, Showing, StandingLine, StandingsPage
from server.tournaments.screen.summaries import EventSummary, RankingSummary

T = TypeVar("T")

MOST_ON_A_STEP = 4
_WORD_FOR_TABLE = re.compile(r"^(table|стол)\s*", re.IGNORECASE)


def as_it_is(item: T) -> T:
    return item


class Lists:
    """For one answer. It notes each player whom the answer will have to name."""

    def __init__(
        self, state: Tournament, summary: EventSummary, directory: Directory, showing: Showing
    ) -> None:
        self.state = state
        self.summary = summary
        self.directory = directory
        self.showing = showing
        self.found = directory.search(showing.find)
        self.names: dict[int, str] = {}

    def name(self, players: Iterable[int | None]) -> None:
        self.names |= {each: self.directory.told_apart[each] for each in players if each}

    def is_found(self, player: int) -> bool:
        return self.found is None or player in self.found

    def is_table_found(self, number: int, players: Iterable[int]) -> bool:
        typed = _WORD_FOR_TABLE.sub("", self.showing.find.strip())
        return str(number) == typed if typed.isdecimal() else any(map(self.is_found, players))

    def standings(self, ranking: RankingSummary, start: int, revisions: list[RevisionView]) -> StandingsPage:
        showing, settings = self.showing, self.state.settings
        rows = among(ranking.ranked if showing.ranked else ranking.rows, showing.group, showing.club)
        wanted = None if self.found is None else lambda row: self.is_found(row.player)
        return StandingsPage(
            final=self.state.phase == "closed",
            preset=settings.preset,
            revisions=revisions,
            tie_breaks=settings.tie_breaks,
            started=ranking.started,
            lacks_champion=ranking.lacks_champion,
            lines=page_of(rows, start, PLAYERS_ON_A_PAGE, self._line, wanted),
        )

    def _line(self, row: Row) -> StandingLine:
        if self.showing.crosstable or self.showing.ranked:
            self.name([row.player])
        if self.showing.crosstable:
            self.name(meeting.opponent for score in row.rounds for meeting in score.meetings)
        return StandingLine(
            player=row.player,
            name=self.directory.names[row.player],
            nickname=row.nickname,
            points=row.points,
            tie_breaks=tuple(figure.value for figure in row.tie_breaks),
            club=row.club,
            group=row.group,
            status=row.status,
            place=row.place,
            prize=row.prize,
            decided_by=row.decided_by,
            remark=row.remark,
            seed=row.seed,
            rounds=row.rounds if self.showing.crosstable else None,
        )

    def clubs(self, ranking: RankingSummary, start: int) -> Page[ClubRow]:
        group, best = self.showing.group, self.state.settings.club_best
        clubs = club_standings(among(ranking.rows, group, None), best) if group else ranking.clubs
        return page_of(clubs, start, PLAYERS_ON_A_PAGE, as_it_is)

    def podium(self, ranking: RankingSummary) -> list[PodiumStep]:
        steps = [
            PodiumStep(prize, each[:MOST_ON_A_STEP], len(each)) for prize, each in ranking.winners.items()
        ]
        self.name(player for step in steps for player in step.players)
        return steps

    def tables(self) -> dict[int, Page[Table]]:
        """By round."""
        rounds = self.summary.rounds
        starts = {
            each.number: 0 for each in rounds if self.showing.short_rounds and each.seated <= TABLES_ON_A_PAGE
        }
        asked = filter(None, self.showing.tables.strip().split(","))
        for round, _, start in (each.partition(":") for each in asked):
            if 1 <= (number := len(rounds) if round == "last" else int(round)) <= len(rounds):
                starts[number] = int(start)
        return {
            number: self._tables(self.summary.seated[number - 1], start) for number, start in starts.items()
        }

    def _tables(self, tables: list[Table], start: int) -> Page[Table]:
        def wanted(table: Table) -> bool:
            return not (unfinished and table.result) and self.is_table_found(table.number, table.players)

        unfinished = self.showing.unfinished and len(tables) > TABLES_ON_A_PAGE
        sifted = unfinished or self.found is not None
        return page_of(tables, start, TABLES_ON_A_PAGE, self._named, wanted if sifted else None)

    def boards(self, start: int) -> Page[Table]:
        return page_of(self.summary.running, start, BOARDS_ON_A_PAGE, self._named)

    def _named(self, table: Table) -> Table:
        self.name(table.players)
        return table
