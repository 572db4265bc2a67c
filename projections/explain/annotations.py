"""Notes on the record. What people typed is not in the log, so it is not here either."""

from domain import annotations as a
from projections.explain.draft import Draft
from projections.language import N_

COMPLAINTS: dict[a.Complaint, str] = {
    "move": N_("My Golem should have moved"),
    "knight": N_("That Knight should have come back"),
    "program": N_("The server changed my program"),
    "time": N_("I sent it in time"),
    "other": N_("Something else"),
}
VERDICTS = {
    "dismissed": N_("The complaint is dismissed"),
    "stands": N_("The result stands"),
    "changed": N_("The result is changed"),
    "void": N_("The game is void"),
}


def annotation(why: Draft, note: a.Annotation) -> str:
    _ = why.translate
    verdict = _what_it_says(why, note)
    why.fact(_("This is a note on the record. It never changes the board."))
    return verdict


def _what_it_says(why: Draft, note: a.Annotation) -> str:
    _ = why.translate
    match note:
        case a.SeatArrived():
            return _("{name} came to the table.", name=why.words.player(note.seat))
        case a.ClockStarted():
            return _("The clock started.")
        case a.ClockRestarted():
            return _("The server was away, so the open question got its whole time again.")
        case a.ClockShifted() if note.ms > 0:
            lost = why.words.seconds(note.ms)
            return _("The server stood still for {lost}, and the players got that time back.", lost=lost)
        case a.ClockShifted():
            return _("The server's clock was set back. The time left to answer stayed the same.")
        case a.DeviceShared():
            return _("Players share one phone, so each gets a whole clock for the program.")
        case a.RematchOffered():
            return _("A rematch was offered.")
        case a.Paused():
            return _("Arbiter {arbiter} paused the game.", arbiter=why.words.official(note.by))
        case a.Resumed():
            return _("Arbiter {arbiter} resumed the game.", arbiter=why.words.official(note.by))
        case a.StoppedBy():
            return _("Arbiter {arbiter} stopped the game.", arbiter=why.words.official(note.by))
        case a.TimeAdded():
            return _(
                "Arbiter {arbiter} added {seconds} s.",
                arbiter=why.words.official(note.by),
                seconds=note.seconds,
            )
        case a.SecretsOpened():
            why.cite("H1")
            return _("Arbiter {arbiter} looked at the game's secrets.", arbiter=why.words.official(note.by))
        case a.Flagged():
            return _flagged(why, note)
        case a.Ruled():
            return _ruled(why, note)
        case a.ResultEntered() if note.standing:
            return _("The tournament noted how it counts this game.")
        case a.ResultEntered(places=()):
            return _("The game was typed in as void.")
        case a.ResultEntered():
            return _("These places were typed in: {ranking}.", ranking=why.words.ranking(note.places))
    return _("A note of the kind “{kind}”.", kind=why.story.seen(why.seq)["kind"][:64])


def _flagged(why: Draft, note: a.Flagged) -> str:
    _ = why.translate
    if note.by:
        why.fact(_("Arbiter {arbiter} raised it for the player.", arbiter=why.words.official(note.by)))
    return _(
        "{name} disputed record {at}: “{complaint}”.",
        name=why.words.player(note.seat),
        at=note.at,
        complaint=_(COMPLAINTS[note.complaint]),
    )


def _ruled(why: Draft, note: a.Ruled) -> str:
    _ = why.translate
    if note.flag:
        why.fact(_("It answers the flag in record {flag}.", flag=note.flag))
    if note.places:
        why.fact(_("The places by this ruling: {ranking}.", ranking=why.words.ranking(note.places)))
    return _(
        "Arbiter {arbiter} ruled: “{verdict}”.",
        arbiter=why.words.official(note.by),
        verdict=_(VERDICTS[note.verdict]),
    )
