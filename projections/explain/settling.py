"""Event cards and the chest, when their turn comes."""

from domain import events as e
from domain.geometry import written
from projections.explain.draft import Draft
from projections.explain.fight import knight_too_far
from projections.explain.knights import whereabouts
from projections.explain.readings import other_figure, other_reading
from projections.explain.steps import chest_spent
from projections.language import N_
from projections.rulebook import Source

_NO_EFFECT: dict[e.NoEffectReason, tuple[str, Source]] = {
    "golem_out": (N_("the Golem was already out"), "house"),
    "game_over": (N_("fewer than two Golems were standing, so nobody is asked anything"), "house"),
    "knight_gone": (N_("the Knight that was met had already left the field"), "house"),
    "no_supply": (N_("no Knight was left in the supply"), "house"),
    "no_free_tile": (N_("every tile held a Golem, a Barrel or a Knight"), "house"),
    "no_knights": (N_("no Knight was on the field"), "printed"),
    "no_card_to_steal": (N_("no opponent had a card left to run"), "house"),
    "no_swap": (N_("no card left to run could be swapped"), "house"),
    "no_event_cards": (N_("the event deck and its discards were both empty"), "house"),
    "chest_spent": (N_("the Golem had spent it already"), "house"),
    "knight_too_far": (N_("he stood beyond the strike's first tile"), "house"),
}


def card_settled(why: Draft, event: e.CardSettled) -> str:
    _ = why.translate
    what_was_due(why)
    return _(
        "{name}'s card {card} was settled.",
        name=why.words.player(event.seat),
        card=why.words.card(event.card),
    )


def chest_opened(why: Draft, event: e.ChestOpened) -> str:
    _ = why.translate
    what_was_due(why)
    return _("{name} opened the chest.", name=why.words.player(event.seat))


def nothing_happened(why: Draft, event: e.NothingHappened) -> str:
    _, name = why.translate, why.words.player(event.seat)
    reason, source = _NO_EFFECT[event.reason]
    if event.reason == "no_event_cards":
        why.fact(_("The Golem entered a Knight's tile."), "M8")
        why.cite(event.rule, source)
        return _("{name} drew no card: {reason}.", name=name, reason=_(reason))
    if event.reason == "knight_too_far":
        knight_too_far(why, event.seat)
        return _("{name}'s Golem did not stun the Knight: {reason}.", name=name, reason=_(reason))
    if event.reason == "chest_spent":
        chest_spent(why, event.seat)
        return _("The chest gave {name} nothing: {reason}.", name=name, reason=_(reason))
    card = what_was_due(why)
    if event.reason in ("no_supply", "no_free_tile", "no_knights", "knight_gone"):
        whereabouts(why)
    all_on_field = event.reason == "no_supply" and len(why.after.knights) == why.after.box.knights
    why.cite(event.rule, "printed" if all_on_field else source)
    if card is None:
        return _("The chest gave {name} nothing: {reason}.", name=name, reason=_(reason))
    return _(
        "{name}'s card {card} did nothing: {reason}.", name=name, card=why.words.card(card), reason=_(reason)
    )


def knight_attacked(why: Draft, event: e.KnightAttacked) -> str:
    _ = why.translate
    _weakness(why, event.seat)
    why.fact(_("Defend does not stop this blow, and the Knight stays."), "E1", "house")
    return _(
        "The Knight at {at} broke through with {card}: the damage to {name}'s Golem is now {damage}.",
        at=written(event.at),
        card=why.words.card(event.card),
        name=why.words.player(event.seat),
        damage=event.damage,
    )


def knight_repelled(why: Draft, event: e.KnightRepelled) -> str:
    _ = why.translate
    _weakness(why, event.seat)
    if other_reading(why, "repelled_knights"):
        why.fact(_("He counts as beaten all the same."), "E1", "house")
    else:
        why.fact(
            _(
                "A repelled Knight counts as beaten and goes to the supply. Only a Knight card brings "
                "him back."
            ),
            "E1",
            "house",
        )
    whereabouts(why)
    return _(
        "{name}'s Golem repelled the Knight at {at}.", name=why.words.player(event.seat), at=written(event.at)
    )


def knights_scattered(why: Draft, event: e.KnightsScattered) -> str:
    _ = why.translate
    what_was_due(why)
    why.look_at(*event.places)
    why.cite("E3")
    why.fact(_("They go to the supply, beaten by nobody. Only a Knight card brings one back."), "E3", "house")
    whereabouts(why)
    return _("The Dragon drove off the Knights at {places}.", places=why.words.places(event.places))


def greed_granted(why: Draft, event: e.GreedGranted) -> str:
    _ = why.translate
    what_was_due(why)
    if why.before.player(event.seat).greed_next_round:
        why.fact(_("A second Greed adds nothing to the first."), "E4", "house")
    return _("In the next round only, {name} may write one line more.", name=why.words.player(event.seat))


def what_was_due(why: Draft) -> str | None:
    """Tells how the card or chest now being settled arose. Returns the card."""
    _, story = why.translate, why.story
    line = list(story.between(e.Consequence, story.latest(e.LineStarted, why.seq)[0], why.seq))
    arisen = [(seq, event) for seq, event in line if isinstance(event, e.CardDrawn | e.ChestEntered)]
    settled = sum(isinstance(event, e.CardSettled | e.ChestOpened) for _seq, event in line)
    seq, origin = arisen[settled - 1]
    name, at = why.words.player(origin.seat), written(origin.at)
    why.look_at(origin.at)
    if isinstance(origin, e.CardDrawn):
        why.fact(
            _(
                "{name} drew {card} on meeting the Knight at {at}.",
                name=name,
                card=why.words.card(origin.card),
                at=at,
            ),
            "M8",
            seq=seq,
        )
    else:
        why.fact(_("{name}'s Golem entered the chest's tile, {at}.", name=name, at=at), "M9", seq=seq)
    if len(arisen) > 1:
        why.fact(
            _(
                "Cards and chests are settled after the fight, in the order in which they arose. This was "
                "number {number} of {total}.",
                number=settled,
                total=len(arisen),
            ),
            "L5",
            "house",
        )
    return origin.card if isinstance(origin, e.CardDrawn) else None


def _weakness(why: Draft, seat: int) -> None:
    _, player = why.translate, why.before.player(seat)
    what_was_due(why)
    why.cite("E1")
    why.fact(
        _(
            "This Golem ({golem}) is broken by: {cards}.",
            golem=why.words.name("golem", player.golem or ""),
            cards=why.words.cards(why.before.golem_type(player).broken_by) or "—",
        ),
        "C3",
        "base",
    )
    other_figure(why, seat, "broken_by")
