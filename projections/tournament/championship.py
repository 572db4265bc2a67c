"""What a championship's sections have in common: a title, and one table of schools."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct

from domain.tournament.state import Section, Tournament
from projections.tournament.standings import Row, club_places, club_standings, prize_for


class SchoolPart(Struct, frozen=True):
    """What a school scored in one section."""

    tournament: str
    points: float
    # The players whose points count, the best first.
    players: tuple[int, ...]


class SchoolRow(Struct, frozen=True):
    place: int
    club: str
    points: float
    parts: tuple[SchoolPart, ...]
    prize: int | None


def section_title(championship: str, name: str) -> str:
    """Whatever shows or prints a tournament's title then names the section too."""
    return f"{championship} · {name}"


def championship_title(title: str, section: Section | None) -> str:
    """From the title of its first section."""
    return title.removesuffix(section_title("", section.name)) if section else title


def section_name(state: Tournament) -> str:
    return state.section.name if state.section else ""


def not_removed(sections: Sequence[Tournament]) -> Sequence[Tournament]:
    """Two requests at once can remove the last two, and a championship is never left with none."""
    return [each for each in sections if not (each.section and each.section.removed)] or sections


def is_final(sections: Sequence[Tournament]) -> bool:
    return all(state.phase == "closed" for state in sections)


def school_table(sections: Iterable[tuple[Tournament, Sequence[Row]]]) -> list[SchoolRow]:
    """A school scores the sum of its club's points in each section's standings."""
    parts: defaultdict[str, list[SchoolPart]] = defaultdict(list)
    may_win: set[str] = set()
    for state, rows in sections:
        winners = {row.player for row in rows if row.may_win}
        for club in club_standings(rows, state.settings.club_best):
            parts[club.club].append(SchoolPart(state.id, club.points, club.players))
            if winners.intersection(club.players):
                may_win.add(club.club)
    merit = {
        club: (sum(part.points for part in own), any(part.players for part in own))
        for club, own in parts.items()
    }
    return [
        SchoolRow(place, club, merit[club][0], tuple(parts[club]), prize_for(place, club in may_win))
        for club, place in club_places(merit).items()
    ]
