"""An official result in words."""

from collections.abc import Iterator, Sequence

from projections.language import N_, Language, translator
from projections.official_result import Decided, OfficialResult, Why
from projections.tournament.results import Uncounted
from projections.vocabulary import Words

WHY: dict[Why, str] = {
    "stopped": N_("The game was stopped, and ranked as it stood."),
    "last_standing": N_("Only the winner's Golem was left standing."),
    "fell_later": N_("The winner's Golem fell last."),
    "less_damage": N_("The winner's Golem has less damage."),
    "more_knights": N_("The Golems were level, and the winner beat more Knights."),
    "resignation": N_("Won by resignation."),
    "level": N_("The best Golems finished level."),
    "absent": N_("Whoever does not come loses."),
    "higher_seed": N_("With no winner, the higher seed goes on."),
    "lot": N_("With no winner, a lot says who goes on."),
    "played_again": N_("Another game decides this table."),
    "set_aside": N_("The tournament does not count this game."),
    "held": N_("The final standings do not count this ruling until the organiser decides."),
    "restarted": N_("The table was started again."),
}
UNCOUNTED: dict[Uncounted, str] = {
    "not_in_event": N_(
        "This game does not count in the tournament, and no ruling on it changes the standings."
    ),
    "held": N_(
        "The last ruling is not applied yet. The standings are final, so the organiser is asked about it."
    ),
    "final": N_(
        "The last ruling is not applied. This tournament's regulations never change final standings."
    ),
    "reopen": N_(
        "The last ruling is not applied. The organiser must open the tournament again and enter that result."
    ),
    "type_it": N_("The last ruling is not applied. The organiser must enter that result by hand."),
    "typed": N_("The result that was typed in still counts. To replace it, rule that the result is changed."),
}


def why_texts(language: Language) -> dict[Why, str]:
    return {why: translator(language, __name__)(text) for why, text in WHY.items()}


class ResultText:
    def __init__(self, names: Sequence[str], language: Language) -> None:
        self._words = Words(names, language)
        self._translate = translator(language, __name__)

    def outcome(self, result: Decided) -> str:
        """Who wins."""
        _ = self._translate
        if not result.places:
            return _("The game is void.")
        if len(result.absent) == len(result.places):
            return _("Nobody came, so nobody wins.")
        return self._words.result(result.places)

    def grounds(self, result: OfficialResult) -> str:
        """Who decided it, why, and what counted before."""
        return " ".join(self._grounds(result))

    def whole(self, result: OfficialResult) -> str:
        return " ".join([self.outcome(result), *self._grounds(result)])

    def warning(self, uncounted: Uncounted) -> str:
        return self._translate(UNCOUNTED[uncounted])

    def _grounds(self, result: OfficialResult) -> Iterator[str]:
        _ = self._translate
        if result.source == "organiser":
            yield _("This result was typed in.")
        elif result.source == "ruling":
            yield _("An arbiter ruled so.")
        elif result.source == "game" and result.earlier and "restarted" not in result.why:
            yield _("The result as played counts again.")
        yield from (_(WHY[why]) for why in result.why)
        before = result.earlier[-1] if result.earlier else result
        # A game that is stopped by its tournament had no result of its own worth telling.
        if "stopped" in before.why and result.source in ("organiser", "pairing"):
            yield _("The game on the phones was stopped.")
        elif (before.places, before.absent) != (result.places, result.absent):
            yield _("Before that: “{result}”", result=self._brief(before))

    def _brief(self, result: Decided) -> str:
        return self._words.ranking(result.places) if len(result.places) > 2 else self.outcome(result)
