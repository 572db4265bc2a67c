"""The game's creation, and the laying of tiles and pieces."""

from msgspec import UNSET

from domain import events as e
from domain.box import FIRST_RULESET
from domain.dungeon import through_passage
from domain.geometry import DIRECTIONS, written
from domain.scenario import READINGS
from projections.explain.chance import why_this_card
from projections.explain.commands import answered
from projections.explain.draft import Draft
from projections.explain.knights import whereabouts
from projections.explain.readings import other_reading
from projections.language import N_

_ORIGINS: dict[e.Origin, str] = {
    "server": N_("It was played on a server."),
    "local": N_("It was played from a scenario, with no server."),
    "cardboard": N_("It was played on cardboard and written down afterwards."),
    "whatif": N_("It is a what-if: nobody played it."),
}
_ARRANGED = {
    "seed": N_("Its creator chose the seed, and so could know every card."),
    "decks": N_("Its creator stacked a deck."),
    "position": N_("It starts from a given position."),
    "box": N_("It uses a club's own cards or numbers."),
}


def game_created(why: Draft, event: e.GameCreated) -> str:
    _, state = why.translate, why.after
    why.cite("C1")
    why.fact(_(_ORIGINS[event.origin]))
    why.fact(_("Rounds to play: {rounds}.", rounds=state.options.rounds), "G1")
    if event.ruleset != FIRST_RULESET:
        why.fact(_("It is played by the ruleset “{ruleset}”.", ruleset=event.ruleset))
    for option in READINGS:
        other_reading(why, option)
    for part in state.arranged:
        why.fact(_(_ARRANGED[part]))
    if event.seed_hash is not UNSET:
        why.fact(_("All its luck follows from one seed, whose hash is {hash}.", hash=event.seed_hash), "D1")
    if why.story.seed is not None:
        why.fact(_("The seed is “{seed}”.", seed=why.story.seed))
    return _("The game was created for {names}.", names=why.words.players(p.seat for p in state.players))


def tile_drawn(why: Draft, event: e.TileDrawn) -> str:
    _, words = why.translate, why.words
    why.fact(_("Its exits are: {exits}.", exits=words.exits(event.exits)), "C2", "house")
    why_this_card(why, "terrain", why.seq)
    return _(
        "{name} drew a terrain card: {card}.",
        name=words.player(event.seat),
        card=words.name("terrain", event.card),
    )


def tile_put_under(why: Draft, event: e.TilePutUnder) -> str:
    _ = why.translate
    why.fact(_("It had no place with a passage that would leave room for all the other cards."), "S4")
    return _("A terrain card went under the deck: {card}.", card=why.words.name("terrain", event.card))


def tile_laid(why: Draft, event: e.TileLaid) -> str:
    _ = why.translate
    answered(why, event.seat)
    if event.turned:
        why.fact(_("The card lies turned by 180°."), "S2", "base")
    joined = [place for side in DIRECTIONS if (place := through_passage(why.after.tiles, event.at, side))]
    if event.rule == "S3":
        why.fact(_("It has a passage to {places}.", places=why.words.places(joined)), "S3")
    return _(
        "A tile was laid at {at}, with exits: {exits}.",
        at=written(event.at),
        exits=why.words.exits(event.exits),
    )


def golem_placed(why: Draft, event: e.GolemPlaced) -> str:
    _, words = why.translate, why.words
    answered(why, event.seat)
    return _(
        "{name}'s Golem ({golem}) was put at {at}, facing {side}.",
        name=words.player(event.seat),
        golem=words.name("golem", event.golem),
        at=written(event.at),
        side=words.side(event.facing),
    )


def knight_placed(why: Draft, event: e.KnightPlaced) -> str:
    _ = why.translate
    if event.rule == "E2":
        seq = why.story.latest(e.CardSettled, why.seq)[0]
        why.fact(_("A Knight card was settled, and the supply had a Knight."), "E2", seq=seq)
    elif event.seat:
        other_reading(why, "knights_at_start")
    answered(why, event.seat)
    if event.rule == "E2":
        whereabouts(why)
    return _("A Knight was put at {at}.", at=written(event.at))


def token_placed(why: Draft, event: e.TokenPlaced) -> str:
    _ = why.translate
    answered(why, event.seat)
    if event.token == "logic":
        return _("A Logic token was laid at {at}.", at=written(event.at))
    if card := why.story.seen(why.seq).get("card"):
        why.fact(_("It took the top barrel card, unseen: {card}.", card=why.words.card(card)), "S7", "house")
        why_this_card(why, "barrel", why.seq)
    else:
        why.fact(_("Its card lies face down."), "H1")
    return _("A Barrel was laid at {at}.", at=written(event.at))
