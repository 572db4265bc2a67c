"""A review in a child's words. A name is always the subject of its sentence, as Russian needs."""

from collections.abc import Iterator, Sequence

from domain.value import Value
from projections.language import N_, Language, translator
from projections.vocabulary import Words
from server.viewer.review.model import KeyMoment, MomentKind, Reason, Review, Slip, SlipKind

# Less luck than this is not worth a name.
NOTABLE_LUCK = 0.05

_TITLES: dict[MomentKind, str] = {
    "mistake": N_("Round {round}: {name} can do better"),
    "lucky": N_("Round {round}: {name} makes a lucky guess"),
    "idle": N_("Round {round}: {name} hands in no program"),
}
_REASONS: dict[Reason, str] = {
    "hits": N_("The better program hits a rival more often."),
    "harder": N_("The better program takes more lives from a rival."),
    "safer": N_("The better program keeps the Golem safer from blows."),
    "knights": N_("The better program beats more Knights, and Knights decide a tie."),
    "position": N_("The better program leaves the Golem better placed for what comes next."),
}
_SLIP_NAMES: dict[SlipKind, str] = {
    "wall": N_("steps into a wall"),
    "empty_strike": N_("strikes at nothing"),
    "unused_bonus": N_("leaves unused a Bonus that would have won"),
    "idle": N_("hands in no program"),
}


class MomentText(Value, frozen=True):
    title: str
    text: str


class ReviewText(Value, frozen=True):
    """`moments` and `slips` match the review's, one for one."""

    summary: list[str]
    moments: list[MomentText]
    slips: list[str]


def told(review: Review, names: Sequence[str], language: Language) -> ReviewText:
    teller = _Teller(names, language)
    return ReviewText(
        list(teller.summary(review)),
        [teller.moment(moment) for moment in review.moments],
        [teller.slip(slip) for slip in review.slips],
    )


def slip_name(kind: SlipKind, language: Language) -> str:
    return translator(language, __name__)(_SLIP_NAMES[kind])


def in_hundred(chance: float) -> int:
    return round(100 * chance)


class _Teller:
    def __init__(self, names: Sequence[str], language: Language) -> None:
        self._words, self._language = Words(names, language), language
        self._translate = translator(language, __name__)

    def summary(self, review: Review) -> Iterator[str]:
        _ = self._translate
        if not review.chances or (len(review.chances) == 1 and review.ending):
            yield _("No round has been played, so there is nothing to review.")
            return
        yield from self._ending(review)
        yield self._verdict(review)
        last = review.chances[-1].chances
        for seat in range(1, len(last) + 1):
            start, cards, end = (in_hundred(each[seat - 1]) for each in (review.start, review.luck, last))
            yield _(
                "{name}: a chance of {start}% at the start, {cards} from the cards, {choices} from choices.",
                name=self._words.player(seat),
                start=start,
                cards=_signed(cards),
                choices=_signed(end - start - cards),
            )

    def moment(self, moment: KeyMoment) -> MomentText:
        title = self._translate(
            _TITLES[moment.kind], round=moment.round, name=self._words.player(moment.seat)
        )
        return MomentText(title, " ".join(self._sentences(moment)))

    def slip(self, slip: Slip) -> str:
        _, name, what = self._translate, self._words.player(slip.seat), slip_name(slip.kind, self._language)
        if not slip.line:
            return _("Round {round}: {name} {slip}.", round=slip.round, name=name, slip=what)
        text = _(
            "Round {round}, line {line}: {name} {slip}.",
            round=slip.round,
            line=slip.line,
            name=name,
            slip=what,
        )
        if slip.better:
            winning = _("The winning line is {cards}.", cards=self._words.line(slip.better[slip.line - 1]))
            return f"{text} {winning}"
        return text

    def _ending(self, review: Review) -> Iterator[str]:
        _ = self._translate
        if review.ending is None:
            yield _("The game was not played to its end, so the review stops where it does.")
        elif review.ending == "stopped":
            yield _("The game was stopped early, and counts as it stood.")
        for each in review.resignations:
            name, chance = self._words.player(each.seat), in_hundred(each.chance)
            yield _(
                "Round {round}: {name} resigns, with a chance of {chance}% left.",
                round=each.round,
                name=name,
                chance=chance,
            )

    def _verdict(self, review: Review) -> str:
        _, last = self._translate, review.chances[-1].chances
        leader = last.index(max(last))
        alone, name = last.count(max(last)) == 1, self._words.player(leader + 1)
        luck, choices = review.luck[leader], review.choices[leader]
        if alone and review.start[leader] - 1 / len(last) > max(luck, choices, NOTABLE_LUCK):
            return _("{name} comes out ahead, mostly thanks to a better start.", name=name)
        if max(map(abs, review.luck)) < NOTABLE_LUCK:
            return _("The cards favoured nobody: it all came down to the players’ choices.")
        if not alone:
            luckiest = review.luck.index(max(review.luck)) + 1
            return _("{name} had the luckier cards.", name=self._words.player(luckiest))
        if luck <= -NOTABLE_LUCK:
            return _("{name} comes out ahead in spite of unlucky cards.", name=name)
        if luck > choices:
            return _("{name} comes out ahead, more by lucky cards than by choices.", name=name)
        return _("{name} comes out ahead, more by choices than by lucky cards.", name=name)

    def _sentences(self, moment: KeyMoment) -> Iterator[str]:
        _ = self._translate
        if moment.kind == "lucky":
            yield _("It worked, but that took luck: a rival might well have played something else.")
        elif moment.kind == "idle":
            yield _("With no program, the Golem just stands there.")
        if moment.reason is None:
            yield _("Nothing else was clearly better, so it was a fair risk to take.")
            return
        yield _(_REASONS[moment.reason])
        yield _(
            "Against what a rival might well play, its chance to win is about {best}%, not {chance}%.",
            best=in_hundred(moment.best),
            chance=in_hundred(moment.chance),
        )
        if moment.kind != "lucky" and moment.better_outcome <= moment.outcome:
            yield _("This time it would not have helped, but nobody could know that beforehand.")


def _signed(points: int) -> str:
    return f"{points:+d}".replace("-", "−") if points else "0"
