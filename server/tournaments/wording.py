"""The words and numbers of what is printed or exported."""

import re
from datetime import date, datetime

from babel.dates import format_date
from babel.numbers import format_decimal

from domain.tournament.formats.play_off import Stage, named_rounds
from domain.tournament.ranking.order import Remark
from domain.tournament.settings import TieBreak
from domain.tournament.state import Presence, Tournament
from projections.language import N_, Language, translator
from projections.tournament.scores import Kind
from projections.tournament.standings import Row

TIE_BREAKS: dict[TieBreak, str] = {
    "buchholz_cut1": N_("Buchholz Cut-1"),
    "buchholz": N_("Buchholz"),
    "sonneborn_berger": N_("Sonneborn-Berger"),
    "direct_encounter": N_("Direct encounter"),
    "wins": N_("Wins"),
}
# For a lesson: how ties are broken, by the first tie-break.
TIE_LINES: dict[TieBreak | None, str] = {
    "buchholz_cut1": N_("With equal points, whoever met stronger opponents is ahead."),
    "buchholz": N_("With equal points, whoever met stronger opponents is ahead."),
    "sonneborn_berger": N_("With equal points, whoever beat stronger opponents is ahead."),
    "direct_encounter": N_("With equal points, the games between those players decide."),
    "wins": N_("With equal points, whoever has more wins is ahead."),
    None: N_("Players who are level share the place."),
}
UNPLAYED: dict[Kind, str] = {
    "bye": N_("Bye"),
    "forfeit_win": N_("Opponent did not come"),
    "forfeit_loss": N_("Did not come"),
    "void": N_("Void game"),
    "missed": N_("Did not play"),
    "pending": N_("Playing"),
    "annulled": N_("Not counted"),
}
REMARKS: dict[Remark, str] = {
    "no_game": N_("No game played"),
    "left_out": N_("Missed most games"),
    "missed_play_off": N_("Rose above the cut after the play-off was seeded"),
}
STAGES: dict[Stage, str] = {
    "play_off": N_("Play-off"),
    "quarter_final": N_("Quarter-final"),
    "semi_final": N_("Semi-final"),
    "third_place": N_("For third place"),
    "final": N_("Final"),
}
PRESENCE: dict[Presence, str] = {
    "expected": N_("Not checked in"),
    "withdrawn": N_("Withdrawn"),
    "disqualified": N_("Disqualified"),
}


def remarks(row: Row) -> list[str]:
    """What stands beside a player's name, in English."""
    texts = (row.seed and STAGES["play_off"], PRESENCE.get(row.status), row.remark and REMARKS[row.remark])
    return [text for text in texts if text]


def round_title(state: Tournament, round: int, language: Language) -> str:
    """A play-off's last rounds go by their names."""
    _, stage = translator(language, __name__), named_rounds(state).get(round)
    return _(STAGES[stage]) if stage else _.pgettext("tournament", "Round {n}", n=round)


def figure(value: float | None, language: Language) -> str:
    return "–" if value is None else format_decimal(value, "0.##", locale=language)


def spaced_code(code: str) -> str:
    return " ".join(re.findall(r"\d{1,3}", code))


def card_link(address: str, token: str) -> str:
    """The token is in the fragment, which a browser sends to no server."""
    return f"{address}/card#token={token}"


def date_of(moment: int) -> date:
    """By the server's calendar, which in a classroom is the room's."""
    return datetime.fromtimestamp(moment / 1000).date()


def formatted(day: date, pattern: str, language: Language) -> str:
    return format_date(day, pattern, locale=_locale(language))


def day(moment: int, language: Language) -> str:
    return formatted(date_of(moment), "long", language)


def days(first: int, last: int, language: Language) -> str:
    one, other = sorted((date_of(first), date_of(last)))
    return (
        day(first, language)
        if one == other
        else f"{formatted(one, 'long', language)} – {formatted(other, 'long', language)}"
    )


def _locale(language: Language) -> str:
    return "en_GB" if language == "en" else language
