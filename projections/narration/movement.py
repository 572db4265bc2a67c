"""Steps, and what a Golem runs into."""

from projections.language import N_
from projections.narration.voice import Data, Teller, Voice, always

_MOVES = {"forward": N_("{name} steps forward."), "back": N_("{name} steps back.")}
_TURNS = {
    "left": N_("{name} turns left, to face {facing}."),
    "right": N_("{name} turns right, to face {facing}."),
}
_ATTEMPTS = {
    "forward": N_("{name} cannot step forward: {reason}."),
    "back": N_("{name} cannot step back: {reason}."),
}
_HINDRANCES = {
    "wall": N_("a wall is in the way"),
    "logic": N_("a Logic token is in the way"),
    "barrel": N_("the Barrel has nowhere to roll"),
    "contested": N_("{others} wants the same tile"),
    "head_on": N_("{others} is coming the other way"),
    "golem": N_("{others} is in the way"),
}
_CONTESTED_BY_SEVERAL = N_("{others} want the same tile")


def _golem_moved(voice: Voice, data: Data) -> str:
    if "swapped_with" in data:
        message = N_("{name} slips past, as {other} comes the other way.")
        return voice.say(message, data, other=voice.words.player(data["swapped_with"]))
    return voice.say(_MOVES[data["card"]], data)


def _chest_entered(voice: Voice, data: Data) -> str:
    if data.get("spent"):
        return voice.say(N_("{name} reaches the chest, which opens only once for each Golem."), data)
    return voice.say(N_("{name} reaches the chest."), data)


def _golem_turned(voice: Voice, data: Data) -> str:
    return voice.say(_TURNS[data["card"]], data, facing=voice.words.side(data["facing"]))


def _golem_blocked(voice: Voice, data: Data) -> str:
    several = data["reason"] == "contested" and len(data["others"]) > 1
    hindrance = _CONTESTED_BY_SEVERAL if several else _HINDRANCES[data["reason"]]
    reason = voice._(hindrance, others=voice.words.subject(data["others"]))
    return voice.say(_ATTEMPTS[data["card"]], data, reason=reason)


def _card_drawn(voice: Voice, data: Data) -> str:
    message = N_("{name} meets a Knight and draws {card}.")
    return voice.say(message, data, card=voice.words.card(data["card"]))


TELLERS: dict[str, Teller] = {
    "golem_moved": _golem_moved,
    "golem_turned": _golem_turned,
    "golem_blocked": _golem_blocked,
    "barrel_pushed": always(N_("{name} pushes a Barrel along.")),
    "chest_entered": _chest_entered,
    "card_drawn": _card_drawn,
}
