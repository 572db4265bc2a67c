"""What takes a look at every player or table. It is worked out once for each change, for all pages."""

from collections import defaultdict

from domain.tournament.rounds import idle_players
from domain.tournament.schedule import flagged_games, next_due
from domain.tournament.state import Round, Table, Tournament
from projections.tournament.forecast import round_length
from projections.tournament.standings import PODIUM, Row, club_standings
from server.tournaments import views
from server.tournaments.screen.schemas import RoundSummary


class EventSummary:
    def __init__(self, state: Tournament) -> None:
        self.basics = views.basics(state, 0, [])
        self.due = next_due(state)
        self.round_length = round_length(state)
        self.seated = [[table for table in round.tables if table.players] for round in state.rounds]
        self.rounds = list(map(_summary, state.rounds, self.seated))
        self.running = [table for tables in self.seated[-1:] for table in tables if table.running_game]
        self.expected = sum(each.status == "expected" for each in state.players)
        self.idle_players = idle_players(state)
        self.flagged_games = flagged_games(state)
        self.newcomers = [each for each in state.active() if state.rounds and _is_new(state, each)]
        self.open_appeals = sum(each.answer is None for each in state.appeals)


def _summary(round: Round, seated: list[Table]) -> RoundSummary:
    awaited = [table for table in seated if not table.result]
    return RoundSummary(
        number=round.number,
        started=round.started,
        finished=round.finished,
        seated=len(seated),
        contested=sum(len(table.players) > 1 for table in seated),
        awaited=len(awaited),
        running=sum(table.running_game is not None for table in awaited),
        slots=len(round.tables),
    )


def _is_new(state: Tournament, player: int) -> bool:
    return not any(player in round.seating or player in round.half_points for round in state.rounds)


class RankingSummary:
    def __init__(self, state: Tournament, by_player: dict[int, Row]) -> None:
        self.by_player = by_player
        self.rows = rows = list(by_player.values())
        self.started = any(row.points > 0 for row in rows)
        self.ranked = [row for row in rows if (row.place if self.started else row.status == "active")]
        self.clubs = club_standings(rows, state.settings.club_best)
        self.lacks_champion = bool(rows) and (rows[0].place or 0) > 1
        self.absent_finalists = any(row.absent_finalist for row in rows)
        self.missed_play_off = [row.player for row in rows if row.remark == "missed_play_off"]
        self.podium_ties = any(row.shared and row.place and row.place <= PODIUM for row in rows)
        self.winners: defaultdict[int, list[int]] = defaultdict(list)
        ties = defaultdict(list)
        for row in rows:
            if row.prize:
                self.winners[row.prize].append(row.player)
            if place := row.tied_for or (1 if row.absent_finalist else row.place if row.shared else None):
                ties[place, row.absent_finalist].append(row)
        # Each place that is shared, or was until the tie was broken, or is left by absent finalists.
        self.ties: list[tuple[int, list[Row]]] = [(place, tied) for (place, _), tied in ties.items()]
