"""The game's creation, the shuffles, and laying out the dungeon."""

from projections.language import N_
from projections.narration.voice import Data, Teller, Voice, by_field

_SHUFFLES = {
    "terrain": N_("The terrain deck is shuffled."),
    "event": N_("The event deck is shuffled."),
    "luck": N_("The luck deck is shuffled."),
    "barrel": N_("The barrel deck is shuffled."),
}
_TOKENS_LAID = {
    "barrel": N_("{name} puts down a Barrel."),
    "logic": N_("{name} puts down a Logic token."),
}
_TOKENS_GIVEN = {
    "barrel": N_("A Barrel stands in the dungeon."),
    "logic": N_("A Logic token lies in the dungeon."),
}


def _game_created(voice: Voice, data: Data) -> str:
    names = voice.words.subject(range(1, len(voice.names) + 1))
    return voice._("{names} begin a game.", names=names)


def _tile_drawn(voice: Voice, data: Data) -> str:
    message = N_("{name} draws a terrain card: {tile}.")
    return voice.say(message, data, tile=voice.words.name("terrain", data["card"]))


def _tile_put_under(voice: Voice, data: Data) -> str:
    message = N_("The card fits nowhere, so {name} puts it under the deck.")
    return voice.say(message, data)


def _tile_laid(voice: Voice, data: Data) -> str:
    if data["seat"] is None:
        return voice._("A room of the given position is laid.")
    if data["chest"]:
        return voice.say(N_("{name} lays the room with the chest."), data)
    return voice.ngettext(
        "{name} lays a room with {n} exit.",
        "{name} lays a room with {n} exits.",
        len(data["exits"]),
        name=voice.words.player(data["seat"]),
    )


def _golem_placed(voice: Voice, data: Data) -> str:
    return voice.say(
        N_("{name} enters as the {golem}, facing {facing}."),
        data,
        golem=voice.words.name("golem", data["golem"]),
        facing=voice.words.side(data["facing"]),
    )


def _knight_placed(voice: Voice, data: Data) -> str:
    if data["seat"] is None:
        return voice._("A Knight stands in the dungeon.")
    return voice.say(N_("{name} puts a Knight in the dungeon."), data)


def _token_placed(voice: Voice, data: Data) -> str:
    if data.get("card") and data["seat"]:
        message = N_("{name} puts down a Barrel with {card} hidden inside.")
        return voice.say(message, data, card=voice.words.card(data["card"]))
    return voice.say((_TOKENS_LAID if data["seat"] else _TOKENS_GIVEN)[data["token"]], data)


TELLERS: dict[str, Teller] = {
    "game_created": _game_created,
    "deck_shuffled": by_field("deck", _SHUFFLES),
    "tile_drawn": _tile_drawn,
    "tile_put_under": _tile_put_under,
    "tile_laid": _tile_laid,
    "golem_placed": _golem_placed,
    "knight_placed": _knight_placed,
    "token_placed": _token_placed,
}
