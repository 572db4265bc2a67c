"""The words and numbers of what is printed or exported."""

import re
from datetime import datetime

from babel.dates import format_date
from babel.numbers import format_decimal

from domain.tournament.settings import TieBreak
from domain.tournament.state import Presence
from projections.language import N_, Language
from projections.tournament.scores import Kind

TIE_BREAKS: dict[TieBreak, str] = {
    "buchholz_cut1": N_("Buchholz Cut-1"),
    "buchholz": N_("Buchholz"),
    "sonneborn_berger": N_("Sonneborn-Berger"),
    "direct_encounter": N_("Direct encounter"),
    "wins": N_("Wins"),
}
UNPLAYED: dict[Kind, str] = {
    "bye": N_("Bye"),
    "forfeit_win": N_("Opponent did not come"),
    "forfeit_loss": N_("Did not come"),
    "void": N_("Void game"),
    "missed": N_("Did not play"),
    "pending": N_("Playing"),
}
PRESENCE: dict[Presence, str] = {
    "expected": N_("Not checked in"),
    "withdrawn": N_("Withdrawn"),
    "disqualified": N_("Disqualified"),
}


def figure(value: float | None, language: Language) -> str:
    return "–" if value is None else format_decimal(value, "0.##", locale=language)


def spaced_code(code: str) -> str:
    """In threes, which also keeps a spreadsheet from dropping a leading zero."""
    return " ".join(re.findall(r"\d{1,3}", code))


def card_link(address: str, token: str) -> str:
    """The token is in the fragment, which a browser sends to no server."""
    return f"{address}/card#token={token}"


def day(moment: int, language: Language) -> str:
    """By the server's calendar, which in a classroom is the room's."""
    return format_date(
        datetime.fromtimestamp(moment / 1000), "long", locale="en_GB" if language == "en" else language
    )
