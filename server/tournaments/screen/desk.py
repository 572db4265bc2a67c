"""The part of a screen that only the organiser and the staff see."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import islice

from msgspec.structs import asdict

from domain.limits import PLAYERS_ON_A_PAGE, TABLES_ON_A_PAGE, TIES_ON_A_PAGE
from domain.tournament.absences import unseen_winner
from domain.tournament.formats.play_off import stage_of
from domain.tournament.pairing import Proposal
from domain.tournament.state import Appeal, Round, Table
from projections.tournament.scores import scores_of
from projections.tournament.standings import Row
from server.store.base import GAME_STREAMS
from server.tournaments import views
from server.tournaments.screen import schemas
from server.tournaments.screen.lists import Lists, as_it_is
from server.tournaments.screen.paging import page_of
from server.tournaments.screen.schemas import Page
from server.tournaments.screen.summaries import RankingSummary

MOST_TABLES_NAMED = 5
MOST_MISSING_NAMED = 8
MOST_NEWCOMERS = 3


class DeskLists:
    def __init__(self, lists: Lists) -> None:
        self._lists = lists
        self._state = lists.state

    def arrivals(self, signed_in: set[int] | None) -> schemas.Arrivals | None:
        if signed_in is None or self._state.rounds or self._state.settings.cardboard:
            return None
        awaited = [each.number for each in self._state.players if each.status == "active" and not each.bot]
        missing = [each for each in awaited if each not in signed_in]
        named = missing if len(missing) <= MOST_MISSING_NAMED and missing != awaited else []
        self._lists.name(named)
        return schemas.Arrivals(len(awaited), len(missing), named) if awaited else None

    def awaited_tables(self) -> list[schemas.TablePlace]:
        return self._first_of(self._state.open_tables())

    def damaged_tables(self, damaged: Collection[str]) -> list[schemas.TablePlace]:
        tables = self._state.open_tables() if damaged else ()
        return self._first_of(each for each in tables if f"{GAME_STREAMS}{each[1].running_game}" in damaged)

    def _first_of(self, tables: Iterable[tuple[Round, Table]]) -> list[schemas.TablePlace]:
        first = islice(tables, MOST_TABLES_NAMED)
        places = [_place(round.number, table, table.running_game) for round, table in first]
        self._lists.name(player for place in places for player in place.players)
        return places

    def idle_players(self) -> list[int]:
        self._lists.name(pair := self._lists.summary.idle_players[:2])
        return pair

    def newcomers(self) -> list[schemas.PlayerLine]:
        return list(map(self._player, self._lists.summary.newcomers[:MOST_NEWCOMERS]))

    def missed_play_off(self, ranking: RankingSummary | None) -> list[int]:
        self._lists.name(players := ranking.missed_play_off[:MOST_MISSING_NAMED] if ranking else [])
        return players

    def seeds_away(self) -> list[int]:
        state = self._state
        seeds = state.play_off.seeds if state.play_off and len(state.rounds) == state.play_off.after else ()
        return [each for each in seeds if state.player(each).status != "active"]

    def flagged(self) -> list[schemas.TablePlace]:
        games = [self._state.games[id] for id in self._lists.summary.flagged_games[:TABLES_ON_A_PAGE]]
        return [_place(each.round, self._state.table(each.round, each.table), each.id) for each in games]

    def players(self, numbers: list[int], start: int | None) -> Page[schemas.PlayerLine] | None:
        def wanted(number: int) -> bool:
            # The directory may be of a later moment.
            return number <= len(self._state.players) and self._lists.is_found(number)

        return None if start is None else page_of(numbers, start, PLAYERS_ON_A_PAGE, self._player, wanted)

    def _player(self, number: int) -> schemas.PlayerLine:
        state = self._state
        self._lists.name([number])
        tables = list(state.tables_of(number))
        open_tables = (
            _place(round.number, each, each.running_game) for round, each in tables if not each.result
        )
        latest = state.rounds[-1].table_of(number) if state.rounds else None
        return schemas.PlayerLine(
            **asdict(views.player_view(state, state.player(number), self._lists.directory.names[number])),
            has_had_seat=bool(tables),
            open_table=next(open_tables, None),
            won_unseen_at=latest.number if latest and unseen_winner(state, latest) == number else None,
            missed=[
                schemas.MissedRound(each.round, each.points)
                for each in scores_of(state, number)
                if not each.table
            ],
        )

    def preview(
        self, proposal: Proposal, ranking: RankingSummary, start: int | None
    ) -> schemas.PairingPreview:
        tables = None if start is None else self._proposed(proposal, ranking, start)
        return schemas.PairingPreview(proposal.round, proposal.by_hand, any(proposal.repeats), tables)

    def _proposed(
        self, proposal: Proposal, ranking: RankingSummary, start: int
    ) -> Page[schemas.ProposedTable]:
        chosen, flaws = set(self._state.chosen_tables), defaultdict(list)
        for flaw in proposal.flaws:
            flaws[flaw.players[0]].append(flaw.kind)

        def line(table: tuple[int, tuple[int, ...]]) -> schemas.ProposedTable:
            number, players = table
            self._lists.name(players)
            points = [row.points if (row := ranking.by_player.get(each)) else 0.0 for each in players]
            kinds = dict.fromkeys(kind for each in players for kind in flaws[each])
            stage = stage_of(self._state, proposal.round, number)
            return schemas.ProposedTable(number, players, points, list(kinds), players in chosen, stage)

        seated = [(number, players) for number, players in enumerate(proposal.tables, 1) if players]
        return page_of(
            seated, start, TABLES_ON_A_PAGE, line, lambda table: self._lists.is_table_found(*table)
        )

    def ties(self, ranking: RankingSummary, start: int) -> Page[schemas.Tie]:
        def line(tie: tuple[int, list[Row]]) -> schemas.Tie:
            place, rows = tie
            self._lists.name(players := [row.player for row in rows[:PLAYERS_ON_A_PAGE]])
            first = rows[0]
            is_level = first.shared or not first.absent_finalist
            return schemas.Tie(place, first.decided_by, players, len(rows), first.absent_finalist, is_level)

        return page_of(ranking.ties, start, TIES_ON_A_PAGE, line)

    def appeals(self, start: int) -> Page[Appeal]:
        """The newest first."""
        newest = self._state.appeals[::-1]
        return page_of(
            newest, start, TABLES_ON_A_PAGE, as_it_is, lambda each: self._lists.is_found(each.player)
        )

    def appeal_line(self, appeal: Appeal, texts: dict[str, str]) -> schemas.AppealLine:
        self._lists.name([appeal.player])
        tables = (
            each for round, each in self._state.tables_of(appeal.player) if round.number == appeal.round
        )
        game = next((table.games[-1] for table in tables if table.games), None)
        return schemas.AppealLine(**asdict(views.appeals([appeal], texts)[0]), game=game)


def _place(round: int, table: Table, game: str | None) -> schemas.TablePlace:
    return schemas.TablePlace(round, table.number, table.players, game, table.cardboard)
