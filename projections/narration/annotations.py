"""Notes on the record. No rule vouches for their fields, so nothing here trusts them."""

import msgspec

from domain import annotations as a
from projections.language import N_
from projections.narration.voice import Data, Voice

_LONGEST_LABEL = 64

_CLOCK_STARTS = {
    "all_arrived": N_("Everyone is here, and the clock starts."),
    "grace_over": N_("The wait for latecomers is over, and the clock starts."),
    "arbiter": N_("An arbiter starts the clock."),
}
_MESSAGES: dict[type, str] = {
    a.SeatArrived: N_("{name} comes to the table."),
    a.ClockRestarted: N_("The server is back after a break, and the time to answer starts again."),
    a.ClockShifted: N_("The server is back after a break, and the time left to answer is as it was."),
    a.RematchOffered: N_("{name} offers a rematch."),
    a.DeviceShared: N_("Players share one device, so each gets a full clock."),
    a.Paused: N_("Arbiter {arbiter} pauses the game."),
    a.Resumed: N_("Arbiter {arbiter} resumes the game."),
    a.StoppedBy: N_("It was arbiter {arbiter} who stopped the game."),
    a.SecretsOpened: N_("Arbiter {arbiter} looks at the hidden cards."),
}
_STANDINGS: dict[a.Standing, str] = {
    "counted": N_("The tournament records the result."),
    "held": N_("The ruling waits for the organiser, since the standings are final."),
    "played_again": N_("The tournament leaves this table to another game."),
    "set_aside": N_("The tournament sets this game aside."),
}
_RULES = {
    "clock_started": "D3",
    "clock_restarted": "D3",
    "clock_shifted": "D3",
    "time_added": "D3",
    "secrets_opened": "H1",
}


def rule_of(data: Data) -> str | None:
    return _RULES.get(data["kind"])


def annotation(voice: Voice, data: Data) -> str:
    try:
        note = msgspec.convert(data, a.KnownAnnotation)
    except msgspec.ValidationError:
        note = a.UnknownAnnotation()
    official = getattr(note, "by", None)
    arbiter = voice.words.official(official) if official else ""
    match note:
        case a.ClockStarted():
            return voice._(_CLOCK_STARTS[note.reason])
        case a.TimeAdded():
            return _time_added(voice, note, arbiter)
        case a.Flagged():
            return _flagged(voice, note, arbiter)
        case a.Ruled():
            return _ruled(voice, note, arbiter)
        case a.ResultEntered():
            return _entered(voice, note)
    if type(note) in _MESSAGES:
        return voice.say(_MESSAGES[type(note)], data, arbiter=arbiter)
    return voice._("A note is added to the record: “{kind}”.", kind=data["kind"][:_LONGEST_LABEL])


def _time_added(voice: Voice, note: a.TimeAdded, arbiter: str) -> str:
    return voice.ngettext(
        "Arbiter {arbiter} adds {n} second.",
        "Arbiter {arbiter} adds {n} seconds.",
        note.seconds,
        arbiter=arbiter,
    )


def _flagged(voice: Voice, note: a.Flagged, arbiter: str) -> str:
    if note.by:
        message = N_("Arbiter {arbiter} flags moment {at} as disputed, for {name}.")
    else:
        message = N_("{name} flags moment {at} as disputed.")
    return voice._(message, name=voice.words.player(note.seat), at=note.at, arbiter=arbiter)


def _ruled(voice: Voice, note: a.Ruled, arbiter: str) -> str:
    if note.verdict == "void":
        return voice._("Arbiter {arbiter} rules that the game is void.", arbiter=arbiter)
    if note.verdict == "dismissed":
        return voice._("Arbiter {arbiter} dismisses the complaint, and nothing changes.", arbiter=arbiter)
    if note.verdict == "stands":
        return voice._("Arbiter {arbiter} rules that the result stands.", arbiter=arbiter)
    changed = voice._("Arbiter {arbiter} changes the result.", arbiter=arbiter)
    if note.places and len(note.places) == len(voice.names):
        return f"{changed} {voice.words.result(note.places)}"
    return changed


def _entered(voice: Voice, note: a.ResultEntered) -> str:
    if note.standing:
        absent = [voice.words.player(seat) for seat in range(1, len(voice.names) + 1) if seat in note.absent]
        told = voice._(_STANDINGS[note.standing])
        return " ".join([told, voice._("Absent: {names}.", names=", ".join(absent))]) if absent else told
    if not note.places:
        return voice._("The game is typed in as void.")
    entered = voice._("The result is typed in.")
    has_winner = len(note.absent) < len(note.places) == len(voice.names)
    return f"{entered} {voice.words.result(note.places)}" if has_winner else entered
