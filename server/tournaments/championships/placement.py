"""Which section a class or an age group belongs to."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from domain.tournament.state import Tournament
from server.tournaments.roster.looks import label_key

_SPAN = re.compile(r"([0-9]+)\s*(?:[-‐‑–—−]\s*([0-9]+)|(\+))?")


def placement(sections: Sequence[Tournament], groups: Iterable[str]) -> dict[str, str | None]:
    """The one that has most of the group, or else bears its name, or else names its year: 5–6 takes 5A."""
    names = {each.id: each.section.name for each in sections if each.section}
    entered: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for each in sections:
        for group, count in Counter(player.group for player in each.entrants() if player.group).items():
            entered[label_key(group)][each.id] = count

    def section_for(group: str) -> str | None:
        key = label_key(group)
        fitting = (
            [id for id, count in entered[key].items() if count == max(entered[key].values())]
            or [id for id in names if key == label_key(names[id])]
            or [id for id in names if _names_the_year(names[id], group)]
        )
        return fitting[0] if len(fitting) == 1 else None

    return {group: section_for(group) for group in dict.fromkeys(groups)}


def _names_the_year(name: str, group: str) -> bool:
    if (found := _SPAN.search(group)) is None:
        return False
    year = int(found[1])
    return any(
        int(low) <= year and (plus or year <= int(high or low)) for low, high, plus in _SPAN.findall(name)
    )
