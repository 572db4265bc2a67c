"""Other people's licences, which must go wherever their code goes."""

import shutil
import sys
from pathlib import Path
from typing import NamedTuple

# SQLite is in the public domain, and its package has no text.
NEEDS_NO_TEXT = ("blessing",)
HEADING = "Parobots comes with these programs and libraries. Each one's licence is in the folder of its name."


class Part(NamedTuple):
    """`texts` lie in `folder`. `licence` is a short name, or empty."""

    name: str
    version: str
    licence: str
    folder: Path
    texts: list[Path]


def write_licences(parts: list[Part], target: Path) -> None:
    if lacking := [part.name for part in parts if not part.texts and part.licence not in NEEDS_NO_TEXT]:
        sys.exit(
            f"These come with no text of their licence, so they cannot be passed on: {', '.join(lacking)}"
        )
    for part in parts:
        for text in part.texts:
            copy = target / part.name / text.relative_to(part.folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(text, copy)
    lines = sorted((f"{part.name} {part.version}  {part.licence}".strip() for part in parts), key=str.lower)
    (target / "README.txt").write_text("\n".join([HEADING, "", *lines, ""]), "utf-8", newline="\r\n")
