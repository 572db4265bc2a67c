"""Makes links of the rule ids that a rule's text names."""

import re

from markupsafe import Markup

from projections.rulebook import rules

_RULE_ID = re.compile(r"\b([A-Z]\d+)\b")


def ids_in(text: str) -> set[str]:
    return set(_RULE_ID.findall(text)) & rules("en").keys()


def with_rule_links(text: str, prefix: str = "/rules#") -> Markup:
    """Each link leads to `prefix` and the id."""
    ids, link = ids_in(text), Markup('<a href="{0}{1}">{1}</a>')
    return Markup().join(link.format(prefix, word) if word in ids else word for word in _RULE_ID.split(text))
