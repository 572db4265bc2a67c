"""Strikes, what they met, and the sum of the damage."""

from domain import events as e
from domain.geometry import Place, within_one, written
from projections.explain.chance import why_this_card
from projections.explain.draft import Draft
from projections.explain.knights import whereabouts
from projections.explain.programs import line_of
from projections.explain.readings import other_figure, other_reading
from projections.explain.walls import walled_off, why_no_passage


def golem_struck(why: Draft, event: e.GolemStruck) -> str:
    _, words, state = why.translate, why.words, why.before
    line_of(why, event.seat)
    why.look_at(*event.path)
    why.fact(
        _(
            "The fight comes after all the steps. By then the Golem stood at {at}, facing {side}.",
            at=written(event.at),
            side=words.side(event.facing),
        ),
        "L4",
    )
    name, last = words.player(event.seat), (event.at, *event.path)[-1]
    if event.ended_by == "wall":
        why_no_passage(why, last, event.facing)
        why.fact(_("A strike passes only through passages."), "F1")
    elif event.ended_by == "golem":
        why.fact(
            _(
                "The strike ended at the first Golem: {name}'s, at {at}.",
                name=words.player(state.golem_seats()[last]),
                at=written(last),
            ),
            "F1",
            "base",
        )
    else:
        why.fact(_("Its weapon reaches no further than {at}.", at=written(last)), "C3", "house")
    other_figure(why, event.seat, "reach")
    if event.at in state.knights:
        why.fact(
            _("A strike never hits the Golem's own tile, so the Knight there is unharmed."), "F1", "base"
        )
    if not event.path:
        return _("{name}'s Golem struck a wall, and hit nothing.", name=name)
    if not {*event.path} & {*state.golem_seats(), *state.knights, *state.tokens}:
        return _(
            "{name}'s Golem struck {places}, where nothing stood.", name=name, places=words.places(event.path)
        )
    return _("{name}'s Golem struck {places}.", name=name, places=words.places(event.path))


def golem_defended(why: Draft, event: e.GolemDefended) -> str:
    _ = why.translate
    line_of(why, event.seat)
    why.look_at(why.before.player(event.seat).at)
    why.fact(
        _(
            "It takes up to {times} off the strikes of this line, and nothing off a Bomb or a Knight's "
            "attack.",
            times=event.times,
        ),
        "F2",
    )
    return _("{name}'s Golem defended.", name=why.words.player(event.seat))


def knight_stunned(why: Draft, event: e.KnightStunned) -> str:
    _ = why.translate
    for strike in _strikes_at(why, event.at):
        if strike.seat not in event.by:
            other_reading(why, "stun_reach")
            why.fact(
                _("So {name}'s strike earns no share of him.", name=why.words.player(strike.seat)),
                "F3",
                "house",
            )
        elif strike.path[0] != event.at:
            why.fact(_("A strike stuns on its further tiles too."), "F3", "house")
    why.cite("F3")
    if event.to_supply:
        why.fact(
            _("This game's option stunned_knights=supply sends him to the supply, unlike the printed rule."),
            "F3",
            "house",
            1,
        )
    elif why.after.options.repelled_knights == "gone":
        why.fact(_("A stunned Knight leaves the game."), "F3")
    else:
        why.fact(
            _(
                "A stunned Knight leaves the game. Only one who is repelled, or flees the Dragon, goes to "
                "the supply."
            ),
            "F3",
        )
    whereabouts(why)
    if event.to_supply:
        return _("The Knight at {at} was stunned, and went to the supply.", at=written(event.at))
    return _("The Knight at {at} was stunned, and will not come back.", at=written(event.at))


def knight_too_far(why: Draft, seat: int) -> None:
    _, strike = why.story.latest(e.GolemStruck, why.seq, lambda strike: strike.seat == seat)
    for place in strike.path[1:]:
        if place in why.before.knights:
            why.look_at(place)
            _strikes_at(why, place)
    other_reading(why, "stun_reach")


def barrel_broken(why: Draft, event: e.BarrelBroken) -> str:
    _ = why.translate
    _what_hit(why, event)
    if event.card == "bomb" and any(within_one(knight, event.at) for knight in why.before.knights):
        why.fact(_("A Bomb spares Knights."), "F5", "house")
    why_this_card(why, "barrel", _laid_at(why, event.at))
    return _(
        "The Barrel at {at} broke, and showed {card}.", at=written(event.at), card=why.words.card(event.card)
    )


def logic_removed(why: Draft, event: e.LogicRemoved) -> str:
    _ = why.translate
    _what_hit(why, event)
    why.cite(event.rule, "house")
    return _("The Logic token at {at} was removed.", at=written(event.at))


def damage_summed(why: Draft, event: e.DamageSummed) -> str:
    _, state = why.translate, why.before
    at = state.player(event.seat).stance[0]
    why.look_at(at)
    for strike in _strikes_at(why, at):
        strength = state.golem_type(state.player(strike.seat)).strike
        why.fact(
            _(
                "Its strength, {strength}, times its Attacks, {times}, is {total}.",
                strength=strength,
                times=strike.times,
                total=strength * strike.times,
            ),
            "C3",
            "house",
        )
        other_figure(why, strike.seat, "strike")
    if event.defended:
        why.fact(_("Defend took off {count}.", count=event.defended), "F2")
    if bombs := _bombs_near(why, at):
        _bomb_damage(why, event, at, bombs)
    if event.repairs:
        why.fact(_("Its strike broke the Barrel with the Tools."), "F6")
        why.cite("F6", "house")
    why.fact(
        _(
            "Damage before {before} + strikes {hits} − defence {defended} + Bombs {bombs} − repairs "
            "{repairs}. It stays between 0 and the Golem's lives.",
            before=event.before,
            hits=event.hits,
            defended=event.defended,
            bombs=event.bombs,
            repairs=event.repairs,
        ),
        event.rule,
    )
    return _(
        "Damage to {name}'s Golem: it was {before}, and is now {damage}.",
        name=why.words.player(event.seat),
        before=event.before,
        damage=event.damage,
    )


def golem_fell(why: Draft, event: e.GolemFell) -> str:
    _, player = why.translate, why.before.player(event.seat)
    seq, blow = why.story.latest(
        e.Consequence,
        why.seq,
        lambda blow: isinstance(blow, e.DamageSummed | e.KnightAttacked) and blow.seat == event.seat,
    )
    why.fact(_("Its damage reached {damage}, which is all its lives.", damage=player.damage), "F7", seq=seq)
    other_figure(why, event.seat, "lives")
    if isinstance(blow, e.KnightAttacked):
        why.fact(_("The last was a Knight's blow, which counts like any other."), "F7", "house", seq)
    return _("{name}'s Golem fell, and left the field.", name=why.words.player(event.seat))


def _strikes_at(why: Draft, place: Place) -> list[e.GolemStruck]:
    _, strikes = why.translate, []
    for seq, strike in why.story.between(e.GolemStruck, why.story.latest(e.LineStarted, why.seq)[0], why.seq):
        if place in strike.path:
            why.concerns(strike.seat)
            why.look_at(strike.at)
            line_of(why, strike.seat)
            why.fact(
                _(
                    "{name}'s strike from {at} reached {place}.",
                    name=why.words.player(strike.seat),
                    at=written(strike.at),
                    place=written(place),
                ),
                "F1",
                "base",
                seq,
            )
            strikes.append(strike)
    return strikes


def _bomb_damage(why: Draft, event: e.DamageSummed, at: Place, bombs: list[Place]) -> None:
    """The house ruling counts only where a wall, or a Defend not spent on strikes, might have helped."""
    _, started_at = why.translate, why.story.latest(e.LineStarted, why.seq)[0]
    defences = why.story.between(e.GolemDefended, started_at, why.seq - 1)
    defence = sum(each.times for _seq, each in defences if each.seat == event.seat)
    if defence > event.defended or any(walled_off(why.before.tiles, bomb, at) for bomb in bombs):
        why.fact(_("Each Bomb does 1 damage, whatever the walls or the defence."), "F5", "house")
    else:
        why.fact(_("Each Bomb does 1 damage."), "F5", "base")


def _bombs_near(why: Draft, place: Place) -> list[Place]:
    _, started_at = why.translate, why.story.latest(e.LineStarted, why.seq)[0]
    barrels = why.story.between(e.BarrelBroken, started_at, why.seq - 1)
    bombs = [(seq, bomb.at) for seq, bomb in barrels if bomb.card == "bomb" and within_one(bomb.at, place)]
    for seq, at in bombs:
        why.look_at(at)
        why.fact(
            _(
                "A Bomb went off at {at}, and {place} is within its blast.",
                at=written(at),
                place=written(place),
            ),
            "F5",
            seq=seq,
        )
    return [at for _seq, at in bombs]


def _what_hit(why: Draft, event: e.BarrelBroken | e.LogicRemoved) -> None:
    if not _strikes_at(why, event.at):
        _bombs_near(why, event.at)


def _laid_at(why: Draft, place: Place) -> int:
    """The record that laid the Barrel now at `place`, however it was pushed since."""
    for seq in range(why.seq, 0, -1):
        event = why.story.event(seq)
        if isinstance(event, e.BarrelPushed) and event.to == place:
            place = event.origin
        elif isinstance(event, e.TokenPlaced) and event.at == place:
            break
    return seq
