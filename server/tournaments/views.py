"""A tournament's state in the schemas of the API."""

from collections.abc import Iterable
from typing import get_args

from msgspec.structs import asdict

from domain.refusal import Refusal
from domain.tournament.commands import Close, OrganiserCommand, StartRound
from domain.tournament.formats.play_off import named_rounds, stage_of
from domain.tournament.rounds import idle_players
from domain.tournament.schedule import Due, flagged_games, last_round, next_due, require_next_round
from domain.tournament.scoring import points_at, scale
from domain.tournament.state import Appeal, Player, Table, Tournament
from projections.language import LANGUAGES
from projections.result_text import why_texts
from projections.tournament.forecast import estimated_finish
from projections.tournament.results import Endings, table_result
from server.games.live_game import LiveGame
from server.runtime.background import now_ms
from server.tournaments import schemas
from server.tournaments.formats import format_view
from server.tournaments.timing import due_by


def tournament_view(
    state: Tournament,
    seq: int,
    rounds: list[schemas.RoundView],
    names: dict[int, str],
    texts: dict[str, str] | None,
    held_rulings: list[schemas.HeldRuling],
) -> schemas.TournamentView:
    """`texts` is None for a viewer who may not read messages and appeals."""
    return schemas.TournamentView(
        **asdict(basics(state, seq, held_rulings)),
        chosen_tables=state.chosen_tables,
        players=[player_view(state, player, names[player.number]) for player in state.players],
        rounds=rounds,
        idle_players=idle_players(state),
        flagged_games=flagged_games(state),
        messages=[] if texts is None else messages(state, texts),
        appeals=[] if texts is None else appeals(state.appeals, texts),
    )


def basics(state: Tournament, seq: int, held_rulings: list[schemas.HeldRuling]) -> schemas.TournamentBasics:
    now, refusal, due = now_ms(), _why_no_round(state), next_due(state)
    return schemas.TournamentBasics(
        id=state.id,
        seq=seq,
        now=now,
        phase=state.phase,
        seed=state.seed,
        settings=state.settings,
        format=format_view(state.format),
        regulations=state.version,
        ruleset=state.ruleset,
        commands=commands(state),
        resigns_on_cardboard=state.regulations.resigns_on_cardboard,
        frozen=state.frozen,
        points=scale(state),
        paused=state.paused,
        last_round=last_round(state),
        finish_after=state.finish_after,
        next_round=None if refusal else len(state.rounds) + 1,
        next_round_refusal=refusal,
        scheduled=state.scheduled,
        starts_at=due_at(state, due, StartRound),
        closes_at=due_at(state, due, Close),
        estimated_finish=estimated_finish(state, now),
        appeals_until=state.appeals_until,
        bracket_questions=list(state.format.questions(state)),
        held_rulings=held_rulings,
        why_texts={language: why_texts(language) for language in LANGUAGES},
        section=state.section,
        play_off=_play_off(state),
        bracket_start=state.bracket_start,
        stages=named_rounds(state),
    )


def _play_off(state: Tournament) -> schemas.PlayOffView | None:
    if (play_off := state.play_off) is None:
        return None
    return schemas.PlayOffView(
        play_off.seeds, play_off.third_place, format_view(state.before_play_off.format)
    )


def commands(state: Tournament, staff: str | None = None) -> list[str]:
    """The organiser's, or those of one kind of staff."""
    allowed = state.regulations.staff_commands.get(staff, ()) if staff else get_args(OrganiserCommand)
    kinds = filter(state.regulations.has_command, allowed)
    return [str(kind.__struct_config__.tag) for kind in kinds]


def _why_no_round(state: Tournament) -> str | None:
    try:
        require_next_round(state)
    except Refusal as refusal:
        return refusal.code
    return None


def due_at(state: Tournament, planned: Due | None, kind: type[StartRound | Close]) -> int | None:
    due = due_by(state, planned, now_ms())
    return due.at if due and isinstance(due.command, kind) else None


def player_view(state: Tournament, player: Player, name: str) -> schemas.PlayerView:
    return schemas.PlayerView(
        number=player.number,
        nickname=player.nickname,
        name=name,
        club=player.club,
        group=player.group,
        status=player.status,
        bot=player.bot,
        withdrawn_for_forfeits=player.withdrawn_for_forfeits,
        removed=state.regulations.is_removed(state, player),
    )


def rounds(state: Tournament, endings: Endings) -> list[schemas.RoundView]:
    return [
        schemas.RoundView(
            round.number,
            round.started,
            round.finished,
            [table_view(state, round.number, each, endings) for each in round.tables],
        )
        for round in state.rounds
    ]


def table_view(state: Tournament, round: int, table: Table, endings: Endings) -> schemas.TableView:
    return schemas.TableView(
        number=table.number,
        players=table.players,
        games=table.games,
        running_game=table.running_game,
        cardboard=table.cardboard,
        scoresheet=bool(table.scoresheet),
        shared_device=bool(table.sharing),
        stopped=table.stopped,
        result=_result(state, round, table, endings),
        stage=stage_of(state, round, table.number),
    )


def _result(state: Tournament, round: int, table: Table, endings: Endings) -> schemas.ResultView | None:
    if (result := table_result(state, round, table, endings)) is None:
        return None
    points = tuple(points_at(state, table, seat) for seat in range(1, len(table.players) + 1))
    advances = state.format.advances(state, round, table)
    return schemas.ResultView(
        result.places,
        points,
        result.absent,
        not result.places,
        result.source,
        advances,
        result.why,
        result.earlier,
    )


def messages(state: Tournament, texts: dict[str, str]) -> list[schemas.MessageView]:
    numbered = enumerate(state.messages, 1)
    return [schemas.MessageView(n, each.time, texts[each.note]) for n, each in numbered if each.note in texts]


def appeals(lodged: Iterable[Appeal], texts: dict[str, str]) -> list[schemas.AppealView]:
    return [
        schemas.AppealView(
            each.number,
            each.player,
            each.round,
            texts.get(each.note, ""),
            None if each.answer is None else texts.get(each.answer, ""),
        )
        for each in lodged
    ]


def seat_of(state: Tournament, player: int) -> schemas.Seat | None:
    for round, table in state.tables_of(player):
        if table.result is None:
            game = table.running_game
            players = state.games[game].players if game else table.players
            seat, stage = players.index(player) + 1, stage_of(state, round.number, table.number)
            return schemas.Seat(round.number, table.number, seat, game, players, stage)
    return None


def state_without_game(state: Tournament, round: int, table: Table) -> schemas.TableState:
    """Of a table on cardboard, or one whose game was set aside."""
    seats = [schemas.SeatState(player, True, None, 0) for player in table.players]
    since = state.rounds[round - 1].started
    return schemas.TableState(
        round, table.number, "damaged" if table.running_game else "cardboard", None, 0, since, None, seats, []
    )


def game_state(state: Tournament, game: LiveGame) -> schemas.TableState:
    """Only what a spectator may know (H1)."""
    clock, wanted = game.clock, state.games[game.id]
    assert clock, "every tournament game has a clock"
    asked = {question.seat: question.ask for question in game.view("spectator").waiting}
    seats = [
        schemas.SeatState(player, seat in clock.arrived, asked.get(seat), clock.idle_programs[seat - 1])
        for seat, player in enumerate(wanted.players, 1)
    ]
    return schemas.TableState(
        round=wanted.round,
        table=wanted.table,
        state="paused" if game.state.paused else "playing" if clock.started else "arriving",
        game=game.id,
        game_round=game.state.round,
        since=clock.set_at,
        deadline=None if game.state.paused else clock.deadline,
        seats=seats,
        holding_up=[seat.player for seat in seats if (seat.ask if clock.started else not seat.arrived)],
    )
