"""A championship's archive: each section's own archive, and the table of schools that they give."""

import json
from collections.abc import Sequence
from typing import Any

from domain.limits import MOST_SECTIONS
from domain.tournament.state import Tournament
from projections.tournament.championship import (
    championship_title,
    is_final,
    not_removed,
    school_table,
    section_name,
)
from projections.tournament.standings import standings
from replays.archive.files import CHAMPIONSHIP, ArchiveReader
from replays.archive.packing import packed, zipped
from replays.archive.verify import ArchiveFailed, read_json


def section_path(number: int) -> str:
    return f"sections/{number}.zip"


def published_championship(sections: Sequence[Tournament]) -> dict[str, Any]:
    schools = [
        {
            "place": row.place,
            "school": row.club,
            "points": row.points,
            "sections": {part.tournament: part.points for part in row.parts},
        }
        for row in school_table((state, standings(state)) for state in sections)
    ]
    first = not_removed(sections)[0]
    return {
        "title": championship_title(first.settings.title, first.section),
        "final": is_final(sections),
        "sections": [{"tournament": state.id, "name": section_name(state)} for state in sections],
        "schools": schools,
    }


def championship_archive(sections: Sequence[tuple[Tournament, bytes]]) -> bytes:
    """Of each section in order, and its archive."""
    summary = published_championship([state for state, _ in sections])
    members = [packed(section_path(number), content) for number, (_, content) in enumerate(sections, 1)]
    return zipped(
        [packed(CHAMPIONSHIP, json.dumps(summary, ensure_ascii=False, indent=1).encode()), *members]
    )


class ChampionshipReader(ArchiveReader):
    main_file = CHAMPIONSHIP

    def section_paths(self) -> list[str]:
        paths = [path for number in range(1, MOST_SECTIONS + 1) if (path := section_path(number)) in self]
        if not paths:
            raise ArchiveFailed(section_path(1), "it is missing")
        return paths


def check_championship(archive: ChampionshipReader, sections: Sequence[Tournament]) -> None:
    """`sections` are what the archives at its `section_paths` were verified to hold."""
    championship = sections[0].section.championship if sections[0].section else None
    for number, (path, state) in enumerate(zip(archive.section_paths(), sections, strict=True), 1):
        if path != section_path(number):
            raise ArchiveFailed(section_path(number), "it is missing")
        if state.section is None or (state.section.championship, state.section.number) != (
            championship,
            number,
        ):
            raise ArchiveFailed(path, f"this is not section {number} of this championship")
    if read_json(archive, CHAMPIONSHIP) != published_championship(sections):
        raise ArchiveFailed(
            CHAMPIONSHIP, "the sections' archives give other sections or another table of schools"
        )
