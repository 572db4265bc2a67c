"""Records that cite a variant's own rule, which the rulebook words."""

from domain import events as e
from domain.evolve import Event
from domain.rulesets import FIRST_RULESET, ruleset_named
from projections.explain.draft import Draft
from projections.explain.settling import what_was_due
from projections.rulebook import rule


def by_own_rule(why: Draft, event: Event) -> str | None:
    """The verdict, or None if the record's teller has it."""
    if why.after.ruleset == FIRST_RULESET or not isinstance(event, e.Consequence):
        return None
    verdict = why.words.by_rulebook("explanation", why.story.record(why.seq).type, why.story.seen(why.seq))
    if verdict:
        ruleset = ruleset_named(why.after.ruleset)
        if any(effect.rule == event.rule for effect in (ruleset.chest, *ruleset.effects.values())):
            what_was_due(why)
        why.fact(rule(event.rule, why.language).parts[0].text, event.rule)
    return verdict
