"""A set of rules as a JSON file. `ClubRules.check` decides what is impossible, and this says why."""

import msgspec
from msgspec import UNSET

from domain.cards import ACTION_CARD_COUNT, GolemKind
from domain.club_rules import ClubRules
from domain.limits import MAX_DECK_CARDS, MAX_GOLEM_FIGURE, MAX_ROUNDS, MAX_RULES_BYTES
from domain.messages import Phrase
from domain.refusal import Refusal
from domain.scenario import BoxChanges
from domain.scenario_check import TERRAIN_CARDS
from projections.phrases import Phrases, settled
from projections.rulebook import name_of
from replays import strict_json
from replays.errors import Unreadable
from replays.files import as_text

_ = Phrases(__name__)


def read_rules(content: bytes) -> ClubRules:
    """Raises Unreadable. The set is not checked yet, since options may still be laid over it."""
    if len(content) > MAX_RULES_BYTES:
        raise Unreadable(_("A set of rules is at most {size} KiB.", size=MAX_RULES_BYTES // 1024))
    try:
        return strict_json.convert(strict_json.parse(as_text(content)), ClubRules)
    except Unreadable as error:
        raise Unreadable(_("This is not a set of rules ({cause}).", cause=str(error))) from None


def write_rules(rules: ClubRules) -> bytes:
    return msgspec.json.format(msgspec.json.encode(rules), indent=1) + b"\n"


def playable(rules: ClubRules) -> ClubRules:
    """The set, trimmed. Raises a Refusal in plain words if no game could be played by it."""
    try:
        rules.check()
    except Refusal as refusal:
        raise Refusal(refusal.code, _why_not(rules, refusal.rule), refusal.rule) from None
    return rules.trimmed()


def _why_not(rules: ClubRules, rule: str | None) -> Phrase:
    box = rules.full_box()
    match rule:
        case "G1":
            return _("A game has 1 to {most} rounds.", most=MAX_ROUNDS)
        case "S7":
            return _("Each player lays 0 to 2 tokens.")
        case "C3":
            kind = next(kind for kind in box.golems if _is_impossible(rules, kind))
            return _(
                "{golem}: a Golem needs 1 to {most} lives, 1 to {lines} lines, a strike of 0 to {most} "
                "and a reach of 1 to {most}.",
                golem=settled(lambda language: name_of("golem", kind, language)),
                most=MAX_GOLEM_FIGURE,
                lines=ACTION_CARD_COUNT,
            )
        case "C4":
            return _("The event deck holds 0 to {most} cards, all of known kinds.", most=MAX_DECK_CARDS)
        case "C7" if 0 <= sum(box.luck.values()) < rules.full_options().rounds:
            return _(
                "The luck deck needs a card for every round. Cards: {cards}. Rounds: {rounds}.",
                cards=sum(box.luck.values()),
                rounds=rules.full_options().rounds,
            )
        case "C7":
            return _(
                "The luck deck holds at most {most} cards, and no count is below 0.", most=MAX_DECK_CARDS
            )
        case "C2" if len(box.terrain) != TERRAIN_CARDS:
            return _("The terrain deck has nine cards, not {count}.", count=len(box.terrain))
        case "C2":
            return _("A terrain card names one of its exits twice.")
        case _ if not all(tile.exits for tile in box.terrain.values()):
            return _("A terrain card has no exit, so nothing can join it.")
    return _(
        "No way was found to join the nine terrain cards into one dungeon. Give some of them more exits."
    )


def _is_impossible(rules: ClubRules, kind: GolemKind) -> bool:
    if rules.box.golems is UNSET or kind not in rules.box.golems:
        return False
    try:
        ClubRules(box=BoxChanges(golems={kind: rules.box.golems[kind]})).check()
    except Refusal:
        return True
    return False
