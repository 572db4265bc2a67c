from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from domain import events as e
from domain.annotations import Annotation, Flagged, ResultEntered, Ruled, SeatArrived
from domain.rulings import is_ranking
from domain.value import Value
from projections.explain import chance, commands, ending, fight, programs, settling, setup, steps, variants
from projections.explain.absences import absences
from projections.explain.annotations import annotation
from projections.explain.draft import Draft
from projections.explain.model import Explanation
from projections.explain.story import Moment, Story
from projections.language import Language
from projections.secrets import Viewer
from projections.vocabulary import Words

# Each writes the chain of causes into the draft, and returns the verdict.
TELLERS: dict[type, Callable[[Draft, Any], str]] = {
    e.GameCreated: setup.game_created,
    e.CommandAccepted: commands.command_accepted,
    e.DeckShuffled: chance.deck_shuffled,
    e.QuestionAsked: commands.question_asked,
    e.QuestionLapsed: commands.question_lapsed,
    e.Passed: commands.passed,
    e.TileDrawn: setup.tile_drawn,
    e.TilePutUnder: setup.tile_put_under,
    e.TileLaid: setup.tile_laid,
    e.GolemPlaced: setup.golem_placed,
    e.KnightPlaced: setup.knight_placed,
    e.TokenPlaced: setup.token_placed,
    e.RoundStarted: programs.round_started,
    e.ProgramHandedIn: programs.program_handed_in,
    e.ProgramsLaid: programs.programs_laid,
    e.LineStarted: programs.line_started,
    e.ConditionDecided: programs.condition_decided,
    e.GolemTurned: steps.golem_turned,
    e.GolemBlocked: steps.golem_blocked,
    e.BarrelPushed: steps.barrel_pushed,
    e.GolemMoved: steps.golem_moved,
    e.ChestEntered: steps.chest_entered,
    e.CardDrawn: steps.card_drawn,
    e.GolemStruck: fight.golem_struck,
    e.GolemDefended: fight.golem_defended,
    e.KnightStunned: fight.knight_stunned,
    e.BarrelBroken: fight.barrel_broken,
    e.LogicRemoved: fight.logic_removed,
    e.DamageSummed: fight.damage_summed,
    e.GolemFell: fight.golem_fell,
    e.ChestOpened: settling.chest_opened,
    e.CardSettled: settling.card_settled,
    e.NothingHappened: settling.nothing_happened,
    e.KnightAttacked: settling.knight_attacked,
    e.KnightRepelled: settling.knight_repelled,
    e.KnightsScattered: settling.knights_scattered,
    e.GreedGranted: settling.greed_granted,
    e.CardStolen: programs.card_stolen,
    e.CardSwapped: programs.card_swapped,
    e.RoundEnded: programs.round_ended,
    e.PlayerResigned: commands.player_resigned,
    e.GameEnded: ending.game_ended,
}


class Selection(Value, frozen=True):
    """Which explanations are wanted: those that meet every condition given. Round 0 is the set-up."""

    seq: int | None = None
    round: int | None = None
    line: int | None = None
    seat: int | None = None
    rule: str | None = None
    kind: str | None = None

    def spans(self, seq: int, round_: int, line: int) -> bool:
        return self.seq in (None, seq) and self.round in (None, round_) and self.line in (None, line)

    def admits(self, explanation: Explanation) -> bool:
        return (
            self.seat in (None, *explanation.seats)
            and self.kind in (None, explanation.kind)
            and self.rule in (None, *(cited.id for cited in explanation.rules))
        )


class Explainer:
    """Explains records that `verify` found sound. Of a running game it tells what `viewer` may know."""

    def __init__(
        self,
        moments: Iterable[Moment],
        language: Language,
        viewer: Viewer = "all",
        names: Sequence[str] = (),
        lone_line: bool = False,
    ) -> None:
        """`names` stand in for the log's nicknames."""
        self.story = Story(moments, viewer, names, lone_line)
        self.language = language
        self.words = Words(self.story.names, language)

    def explain(self, seq: int) -> Explanation:
        why, event = Draft(self.story, seq, self.language), self.story.event(seq)
        if isinstance(event, Annotation):
            return self._explain_note(why, event)
        why.concerns(getattr(event, "seat", None))
        why.look_at(getattr(event, "at", None))
        verdict = variants.by_own_rule(why, event) or TELLERS[type(event)](why, event)
        return why.finish(self.story.record(seq).type, verdict, getattr(event, "rule", None))

    def select(self, selection: Selection) -> list[Explanation]:
        seqs = range(1, self.story.last + 1)
        spanned = [seq for seq in seqs if selection.spans(seq, *self.story.round_and_line(seq))]
        return [found for seq in spanned for found in self._all_at(seq) if selection.admits(found)]

    def _all_at(self, seq: int) -> Iterator[Explanation]:
        yield self.explain(seq)
        if isinstance(self.story.event(seq), e.LineStarted):
            yield from absences(self.story, seq, self.language)

    def _explain_note(self, why: Draft, note: Annotation) -> Explanation:
        # `verify` checks only a note's place in the chain, so it may name seats that the game lacks.
        seats = len(why.after.players)
        if isinstance(note, Flagged | SeatArrived):
            note = note if 1 <= note.seat <= seats else Annotation()
        elif isinstance(note, Ruled | ResultEntered) and note.places and not is_ranking(note.places, seats):
            note = Annotation()
        why.concerns(getattr(note, "seat", None))
        return why.finish(self.story.seen(why.seq)["kind"][:64], annotation(why, note))
