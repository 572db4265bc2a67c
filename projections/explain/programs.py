"""Rounds, programs, and how a line came to hold its cards."""

from domain import events as e
from domain.dungeon import through_passage
from domain.geometry import neighbour, written
from projections.explain.chance import why_this_card
from projections.explain.commands import answered, command_text, got_the_default, the_question, timing
from projections.explain.draft import Draft
from projections.explain.readings import other_figure
from projections.explain.walls import why_no_passage
from projections.language import N_
from projections.rulebook import Source

_BONUSES: dict[str | None, tuple[str, Source]] = {
    "loop2": (N_("The Loop runs its card twice."), "base"),
    "loop3": (N_("The Loop runs its card three times."), "house"),
    "subroutine": (N_("The Subroutine runs both its cards."), "house"),
}
_OBSTACLES: dict[e.Obstacle, tuple[str, Source]] = {
    "golem": (N_("A Golem stood at {at}, which is an Obstacle."), "base"),
    "barrel": (N_("A Barrel stood at {at}, which is an Obstacle."), "base"),
    "logic": (N_("A Logic token lay at {at}, which is an Obstacle."), "house"),
    "knight": (N_("A Knight stood at {at}, which is an Obstacle."), "printed"),
}


def round_started(why: Draft, event: e.RoundStarted) -> str:
    _ = why.translate
    why_this_card(why, "luck", why.seq)
    first = why.after.in_round_order()[0].seat
    why.fact(_("Where order matters in this round, {name} is first.", name=why.words.player(first)))
    return _(
        "Round {round} began with the luck card {card}.",
        round=event.round,
        card=why.words.card(event.bonus or "none"),
    )


def program_handed_in(why: Draft, event: e.ProgramHandedIn) -> str:
    _, name = why.translate, why.words.player(event.seat)
    seq, given = why.story.latest(e.CommandAccepted, why.seq)
    why.fact(command_text(why, seq, given), seq=seq)
    timing(why, seq)
    why.cite("R2")
    other_figure(why, event.seat, "lines")
    if got_the_default(why.story, seq):
        why.fact(_("The default program has no lines, so the Golem idles all round."), "D3")
        return _("{name} got the empty default program.", name=name)
    why.fact(_("From here on, only a Thief or the player's own swap can change it."), "R2", "house")
    if "lines" not in why.story.seen(why.seq):
        why.fact(_("Its cards are secret until their lines run."), "H1")
        return _("{name}'s program was laid face down.", name=name)
    return _("{name}'s program: {lines}.", name=name, lines=why.words.program(event.lines))


def programs_laid(why: Draft, event: e.ProgramsLaid) -> str:
    _ = why.translate
    for seat, shape in enumerate(event.shapes, start=1):
        if shape is not None:
            why.fact(
                _("Lines in {name}'s program: {count}.", name=why.words.player(seat), count=len(shape)), "H1"
            )
    return _("All the programs are in.")


def line_started(why: Draft, event: e.LineStarted) -> str:
    _ = why.translate
    for seat, cards in enumerate(event.cards, start=1):
        if cards:
            why.concerns(seat)
            why.fact(f"{why.words.player(seat)}: {why.words.cards(cards)}.", "L1")
            tampering(why, seat, event.line)
    return _("Line {line} was turned up.", line=event.line)


def round_ended(why: Draft, event: e.RoundEnded) -> str:
    _ = why.translate
    why.fact(_("No Golem standing had a line left to run. Lines run: {count}.", count=why.before.line), "R4")
    return _("Round {round} ended, and the cards went back to the hands.", round=event.round)


def condition_decided(why: Draft, event: e.ConditionDecided) -> str:
    _, words = why.translate, why.words
    line = line_of(why, event.seat)
    at, facing = why.before.player(event.seat).stance
    ahead = neighbour(at, facing)
    why.look_at(at, through_passage(why.before.tiles, at, facing))
    why.fact(
        _(
            "Before anything moved, the Golem stood at {at}, facing {side}.",
            at=written(at),
            side=words.side(facing),
        ),
        "L2",
    )
    if event.obstacle is None:
        why.fact(_("There was a passage to {at}, and nothing stood there.", at=written(ahead)), "L2")
    elif event.obstacle == "wall":
        why_no_passage(why, at, facing)
    else:
        text, source = _OBSTACLES[event.obstacle]
        why.fact(_(text, at=written(ahead)), "L2", source)
    why.cite("R3")
    if event.obstacle:
        text = _("{name}'s Condition met an Obstacle, so it chose the first card, {card}, and not {other}.")
    else:
        text = _(
            "{name}'s Condition found the way clear, so it chose the second card, {card}, and not {other}."
        )
    other = line[2] if event.obstacle else line[1]
    return _(text, name=words.player(event.seat), card=words.card(event.card), other=words.card(other))


def card_stolen(why: Draft, event: e.CardStolen) -> str:
    _, words = why.translate, why.words
    why.concerns(event.victim)
    seq = why.story.latest(e.CardSettled, why.seq)[0]
    why.fact(_("{name} had drawn the Thief.", name=words.player(event.seat)), "E5", seq=seq)
    answered(why, event.seat)
    if len(event.removed) > 1:
        why.fact(_("The card was a Bonus, so its Action cards went with it."), "E5")
    why.fact(_("The place stays empty and does nothing; no card moves up."), "E5", "house")
    return _(
        "The Thief took {cards} from line {line} of {name}'s program.",
        cards=words.cards(event.removed),
        line=event.line,
        name=words.player(event.victim),
    )


def card_swapped(why: Draft, event: e.CardSwapped) -> str:
    the_question(why)
    answered(why, event.seat)
    return _swap_text(why, why.seq, event)


def line_of(why: Draft, seat: int) -> tuple[str | None, ...]:
    """Tells how the seat came to run its cards in the current line, from the command on. Returns them."""
    _, story = why.translate, why.story
    started_at, started = story.latest(e.LineStarted, why.seq)
    cards = started.cards[seat - 1] or ()
    name, held = why.words.player(seat), why.words.cards(cards)
    if story.lone_line:
        text = _("{name}'s line held {cards}.", name=name, cards=held)
    else:
        handed_in(why, seat)
        tampering(why, seat, started.line)
        text = _("{name}'s line {line} held {cards}.", name=name, line=started.line, cards=held)
    why.fact(text, "L1", seq=started_at)
    if cards[0] in _BONUSES:
        text, source = _BONUSES[cards[0]]
        why.fact(_(text), "R3", source)
    for seq, decided in story.between(e.ConditionDecided, started_at, why.seq - 1):
        if decided.seat == seat:
            source = _OBSTACLES[decided.obstacle][1] if decided.obstacle in _OBSTACLES else "base"
            why.fact(_("The Condition chose {card}.", card=why.words.card(decided.card)), "L2", source, seq)
    return cards


def handed_in(why: Draft, seat: int) -> int:
    """Tells of the command that gave the seat its program for this round, and returns its `seq`."""
    seq, given = why.story.latest(
        e.CommandAccepted, why.seq, lambda given: given.seat == seat and given.ask == "program"
    )
    why.fact(command_text(why, seq, given), "R2", seq=seq)
    return seq


def tampering(why: Draft, seat: int, line: int) -> None:
    """The swaps and thefts that changed one line of this round's program."""
    _, story = why.translate, why.story
    for seq, event in story.between(e.Consequence, story.latest(e.RoundStarted, why.seq)[0], why.seq):
        if isinstance(event, e.CardSwapped) and (event.seat, event.line) == (seat, line):
            why.fact(_swap_text(why, seq, event), event.rule, seq=seq)
        if isinstance(event, e.CardStolen) and (event.victim, event.line) == (seat, line):
            why.fact(
                _(
                    "{name}'s Thief took {cards} from this line.",
                    name=why.words.player(event.seat),
                    cards=why.words.cards(event.removed),
                ),
                "E5",
                seq=seq,
            )


def _swap_text(why: Draft, seq: int, event: e.CardSwapped) -> str:
    _, words = why.translate, why.words
    if "new" not in why.story.seen(seq):
        return _(
            "{name} swapped a card of line {line} in secret.", name=words.player(event.seat), line=event.line
        )
    return _(
        "In line {line}, {name} swapped {old} for {new}.",
        line=event.line,
        name=words.player(event.seat),
        old=words.card(event.old),
        new=words.card(event.new),
    )
