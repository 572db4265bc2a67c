"""The sets of rules that this server offers: the shipped, the saved, and which is the default.

A game or an event copies its set, so nothing here is read once it has begun.
"""

from functools import partial
from typing import Any

from domain.club_rules import CHOICES, SHIPPED, ClubRules
from domain.limits import MAX_SAVED_RULES
from domain.refusal import Refusal
from domain.scenario import Name
from domain.value import Value, given
from projections.language import N_, Language, translator
from projections.phrases import Phrases
from projections.rulebook.differences import FullRules, differences
from server.identity.people import new_id
from server.store.base import Store
from server.store.revisions import Revision, revise
from server.store.vault import VaultKind

_ = Phrases(__name__)

_SHIPPED_NAMES = {"standard": N_("Standard"), "balanced": N_("Balanced (by Parobots)")}


class NamedRules(Value, frozen=True):
    name: Name
    rules: ClubRules


class OfferedRules(Value, frozen=True):
    """A `shipped` set cannot be changed. `differences` say in words how the set differs from the standard.

    `options` are what to lay over a preset's: the set's own, with every reading spelled out.
    """

    id: str
    name: str
    shipped: bool
    rules: ClubRules
    options: dict[str, Any]
    differences: list[str]


class RulesOffer(Value, frozen=True):
    """`default` is the id of the set that the pages start from."""

    default: str
    sets: list[OfferedRules]


_SAVED = VaultKind("rule_set", NamedRules)
_DEFAULT = VaultKind("default_rule_set", str)
_SUBJECT = "sets of rules"


async def saved_names(store: Store) -> list[str]:
    return [each.name for each in (await _SAVED.list(store)).values()]


async def offer(store: Store, language: Language) -> RulesOffer:
    saved = sorted((await _SAVED.list(store)).items(), key=lambda item: item[1].name.casefold())
    sets = [*((id, _shipped(id, language)) for id in SHIPPED), *saved]
    default = await _DEFAULT.get(store, "server") or ""
    return RulesOffer(
        default if default in dict(sets) else "standard", [offered(*each, language) for each in sets]
    )


async def known_set(store: Store, id: str | None, language: Language = "en") -> OfferedRules:
    """Without an `id`, the default."""
    wanted = id or await _DEFAULT.get(store, "server") or "standard"
    # An id is letters and digits, and a database may refuse other keys.
    saved = await _SAVED.get(store, wanted) if wanted.isalnum() and wanted not in SHIPPED else None
    if saved:
        return offered(wanted, saved, language)
    if wanted not in SHIPPED and id:
        raise Refusal("not_found", _("There is no such set of rules. It may have been deleted."))
    wanted = wanted if wanted in SHIPPED else "standard"
    return offered(wanted, _shipped(wanted, language), language)


def offered(id: str, named: NamedRules, language: Language) -> OfferedRules:
    options = {name: choice.usual for name, choice in CHOICES.items()} | given(named.rules.options)
    found = differences(FullRules.of_set(named.rules), language, with_options=True)
    return OfferedRules(id, named.name, id in SHIPPED, named.rules, options, [each.text for each in found])


async def save_set(store: Store, named: NamedRules, id: str | None = None) -> str:
    """With an `id`, in the place of that set."""
    return await revise(store, _SUBJECT, partial(_save, named, id))


async def delete_set(store: Store, id: str) -> None:
    """If it was the default, the standard set takes its place."""
    await revise(store, _SUBJECT, partial(_delete, id))


async def make_default(store: Store, id: str) -> None:
    await _DEFAULT.put(store, "server", (await known_set(store, id)).id)


async def _save(named: NamedRules, id: str | None, revision: Revision) -> str:
    store = revision.store
    if id is not None:
        await _require_saved(store, id)
    others = {other: each.name for other, each in (await _SAVED.list(store)).items() if other != id}
    shipped = [_shipped(each, language).name for each in SHIPPED for language in ("en", "ru")]
    if named.name.casefold() in map(str.casefold, [*others.values(), *shipped]):
        raise Refusal(
            "name_taken", _("A set named “{name}” exists already. Choose another name.", name=named.name)
        )
    if len(others) >= MAX_SAVED_RULES:
        raise Refusal(
            "too_many_sets", _("The server keeps {most} sets at most. Delete one.", most=MAX_SAVED_RULES)
        )
    id = id or new_id()
    await revision.commit(_SAVED.overwriting(id, named))
    return id


async def _delete(id: str, revision: Revision) -> None:
    await _require_saved(revision.store, id)
    await revision.commit(_SAVED.overwriting(id, None))


async def _require_saved(store: Store, id: str) -> None:
    if (await known_set(store, id)).shipped:
        raise Refusal("set_shipped", _("This set comes with Parobots, and stays as it is. Save a copy."))


def _shipped(id: str, language: Language) -> NamedRules:
    return NamedRules(translator(language, __name__)(_SHIPPED_NAMES[id]), SHIPPED[id])
