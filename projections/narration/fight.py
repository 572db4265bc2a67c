"""Strikes, defence and damage."""

from projections.language import N_
from projections.narration.voice import Data, Teller, Voice, always

_STRIKES = {
    1: N_("{name} strikes"),
    2: N_("{name} strikes twice"),
    3: N_("{name} strikes three times"),
}
_DEFENCES = {
    1: N_("{name} defends."),
    2: N_("{name} defends twice."),
    3: N_("{name} defends three times."),
}


def _golem_struck(voice: Voice, data: Data) -> str:
    if data["ended_by"] == "golem":
        message = N_("{strikes} and hits a Golem.")
    elif data["path"]:
        message = N_("{strikes} to the {facing}.")
    else:
        message = N_("{strikes}, but the wall takes the blow.")
    strikes = voice.say(_STRIKES[data["times"]], data)
    return voice._(message, strikes=strikes, facing=voice.words.side(data["facing"]))


def _knight_stunned(voice: Voice, data: Data) -> str:
    if len(data["by"]) == 1:
        stunning = voice._("{name} stuns a Knight", name=voice.words.subject(data["by"]))
    else:
        stunning = voice._("{names} stun a Knight", names=voice.words.subject(data["by"]))
    if data["to_supply"]:
        return voice._("{stunning}, who returns to the supply.", stunning=stunning)
    return voice._("{stunning}, who leaves the game.", stunning=stunning)


def _barrel_broken(voice: Voice, data: Data) -> str:
    if not data["by"]:
        message = N_("The blast breaks a Barrel, and its card is {card}.")
    elif len(data["by"]) == 1:
        message = N_("{name} breaks a Barrel, and its card is {card}.")
    else:
        message = N_("{name} break a Barrel, and its card is {card}.")
    return voice._(message, name=voice.words.subject(data["by"]), card=voice.words.card(data["card"]))


def _logic_removed(voice: Voice, data: Data) -> str:
    if not data["by"]:
        return voice._("The blast sweeps a Logic token away.")
    if len(data["by"]) == 1:
        return voice._("{name} knocks a Logic token away.", name=voice.words.subject(data["by"]))
    return voice._("{names} knock a Logic token away.", names=voice.words.subject(data["by"]))


def _damage_summed(voice: Voice, data: Data) -> str:
    if data["repairs"] and not (data["before"] or data["hits"] or data["bombs"]):
        return voice.say(N_("{name} finds tools, but has nothing to repair."), data)
    terms = {
        "hits": N_("strikes +{n}"),
        "defended": N_("defence −{n}"),
        "bombs": N_("bombs +{n}"),
        "repairs": N_("tools −{n}"),
    }
    sums = [voice._(term, n=data[field]) for field, term in terms.items() if data[field]]
    outcome = _change_in_lives(voice, voice.words.player(data["seat"]), data["before"] - data["damage"])
    plain_hit = len(sums) == 1 and data["hits"] == data["damage"] - data["before"] > 0
    if plain_hit or not sums:
        return f"{outcome}."
    return voice._("{outcome} (damage: {sums}).", outcome=outcome, sums=", ".join(sums))


def _change_in_lives(voice: Voice, name: str, change: int) -> str:
    if change < 0:
        return voice.ngettext("{name} loses {n} life", "{name} loses {n} lives", -change, name=name)
    if change > 0:
        return voice.ngettext("{name} regains {n} life", "{name} regains {n} lives", change, name=name)
    return voice._("{name} loses no lives", name=name)


TELLERS: dict[str, Teller] = {
    "golem_struck": _golem_struck,
    "golem_defended": lambda voice, data: voice.say(_DEFENCES[data["times"]], data),
    "knight_stunned": _knight_stunned,
    "barrel_broken": _barrel_broken,
    "logic_removed": _logic_removed,
    "damage_summed": _damage_summed,
    "golem_fell": always(N_("{name} has no lives left and is out.")),
}
