"""Questions, and who answers them. What an answer does is told by its consequences."""

from projections.language import N_
from projections.narration.voice import Data, Teller, Voice, always, by_field

_QUESTIONS = {
    "tile": N_("{name} chooses where to lay the room."),
    "golem": N_("{name} chooses where the Golem starts."),
    "knight": N_("{name} chooses a place for a Knight."),
    "token": N_("{name} may put down a Barrel or a Logic token."),
    "program": N_("The players write their programs in secret."),
    "chest": N_("{name} opens the chest and may swap a card."),
    "market": N_("{name} may swap a card at the Market."),
    "thief": N_("{name} chooses whom the Thief will rob."),
}
_PASSES = {
    "token": N_("{name} puts nothing down."),
    "chest": N_("{name} takes nothing from the chest."),
    "market": N_("{name} swaps nothing at the Market."),
}
_RULES = {"default": "D3", "resign": "G4", "stop": "G5", "draw": "D1"}


def rule_of(data: Data) -> str:
    return "R2" if "command" not in data else _RULES.get(data["command"]["type"], "D2")


def _command_accepted(voice: Voice, data: Data) -> str:
    if "command" not in data:
        return voice.say(N_("A program arrives for {name}."), data)
    command = data["command"]
    if command["type"] == "draw":
        card = voice.words.drawn(command["deck"], command["card"])
        return voice._("The scoresheet names the next card drawn: {card}.", card=card)
    return voice.say(_command_message(command["type"], data["by"]), data)


def _command_message(command: str, giver: str) -> str:
    match command, giver:
        case "stop", "clock":
            return N_("The clock stops the game.")
        case "stop", _:
            return N_("An arbiter stops the game.")
        case "resign", "clock":
            return N_("{name} does not answer, and the clock counts that as resigning.")
        case "resign", "arbiter":
            return N_("An arbiter takes {name} out of the game.")
        case "resign", _:
            return N_("{name} asks to resign.")
        case "default", "clock":
            return N_("{name} runs out of time, so the game answers instead.")
        case "default", _:
            return N_("{name} takes the default answer.")
        case "program", _:
            return N_("A program arrives for {name}.")
    return N_("{name} answers.")


def _question_asked(voice: Voice, data: Data) -> str:
    return voice.say(_QUESTIONS[data["ask"]], data, name=voice.words.subject(data["seats"]))


TELLERS: dict[str, Teller] = {
    "command_accepted": _command_accepted,
    "question_asked": _question_asked,
    "question_lapsed": always(N_("{name} has nothing left to choose from.")),
    "passed": by_field("ask", _PASSES),
}
