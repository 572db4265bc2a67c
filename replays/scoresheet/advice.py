"""A move that the rules refused, put into the sheet's words with its likely fix."""

from collections import Counter

from domain import commands as c
from domain.cards import ACTION_CARDS, ACTIONS_AFTER_BONUS
from domain.geometry import half_turned
from domain.rules.programs import program_lengths
from domain.rules.questions import legal_answers
from domain.rules.tiles import drawn_card
from domain.state import State
from replays.scoresheet.opening import no_tile_at, places_list
from replays.scoresheet.phrase import Phrase, _, joined
from replays.scoresheet.words import card_word, exits_word, place_word, program_words

Advice = tuple[Phrase, Phrase]


def advise(state: State, seat: int, command: c.Command, rule: str | None) -> Advice:
    match command:
        case c.LayTile():
            return _tile(state, seat, command, rule)
        case c.PlaceGolem() | c.PlaceKnight() | c.PlaceToken():
            return _piece(state, seat, command, rule)
        case c.HandIn():
            return _program(state, seat, command, rule)
        case c.Swap():
            return _swap(state, seat, command)
        case c.Steal():
            return _steal(state, seat, command)
    return _("The rules do not allow this here."), _("Check the line against the rule.")


def _tile(state: State, seat: int, command: c.LayTile, rule: str | None) -> Advice:
    if rule == "S1":
        return _("The first tile lies at 0,0."), _("Count from it: x grows to the east, and y to the south.")
    if command.at in state.tiles:
        cause = _("A tile already lies at {at}.", at=place_word(command.at))
    elif rule == "S3":
        cause = _("At {at} the card has no passage to a tile laid before it.", at=place_word(command.at))
    else:
        cause = _("With the card at {at}, the rest could not all be laid.", at=place_word(command.at))
    exits = drawn_card(state).exits
    ways = [
        joined([place_word(way.at), exits_word(half_turned(exits) if way.turned else exits)])
        for way in legal_answers(state, seat)
        if isinstance(way, c.LayTile)
    ]
    return cause, _(
        "Write the tiles in the order laid. This one can lie so: {ways}.", ways=joined(ways, "; ")
    )


def _piece(
    state: State, seat: int, command: c.PlaceGolem | c.PlaceKnight | c.PlaceToken, rule: str | None
) -> Advice:
    if rule == "C8":
        return _("The box has no more tokens of this kind."), _("Lay the other kind, or pass.")
    free = [answer.at for answer in legal_answers(state, seat) if isinstance(answer, type(command))]
    taken = _("The tile at {at} is not free.", at=place_word(command.at))
    cause = taken if command.at in state.tiles else no_tile_at(command.at)
    return cause, _("Free tiles: {places}.", places=places_list(free))


def _program(state: State, seat: int, command: c.HandIn, rule: str | None) -> Advice:
    cards = Counter(card for line in command.lines for card in line)
    if rule == "R2":
        lengths = joined(program_lengths(state, state.player(seat)), "–")
        return (
            _(
                "Lines in this program: {count}. This Golem needs: {lengths}.",
                count=len(command.lines),
                lengths=lengths,
            ),
            _(
                "It was read as “{program}”. Look for a card too few or too many.",
                program=program_words(command.lines),
            ),
        )
    if rule == "C6":
        card = next(card for card, held in ACTION_CARDS.items() if cards[card] > held)
        cause = _("The program uses “{card}” more often than a player has that card.", card=card_word(card))
        return cause, _("Copies in a hand: {held}. Replace the others.", held=ACTION_CARDS[card])
    if rule == "R3":
        return (
            _("A line is one Action card, or the Bonus with its own cards."),
            _(
                "After a Loop write one card; after a Condition or a Subroutine, two. "
                "Put / between all lines or none."
            ),
        )
    if wrong := next((card for card in cards if card in ACTIONS_AFTER_BONUS and card != state.bonus), None):
        luck = card_word(state.bonus or "none")
        cause = _(
            "The program uses “{card}”, but this round's Bonus is “{luck}”.", card=card_word(wrong), luck=luck
        )
        return cause, _("Correct the program, or the round's first line.")
    return _("The program uses the Bonus more than once."), _("Keep it in one line only.")


def _swap(state: State, seat: int, command: c.Swap) -> Advice:
    swaps = [swap for swap in legal_answers(state, seat) if isinstance(swap, c.Swap)]
    in_hand = [swap.replacement for swap in swaps if (swap.line, swap.card) == (command.line, command.card)]
    if in_hand:
        cause = _("“{card}” is not in the hand, or lies there already.", card=card_word(command.replacement))
        return cause, _("It can be swapped for: {cards}.", cards=joined(map(card_word, in_hand), ", "))
    return _no_such_card(state, command.line), _cards_within_reach(swaps)


def _steal(state: State, seat: int, command: c.Steal) -> Advice:
    steals = [steal for steal in legal_answers(state, seat) if isinstance(steal, c.Steal)]
    if same_victim := [steal for steal in steals if steal.victim == command.victim]:
        return _no_such_card(state, command.line), _cards_within_reach(same_victim)
    victims = joined(dict.fromkeys(steal.victim for steal in steals), ", ")
    if state.player(command.victim) not in state.standing():
        cause = _("Player {seat} is out of the game by then.", seat=command.victim)
    else:
        cause = _("The Thief can take nothing from player {seat}.", seat=command.victim)
    return cause, _("Players who can be robbed: {seats}.", seats=victims)


def _no_such_card(state: State, line: int) -> Phrase:
    if 1 <= line <= state.line:
        return _("Line {line} of the program has already run.", line=line)
    return _("Line {line} of the program has no such card to take.", line=line)


def _cards_within_reach(answers: list[c.Swap] | list[c.Steal]) -> Phrase:
    places = dict.fromkeys((answer.line, answer.card) for answer in answers)
    cards = [_("line {line} card {card}", line=line, card=card) for line, card in places]
    return _("Choose from: {cards}.", cards=joined(cards, "; "))
