"""Turns, moves, blocked steps, and what a Golem meets on a tile."""

from domain import events as e
from domain.cards import Action
from domain.dungeon import through_passage
from domain.geometry import OPPOSITE, Direction, Place, neighbour, written
from domain.state import State
from projections.explain.chance import why_this_card
from projections.explain.draft import Draft
from projections.explain.programs import line_of
from projections.explain.readings import other_reading
from projections.explain.walls import why_no_passage
from projections.language import N_

_STEP_EVENTS = (e.GolemTurned, e.GolemBlocked, e.BarrelPushed, e.GolemMoved)
_BLOCKED: dict[e.BlockReason, str] = {
    "wall": N_("{name}'s Golem did not move: a wall was in the way."),
    "logic": N_("{name}'s Golem did not move: a Logic token was in the way."),
    "barrel": N_("{name}'s Golem did not move: the Barrel could not be pushed."),
    "contested": N_("{name}'s Golem did not move: another claimed the same tile."),
    "head_on": N_("{name}'s Golem did not move: two Golems cannot change places."),
    "golem": N_("{name}'s Golem did not move: the Golem in its way stayed."),
}


def golem_turned(why: Draft, event: e.GolemTurned) -> str:
    _ = why.translate
    _step_card(why, event.seat, event.step, event.card)
    return _(
        "{name}'s Golem turned to face {side}.",
        name=why.words.player(event.seat),
        side=why.words.side(event.facing),
    )


def golem_moved(why: Draft, event: e.GolemMoved) -> str:
    _, start = why.translate, _start_of_step(why, event.step)
    _step_card(why, event.seat, event.step, event.card)
    why.look_at(event.to)
    why.fact(
        _("There was a passage to {to}, and no other Golem claimed that tile.", to=written(event.to)), "M2"
    )
    if event.to in start.tokens:
        why.fact(_("It pushed the Barrel that stood there."), "M4")
    if event.swapped_with:
        _aimed_the_other_way(why, why.words.player(event.swapped_with), event.to)
        other_reading(why, "head_on")
    elif leader := start.golem_seats().get(event.to):
        why.fact(_("{name}'s Golem left that tile in the same step.", name=why.words.player(leader)), "M7")
    if event.to in start.knights:
        why.fact(_("The Knight there stops nobody."), "M8")
    return _(
        "{name}'s Golem moved from {origin} to {to}.",
        name=why.words.player(event.seat),
        origin=written(event.origin),
        to=written(event.to),
    )


def barrel_pushed(why: Draft, event: e.BarrelPushed) -> str:
    _ = why.translate
    line_of(why, event.seat)
    why.look_at(event.origin, event.to)
    why.fact(
        _("There was a passage to {to}, and no Golem, Knight or token stood there.", to=written(event.to)),
        "M4",
    )
    return _(
        "{name}'s Golem pushed the Barrel from {origin} to {to}.",
        name=why.words.player(event.seat),
        origin=written(event.origin),
        to=written(event.to),
    )


def golem_blocked(why: Draft, event: e.GolemBlocked) -> str:
    _, to = why.translate, neighbour(event.at, event.toward)
    _step_card(why, event.seat, event.step, event.card)
    why.look_at(through_passage(why.before.tiles, event.at, event.toward))
    others = why.words.players(event.others)
    match event.reason:
        case "wall":
            why_no_passage(why, event.at, event.toward)
        case "logic":
            why.fact(_("A Logic token lay at {at}, and it cannot be pushed.", at=written(to)), "M3")
        case "barrel":
            _barrel_stuck(why, to, event.toward)
        case "contested":
            _contested(why, event)
        case "head_on":
            _aimed_the_other_way(why, others, to)
        case "golem":
            why.fact(
                _(
                    "{name}'s Golem stood at {at}, and did not leave it in this step.",
                    name=others,
                    at=written(to),
                ),
                "M7",
            )
    return _(_BLOCKED[event.reason], name=why.words.player(event.seat))


def chest_entered(why: Draft, event: e.ChestEntered) -> str:
    _ = why.translate
    _entry(why, event.seat)
    if other_reading(why, "chest"):
        why.fact(_("This entry spends it, whether or not a card is swapped after the fight."), "M9", "house")
    else:
        why.fact(_("The chest is settled after the fight, and is never used up."), "M9", "house")
    why.cite("M9")
    return _("{name}'s Golem came to the chest.", name=why.words.player(event.seat))


def chest_spent(why: Draft, seat: int) -> None:
    _ = why.translate
    _entry(why, seat)
    why.look_at(why.after.player(seat).at)
    seq, first = why.story.latest(e.ChestEntered, why.seq, lambda entry: entry.seat == seat)
    round_, line = why.story.round_and_line(seq)
    why.fact(
        _(
            "It came to the chest at {at} in round {round}, line {line}.",
            at=written(first.at),
            round=round_,
            line=line,
        ),
        "M9",
        seq=seq,
    )
    other_reading(why, "chest")


def card_drawn(why: Draft, event: e.CardDrawn) -> str:
    _ = why.translate
    _entry(why, event.seat)
    why.fact(_("A Knight stood there, so the player drew the top event card."), "M8")
    why_this_card(why, "event", why.seq)
    return _(
        "{name} drew the event card {card}.",
        name=why.words.player(event.seat),
        card=why.words.card(event.card),
    )


def _aimed_the_other_way(why: Draft, name: str, at: Place) -> None:
    _ = why.translate
    why.fact(
        _("In the same step, {name}'s Golem aimed the other way, from {at}.", name=name, at=written(at)), "M6"
    )


def _entry(why: Draft, seat: int) -> None:
    _ = why.translate
    line_of(why, seat)
    seq, move = why.story.latest(e.GolemMoved, why.seq, lambda move: move.seat == seat)
    why.fact(_("In step {step}, the Golem entered {to}.", step=move.step, to=written(move.to)), "M1", seq=seq)


def _step_card(why: Draft, seat: int, step: int, card: Action) -> None:
    _, words = why.translate, why.words
    line_of(why, seat)
    at, facing = why.before.player(seat).stance
    why.look_at(at)
    why.fact(
        _(
            "Step {step} was {card}. The Golem stood at {at}, facing {side}.",
            step=step,
            card=words.card(card),
            at=written(at),
            side=words.side(facing),
        ),
        "L3",
        "house" if step == 3 else "base",
    )
    if card in ("forward", "back"):
        toward = facing if card == "forward" else OPPOSITE[facing]
        why.fact(
            _("So it aimed {side}, at {to}.", side=words.side(toward), to=written(neighbour(at, toward))),
            "M1",
        )


def _events_of_step(why: Draft, step: int) -> list[tuple[int, e.Consequence]]:
    started_at = why.story.latest(e.LineStarted, why.seq)[0]
    line = why.story.between(e.Consequence, started_at, why.story.end_of_line(why.seq))
    return [(seq, event) for seq, event in line if isinstance(event, _STEP_EVENTS) and event.step == step]


def _start_of_step(why: Draft, step: int) -> State:
    return why.story.before(_events_of_step(why, step)[0][0])


def _barrel_stuck(why: Draft, barrel: Place, toward: Direction) -> None:
    _, state = why.translate, why.before
    why.fact(_("A Barrel stood at {at}, and would have to roll one tile on.", at=written(barrel)), "M4")
    beyond = through_passage(state.tiles, barrel, toward)
    why.look_at(beyond)
    if beyond is None:
        why_no_passage(why, barrel, toward)
    elif seat := state.golem_seats().get(beyond):
        why.fact(
            _(
                "When the step began, {name}'s Golem stood behind it, at {at}.",
                name=why.words.player(seat),
                at=written(beyond),
            ),
            "M4",
        )
        if why.story.after(why.story.end_of_line(why.seq)).player(seat).at != beyond:
            why.fact(_("It does not help that this Golem left afterwards."), "M4", "house")
    else:
        piece = "knight" if beyond in state.knights else state.tokens[beyond].kind
        why.fact(
            _(
                "The tile behind it, {at}, was taken: {piece}.",
                at=written(beyond),
                piece=why.words.name("token", piece),
            ),
            "M4",
            "house",
        )


def _contested(why: Draft, event: e.GolemBlocked) -> None:
    _, to = why.translate, neighbour(event.at, event.toward)
    for seq, rival in _events_of_step(why, event.step):
        if isinstance(rival, e.GolemBlocked) and rival.seat in event.others:
            aim = neighbour(rival.at, rival.toward)
            why.look_at(rival.at)
            why.fact(
                _(
                    "In the same step, {name}'s Golem aimed from {at} at {to}.",
                    name=why.words.player(rival.seat),
                    at=written(rival.at),
                    to=written(aim),
                ),
                "M5",
                seq=seq,
            )
            if aim != to:
                why.fact(
                    _("A Golem that pushes a Barrel also claims the tile where the Barrel would land."),
                    "M5",
                    "house",
                )
