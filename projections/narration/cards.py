"""Event cards and the chest, as they are settled."""

from projections.language import N_
from projections.narration.voice import Data, Teller, Voice, always, by_field

_NO_EFFECT = {
    "golem_out": N_("{name} is already out, so nothing happens."),
    "game_over": N_("The fight is over, so {name} is asked nothing."),
    "knight_gone": N_("The Knight that {name} met has gone, so nothing happens."),
    "no_supply": N_("{name} cannot place a Knight: the supply is empty."),
    "no_free_tile": N_("{name} cannot place a Knight: no tile is free."),
    "no_knights": N_("The Dragon finds no Knight to chase away."),
    "no_card_to_steal": N_("{name} sends the Thief, who finds no card to steal."),
    "no_swap": N_("{name} has no card left to swap."),
    "no_event_cards": N_("{name} meets a Knight, but no event card is left to draw."),
    "chest_spent": N_("{name} has had the chest already, and gets nothing."),
    "knight_too_far": N_("{name} strikes from too far away to stun the Knight."),
}


def _with_card(message: str) -> Teller:
    return lambda voice, data: voice.say(message, data, card=voice.words.card(data["card"]))


def _knight_repelled(voice: Voice, data: Data) -> str:
    if data.get("gone"):
        message = N_("The Knight attacks with {card}, but {name} drives him out of the game.")
    else:
        message = N_("The Knight attacks with {card}, but {name} drives him off.")
    return _with_card(message)(voice, data)


def _knights_scattered(voice: Voice, data: Data) -> str:
    return voice.ngettext(
        "The Dragon chases {n} Knight out of the dungeon.",
        "The Dragon chases {n} Knights out of the dungeon.",
        len(data["places"]),
    )


def _card_stolen(voice: Voice, data: Data) -> str:
    return voice.say(
        N_("{name} sends the Thief, and {victim} loses “{removed}” from line {line}."),
        data,
        victim=voice.words.player(data["victim"]),
        removed=voice.words.line(data["removed"]),
    )


def _card_swapped(voice: Voice, data: Data) -> str:
    if "new" not in data:
        return voice.say(N_("{name} secretly swaps a card in line {line}."), data)
    message = N_("{name} swaps {old} for {new} in line {line}.")
    return voice.say(message, data, old=voice.words.card(data["old"]), new=voice.words.card(data["new"]))


TELLERS: dict[str, Teller] = {
    "chest_opened": always(N_("{name} comes to settle the chest.")),
    "card_settled": _with_card(N_("{name} settles the card {card}.")),
    "nothing_happened": by_field("reason", _NO_EFFECT),
    "knight_attacked": _with_card(N_("The Knight attacks with {card}, and {name} loses a life.")),
    "knight_repelled": _knight_repelled,
    "knights_scattered": _knights_scattered,
    "greed_granted": always(N_("Greed lets {name} write one more line next round.")),
    "card_stolen": _card_stolen,
    "card_swapped": _card_swapped,
}
