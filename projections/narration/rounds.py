"""Rounds, programs, lines, and the end of the game."""

from collections.abc import Sequence

from projections.language import N_
from projections.narration.voice import Data, Teller, Voice, always

_OBSTACLES = {
    "wall": N_("{name} sees a wall ahead, so the Condition picks {card}."),
    "golem": N_("{name} sees a Golem ahead, so the Condition picks {card}."),
    "barrel": N_("{name} sees a Barrel ahead, so the Condition picks {card}."),
    "logic": N_("{name} sees a Logic token ahead, so the Condition picks {card}."),
    "knight": N_("{name} sees a Knight ahead, so the Condition picks {card}."),
    None: N_("{name} sees a clear way ahead, so the Condition picks {card}."),
}
_ENDINGS = {
    "last_standing": N_("Only one Golem is left standing."),
    "none_standing": N_("No Golem is left standing."),
    "last_round": N_("The last round has been played."),
    "resignation": N_("Only one player is left in the game."),
    "stopped": N_("The game is stopped as it stands."),
}


def result(voice: Voice, places: Sequence[int]) -> str:
    return voice.words.result(places)


def _round_started(voice: Voice, data: Data) -> str:
    if data["bonus"] is None:
        return voice.say(N_("Round {round} begins, with no Bonus."), data)
    message = N_("Round {round} begins, with the Bonus {bonus}.")
    return voice.say(message, data, bonus=voice.words.card(data["bonus"]))


def _program_handed_in(voice: Voice, data: Data) -> str:
    if "lines" not in data:
        return voice.say(N_("{name} hands in a program."), data)
    if not data["lines"]:
        return voice.say(N_("{name} has no program, and idles this round."), data)
    program = ", ".join(map(voice.words.line, data["lines"]))
    return voice.say(N_("{name} hands in a program: {program}."), data, program=program)


def _line_started(voice: Voice, data: Data) -> str:
    turned_up = [
        f"{voice.words.player(seat)} — {voice.words.line(cards)}"
        for seat, cards in enumerate(data["cards"], start=1)
        if cards
    ]
    return voice.say(N_("Line {line}: {cards}."), data, cards="; ".join(turned_up))


def _condition_decided(voice: Voice, data: Data) -> str:
    return voice.say(_OBSTACLES[data["obstacle"]], data, card=voice.words.card(data["card"]))


def _game_ended(voice: Voice, data: Data) -> str:
    return f"{voice._(_ENDINGS[data['reason']])} {result(voice, data['places'])}"


TELLERS: dict[str, Teller] = {
    "round_started": _round_started,
    "program_handed_in": _program_handed_in,
    "programs_laid": always(N_("All the programs lie on the table, face down.")),
    "line_started": _line_started,
    "condition_decided": _condition_decided,
    "round_ended": always(N_("Round {round} is over, and the cards return to the hands.")),
    "player_resigned": always(N_("{name} resigns.")),
    "game_ended": _game_ended,
}
