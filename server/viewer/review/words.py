"""A review in a child's words. A name is always the subject of its sentence, as Russian needs."""

from collections.abc import Iterator, Sequence

from domain.value import Value
from projections.language import N_, Language, translator
from projections.vocabulary import Words
from server.viewer.review.model import KeyMoment, Reason, Review, Slip, SlipKind, Swing, leader_of

# Less luck than this is not worth a name.
NOTABLE_LUCK = 0.05

_LUCKY = N_("Round {round}: {name} makes a lucky guess")
_IDLE = N_("Round {round}: {name} hands in no program")
# For each reason, the title of a mistake, and what the better program does.
_REASONS: dict[Reason, tuple[str, str]] = {
    "hits": (
        N_("Round {round}: {name} misses a chance to hit"),
        N_("The better program reaches a rival and strikes."),
    ),
    "ambush": (
        N_("Round {round}: {name} could set a trap"),
        N_("The better program sets a trap: it strikes where a rival is likely to come."),
    ),
    "timing": (
        N_("Round {round}: {name} could strike more surely"),
        N_("Both programs strike, but the better one is harder to dodge or to block."),
    ),
    "harder": (
        N_("Round {round}: {name} could hit harder"),
        N_("The better program takes more lives from a rival."),
    ),
    "safer": (
        N_("Round {round}: {name} is open to a blow"),
        N_("The better program keeps the Golem safer from blows."),
    ),
    "knights": (
        N_("Round {round}: {name} lets a Knight go"),
        N_("The better program beats more Knights, and Knights decide a tie."),
    ),
    "position": (
        N_("Round {round}: {name} could find a better place"),
        N_("The better program leaves the Golem better placed for what comes next."),
    ),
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
    """`figures` has a sentence for each seat, or none. `moments` and `slips` match the review's."""

    verdict: list[str]
    figures: list[str]
    swing: str | None
    moments: list[MomentText]
    slips: list[str]

    @property
    def summary(self) -> list[str]:
        return [*self.verdict, *self.figures]


def told(review: Review, names: Sequence[str], language: Language) -> ReviewText:
    teller = _Teller(names, language)
    return ReviewText(
        list(teller.conclusion(review)),
        list(teller.figures(review)) if _has_a_round(review) else [],
        teller.swing(review.swing) if review.swing else None,
        [teller.moment(moment) for moment in review.moments],
        [teller.slip(slip) for slip in review.slips],
    )


def slip_name(kind: SlipKind, language: Language) -> str:
    return translator(language, __name__)(_SLIP_NAMES[kind])


def in_hundred(chance: float) -> int:
    return round(100 * chance)


def short_of_sure(chance: float) -> float:
    """A key moment's chance is against a sample of programs, and some other one might still beat it."""
    return min(max(chance, 0.01), 0.99)


def causes_of(review: Review, seat: int) -> tuple[int, int, int]:
    """The start, the cards and the choices, in whole points that sum to the seat's last chance."""
    start, luck, end = (each[seat - 1] for each in (review.start, review.luck, review.chances[-1].chances))
    dealt = in_hundred(start + luck)
    return in_hundred(start), dealt - in_hundred(start), in_hundred(end) - dealt


class _Teller:
    def __init__(self, names: Sequence[str], language: Language) -> None:
        self._words, self._language = Words(names, language), language
        self._translate = translator(language, __name__)

    def conclusion(self, review: Review) -> Iterator[str]:
        _ = self._translate
        if not _has_a_round(review):
            yield _("No round has been played, so there is nothing to review.")
            return
        yield from self._ending(review)
        yield self._verdict(review)

    def figures(self, review: Review) -> Iterator[str]:
        _ = self._translate
        for seat in range(1, len(review.luck) + 1):
            start, cards, choices = causes_of(review, seat)
            yield _(
                "{name}: a chance of {start}% at the start, {cards} from the cards, {choices} from choices.",
                name=self._words.player(seat),
                start=start,
                cards=_signed(cards),
                choices=_signed(choices),
            )

    def swing(self, swing: Swing) -> str:
        _ = self._translate
        return _(
            "Round {round} changes the most: {name} goes from a chance of {before}% to {after}%.",
            round=swing.round,
            name=self._words.player(swing.seat),
            before=in_hundred(swing.before),
            after=in_hundred(swing.after),
        )

    def moment(self, moment: KeyMoment) -> MomentText:
        pattern = _IDLE if moment.kind == "idle" else _LUCKY
        if moment.kind == "mistake" and moment.reason:
            pattern = _REASONS[moment.reason][0]
        title = self._translate(pattern, round=moment.round, name=self._words.player(moment.seat))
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
        leader = leader_of(last)
        if leader is None:
            level = (
                _("On the board, first place is shared.") if review.ending else _("Nobody is clearly ahead.")
            )
            if max(review.luck) < NOTABLE_LUCK:
                return level + " " + _("The cards favoured nobody.")
            luckiest = self._words.player(review.luck.index(max(review.luck)) + 1)
            return level + " " + _("{name} had the luckier cards.", name=luckiest)
        name = self._words.player(leader)
        start, luck, choices = (each[leader - 1] for each in (review.start, review.luck, review.choices))
        if start - 1 / len(last) > max(luck, choices, NOTABLE_LUCK):
            return _("{name} comes out ahead, mostly thanks to a better start.", name=name)
        if abs(luck) < NOTABLE_LUCK:
            return _("{name} comes out ahead, and the cards had little to do with it.", name=name)
        if luck < 0:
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
        yield _(_REASONS[moment.reason][1])
        yield _(
            "Against what a rival might play, it lifts the chance to win from about {chance}% to {best}%.",
            best=in_hundred(short_of_sure(moment.best)),
            chance=in_hundred(short_of_sure(moment.chance)),
        )
        if moment.kind != "lucky":
            yield from self._in_the_real_round(moment)

    def _in_the_real_round(self, moment: KeyMoment) -> Iterator[str]:
        _, ngettext, gain = self._translate, self._translate.ngettext, moment.gain
        if gain.wins:
            yield _("This time it would have won the game on the spot.")
        elif moment.better_outcome <= moment.outcome:
            yield _("This time it would not have helped, but nobody could know that beforehand.")
        elif gain.dealt and not (gain.spared and moment.reason == "safer"):
            yield ngettext(
                "This time the rival would have lost {n} more life.",
                "This time the rival would have lost {n} more lives.",
                gain.dealt,
            )
        elif gain.spared:
            yield ngettext(
                "This time it would have saved {n} life.",
                "This time it would have saved {n} lives.",
                gain.spared,
            )


def _has_a_round(review: Review) -> bool:
    """A game that ended in its set-up has one point, for that end."""
    return len(review.chances) > (1 if review.ending else 0)


def _signed(points: int) -> str:
    return f"{points:+d}".replace("-", "−") if points else "0"
