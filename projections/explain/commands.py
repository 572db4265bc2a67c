"""Questions, the commands that answer them, and their timing."""

from domain import annotations as a
from domain import events as e
from domain.commands import Default, Draw, Giver, Resign, Stop
from projections.explain.chance import drawn_by_hand, why_this_lot
from projections.explain.draft import Draft
from projections.explain.story import Story
from projections.language import N_

_GIVERS: dict[Giver, str] = {
    "seat": N_("{name} sent: {command}."),
    "bot": N_("{name}, a bot, sent: {command}."),
    "clock": N_("Time ran out for {name}, so the clock said: {command}."),
    "arbiter": N_("An arbiter said for {name}: {command}."),
}


def question_asked(why: Draft, event: e.QuestionAsked) -> str:
    _ = why.translate
    why.concerns(*event.seats)
    why.fact(_("This is question {turn} of the game.", turn=event.turn), "D2")
    if event.rule == "G4":
        why.fact(_("The player who held the card resigned, so it passed to the next."), "G4")
    return _(
        "Question for {names}: {question}.",
        names=why.words.players(event.seats),
        question=why.words.question(event.ask),
    )


def question_lapsed(why: Draft, event: e.QuestionLapsed) -> str:
    _ = why.translate
    seq, left = why.story.latest(e.PlayerResigned, why.seq)
    why.fact(
        _("After {name} resigned, the question had no legal answer left.", name=why.words.player(left.seat)),
        "G4",
        seq=seq,
    )
    return _("The question for {name} lapsed.", name=why.words.player(event.seat))


def command_accepted(why: Draft, event: e.CommandAccepted) -> str:
    _ = why.translate
    if isinstance(event.command, Draw):
        drawn_by_hand(why)
        why.cite("D1")
    elif event.ask is None:
        why.fact(
            _("This needs no question: it may be said at any time."),
            "G5" if isinstance(event.command, Stop) else "G4",
        )
    else:
        the_question(why)
        timing(why, why.seq)
        if got_the_default(why.story, why.seq):
            why.cite("D3")
        elif "command" not in why.story.seen(why.seq):
            why.fact(_("Its cards are secret until their lines run."), "H1")
        elif isinstance(event.command, Default):
            why.cite("D3")
    return command_text(why, why.seq, event)


def passed(why: Draft, event: e.Passed) -> str:
    _ = why.translate
    answered(why, event.seat)
    return _(
        "{name} passed on the question {question}.",
        name=why.words.player(event.seat),
        question=why.words.question(event.ask),
    )


def got_the_default(story: Story, seq: int) -> bool:
    """Whether the reader may know that command `seq` gave the empty program. All do, once it is laid."""
    given = story.event(seq)
    if not (isinstance(given, e.CommandAccepted) and given.seat and given.ask == "program"):
        return False
    if "command" in story.seen(seq):
        return isinstance(given.command, Default)
    laid = next(story.between(e.ProgramsLaid, seq, story.last), None)
    return laid is not None and laid[1].shapes[given.seat - 1] == ()


def command_text(why: Draft, seq: int, event: e.CommandAccepted) -> str:
    _, words, seen = why.translate, why.words, why.story.seen(seq)
    if isinstance(event.command, Draw):
        return _("The scoresheet gives the card drawn — {draw}.", draw=words.command(event.command))
    if event.seat is None and event.by == "clock":
        return _("The clock stopped the game.")
    if event.seat is None:
        return _("An arbiter stopped the game.")
    name = words.player(event.seat)
    if got_the_default(why.story, seq):
        if why.story.missed_deadline(seq) or seen.get("by") == "clock":
            return _("Time ran out for {name}, so the clock handed in the empty default program.", name=name)
        if "command" not in seen:
            return _("{name} got the empty default program.", name=name)
    if "command" not in seen and why.story.missed_deadline(seq):
        return _("Time ran out for {name}.", name=name)
    if "command" not in seen:
        return _("A program was accepted for {name}.", name=name)
    if seen["command"]["type"] == "swap" and "with" not in seen["command"]:
        return _("{name} swapped a card of line {line} in secret.", name=name, line=seen["command"]["line"])
    return _(_GIVERS[event.by], name=name, command=words.command(event.command))


def the_question(why: Draft) -> None:
    _, (seq, asked) = why.translate, why.story.latest(e.QuestionAsked, why.seq)
    question = why.words.question(asked.ask)
    why.fact(_("Question {turn} was {question}.", turn=asked.turn, question=question), asked.rule, seq=seq)


def answered(why: Draft, seat: int | None) -> None:
    """Who chose what the record being explained carries out."""
    _ = why.translate
    if seat is None or seat not in why.before.waiting:
        why.fact(_("The game started from a given position, so nobody was asked."), seq=1)
        return
    if why.before.round == 0 and why.before.options.setup == "quick":
        why.fact(_("The set-up is quick, so the default answers every question."), "D4", seq=1)
    else:
        seq, given = why.story.latest(e.CommandAccepted, why.seq, lambda event: event.seat == seat)
        why.fact(command_text(why, seq, given), seq=seq)
        if not isinstance(given.command, Default):
            return
        timing(why, seq)
    if why.before.ask in ("chest", "market"):
        why.fact(_("Here the default is to pass."), "D3")
    else:
        why_this_lot(why, seat)


def timing(why: Draft, seq: int) -> None:
    """When command `seq` came, against its deadline. Every time here is in the public records."""
    _, story, seconds = why.translate, why.story, why.words.seconds
    clock, time = story.clock_before(seq), story.record(seq).time
    if clock is None or not time:
        return
    if not clock.started:
        why.fact(_("The clock had not started yet."), seq=seq)
        return
    asked_at = story.latest(e.QuestionAsked, seq)[0]
    asked = story.record(asked_at).time
    for changed_at, note in story.between(a.Annotation, asked_at, seq):
        if isinstance(note, a.ClockStarted | a.ClockRestarted | a.ClockShifted | a.Resumed | a.TimeAdded):
            why.fact(
                _(
                    "The deadline was set anew {after} after the question.",
                    after=seconds(max(story.record(changed_at).time - asked, 0)),
                ),
                seq=changed_at,
            )
    allowed, taken = seconds(max(clock.deadline - asked, 0)), seconds(max(time - asked, 0))
    if time < clock.deadline:
        text = _(
            "In time: the deadline was {allowed} after the question, and the answer was recorded after "
            "{taken}.",
            allowed=allowed,
            taken=taken,
        )
    else:
        text = _(
            "The deadline was {allowed} after the question, and the server had no answer by then. This one "
            "was recorded after {taken}.",
            allowed=allowed,
            taken=taken,
        )
    why.fact(text, seq=seq)


def player_resigned(why: Draft, event: e.PlayerResigned) -> str:
    _ = why.translate
    seq, given = why.story.latest(e.CommandAccepted, why.seq, lambda given: isinstance(given.command, Resign))
    why.fact(command_text(why, seq, given), "G4", seq=seq)
    return _("{name} resigned, and the Golem left the field.", name=why.words.player(event.seat))
