"""Plays a sheet by the rules."""

from msgspec.structs import replace

from domain import commands as c
from domain.cards import kind_of
from domain.refusal import Refusal
from domain.rules.questions import legal_answers
from domain.rules.tiles import drawn_card
from domain.scenario_check import TERRAIN_CARDS
from replays.recording import Recording
from replays.scoresheet.advice import advise
from replays.scoresheet.decoding import sheet_text
from replays.scoresheet.draws import SheetDraws, never_drawn, shows
from replays.scoresheet.errors import IllegalSheet, SheetError, Source, UnreadableSheet
from replays.scoresheet.lacking import what_is_lacking
from replays.scoresheet.opening import opening_of, past_the_last_round
from replays.scoresheet.parser import language_of_sheet, parse
from replays.scoresheet.phrase import _, joined
from replays.scoresheet.rounds import NO_CARD
from replays.scoresheet.sheet import DrawnCard, Move, Sheet, TerrainCard, Thinking
from replays.scoresheet.words import face_word

# The questions that each kind of move answers, and the rule that says when it may be made.
_ANSWERS: dict[type, tuple[tuple[c.Ask, ...], str]] = {
    TerrainCard: (("tile",), "S1"),
    c.PlaceGolem: (("golem",), "S5"),
    c.PlaceKnight: (("knight",), "S6"),
    c.PlaceToken: (("token",), "S7"),
    c.HandIn: (("program",), "R2"),
    c.Default: (("program",), "R2"),
    c.Swap: (("chest", "market"), "E6"),
    c.Steal: (("thief",), "E5"),
    c.Pass: (("token", "chest", "market"), "D2"),
    Thinking: (("token", "chest", "market"), "D2"),
}
_MAY_PASS = _ANSWERS[c.Pass][0]


def read_scoresheet(content: bytes | str, ruleset: str | None = None) -> Recording:
    """The game as far as the sheet goes. Raises a SheetError, also if it is not of the given `ruleset`."""
    text = sheet_text(content)
    try:
        sheet = parse(text)
        if ruleset not in (None, sheet.ruleset.name):
            raise IllegalSheet(
                sheet.last_player,
                _(
                    "The sheet is for the ruleset {found}, but this table plays {due}.",
                    found=sheet.ruleset.name,
                    due=ruleset,
                ),
                _("Write “Ruleset: {due}” at the top of the sheet.", due=ruleset),
            )
        return _Replay(sheet).to_the_end()
    except SheetError as error:
        error.language = language_of_sheet(text)
        raise


class _Replay:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        created, box = opening_of(sheet)
        self.draws = SheetDraws(sheet, box)
        self.thinking_at_turn: int | None = None
        try:
            self.game = Recording(created, self.draws)
        except SheetError:
            raise
        except Refusal:
            raise self.draws.exhausted() from None

    def to_the_end(self) -> Recording:
        for move in self.sheet.moves:
            self._pass_in_silence(move)
            self._make(move)
        self._pass_in_silence(None)
        self._check_nothing_is_left()
        self._check_places()
        return self.game

    def _pass_in_silence(self, move: Move | None) -> None:
        """Nobody writes down that they did nothing, so an offer that the next move ignores was declined."""
        while (state := self.game.state).waiting and state.ask in _MAY_PASS:
            if state.turn == self.thinking_at_turn or (move and self._answers(move)):
                return
            self._give(self.sheet.last_player, state.waiting[0], c.Pass())

    def _answers(self, move: Move) -> bool:
        state = self.game.state
        asks, _rule = _ANSWERS.get(type(move.command), ((), ""))
        is_asked = bool(state.waiting) and move.seat in (None, *state.waiting)
        return is_asked and state.ask in asks and move.round == state.round

    def _make(self, move: Move) -> None:
        state, command = self.game.state, move.command
        if state.over:
            raise self._after_the_end(move.source)
        if move.seat and state.player(move.seat).out:
            raise IllegalSheet(
                move.source,
                _("Player {seat} is out of the game by now.", seat=move.seat),
                _("Delete the line, or check the rounds before it."),
                "G4" if move.seat in state.resigned else "F7",
            )
        if isinstance(command, c.Resign | c.Stop):
            self._leave(move, command)
        elif not self._answers(move):
            raise self._out_of_turn(move)
        elif isinstance(command, Thinking):
            self.thinking_at_turn = state.turn
        else:
            seat = move.seat or state.waiting[0]
            self._give(move.source, seat, self._completed(move.source, seat, command))

    def _leave(self, move: Move, command: c.Resign | c.Stop) -> None:
        state, missing = self.game.state, self.game.missing_draw
        ends_game = isinstance(command, c.Stop) or len(state.standing()) == 2
        if missing == "luck" and not ends_game:
            raise IllegalSheet(
                move.source,
                _("The others play on, so this resignation belongs to round {round}.", round=state.round + 1),
                _("Write it under that round's first line, before the programs."),
                "G4",
            )
        if move.round > state.round or missing in ("event", "barrel") or (missing and not ends_game):
            raise self._lacking(move.source)
        self._give(move.source, move.seat, command)

    def _completed(self, source: Source, seat: int, command: c.Command | TerrainCard) -> c.Command:
        if isinstance(command, TerrainCard):
            return self._laying(command)
        if isinstance(command, c.Swap | c.Steal) and command.card == NO_CARD:
            return replace(command, card=self._only_card(source, seat, command))
        return command

    def _laying(self, card: TerrainCard) -> c.LayTile:
        held = drawn_card(self.game.state)
        if not shows(held, card.face):
            raise IllegalSheet(
                card.source,
                _("The card drawn before it, {face}, can be laid, so it must be.", face=face_word(held)),
                _("Give that card its place in a “Tile” line."),
                "S4",
            )
        assert card.at is not None and self.game.state.drawn_tile is not None
        self.draws.lay(card, kind_of(self.game.state.drawn_tile))
        return c.LayTile(card.at, turned=held != card.face)

    def _only_card(self, source: Source, seat: int, command: c.Swap | c.Steal) -> int:
        cards = {
            answer.card
            for answer in legal_answers(self.game.state, seat)
            if isinstance(answer, c.Swap | c.Steal)
            and answer.line == command.line
            and getattr(answer, "victim", None) == getattr(command, "victim", None)
        }
        if len(cards) > 1:
            raise UnreadableSheet(
                source,
                _("Line {line} of the program has more than one card.", line=command.line),
                _("Say which, as in “line {line} card 2”. A Bonus is card 1.", line=command.line),
                _ANSWERS[type(command)][1],
            )
        return min(cards, default=1)

    def _give(self, source: Source, seat: int | None, command: c.Command) -> None:
        state, latest = self.game.state, self.draws.latest
        try:
            events = self.game.give(seat, command, "arbiter" if seat is None else "seat")
        except SheetError:
            raise
        except Refusal as refusal:
            # A move is judged before anything is drawn, so a refusal after a draw is the card's.
            if self.draws.latest is not latest:
                raise self.draws.exhausted() from None
            raise IllegalSheet(
                source, *advise(state, seat or 0, command, refusal.rule), refusal.rule
            ) from None
        self.draws.check_who_drew(events)

    def _out_of_turn(self, move: Move) -> IllegalSheet:
        state = self.game.state
        too_late = move.round < state.round or self.game.missing_draw == "luck"
        if isinstance(move.command, c.HandIn | c.Default) and move.seat and move.round <= state.round:
            if too_late and move.round == 0:
                fix = _("Put a line such as “Round 1: loop2” above the programs.")
                return IllegalSheet(move.source, _("No round has begun yet."), fix, "R1")
            if too_late or state.player(move.seat).program is not None:
                cause = _("Player {seat} has a program in this round already.", seat=move.seat)
                return IllegalSheet(move.source, cause, _("Is the next “Round” line missing?"), "R2")
        if not too_late and not (isinstance(move.command, TerrainCard) and len(state.tiles) == TERRAIN_CARDS):
            return self._lacking(move.source)
        rule = (
            "E2"
            if isinstance(move.command, c.PlaceKnight) and move.round
            else _ANSWERS[type(move.command)][1]
        )
        return IllegalSheet(
            move.source,
            _("By the rules nobody gets to do this here."),
            _("Check the player's number and the lines before it, or delete the line."),
            rule,
        )

    def _lacking(self, source: Source) -> IllegalSheet:
        if self.game.missing_draw in ("event", "barrel") and self.draws.heading:
            source = self.draws.heading.source
        return IllegalSheet(source, *what_is_lacking(self.game))

    def _after_the_end(self, source: Source) -> IllegalSheet:
        state = self.game.state
        if state.round == state.options.rounds and self.draws.luck:
            return past_the_last_round(self.draws.luck[0].source, state.round)
        return IllegalSheet(
            source,
            _("The game has ended by now, in round {round}.", round=state.round),
            _("Delete the rest, or check the rounds before it."),
            "G1",
        )

    def _check_nothing_is_left(self) -> None:
        draws, state = self.draws, self.game.state
        left: list[TerrainCard | DrawnCard] = [*draws.terrain, *draws.cards, *draws.luck]
        if not left:
            return
        first = min(left, key=lambda entry: entry.source)
        if not state.over:
            raise self._lacking(first.source)
        if draws.cards and first is draws.cards[0]:
            raise never_drawn(draws.cards[0])
        raise self._after_the_end(first.source)

    def _check_places(self) -> None:
        written, due = self.sheet.places, self.game.state.places
        if written and due is None:
            raise self._lacking(written.source)
        if written and due and written.value != due:
            raise IllegalSheet(
                written.source,
                _("By the rules the places are {places}.", places=joined(due)),
                _("Write each player's place, from player 1 on. If those were the places, check the rounds."),
                "G2",
            )
