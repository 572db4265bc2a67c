"""Reads the pages' scripts: what each imports, and which messages it uses."""

import posixpath
import re
from functools import cache
from pathlib import Path

from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file

from projections.language import message_key
from server.http.web.assets import static_folders

# Also finds an import for its effect alone, and one that is made later, by `import()`.
ANY_IMPORT = re.compile(r"""(?:\bfrom|\bimport\s*\(?)\s*["'](\.{0,2}/[^"']+\.js)["']""")
EXTRACTING = {"jsx": False, "template_string": True, "parse_template_string": True}


@cache
def all_scripts() -> dict[str, Path]:
    """By their addresses."""
    return {
        f"/static/{name}/{path.relative_to(folder).as_posix()}": path
        for name, folder in static_folders().items()
        for path in folder.rglob("*.js")
    }


def resolve(importer: str, imported: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), imported))


def with_imports(entry: str) -> set[str]:
    found, unread = {entry}, [entry]
    while unread:
        new = _imports(unread.pop()) - found
        found |= new
        unread += new
    return found


@cache
def _imports(address: str) -> frozenset[str]:
    source = all_scripts()[address].read_text(encoding="utf-8")
    return frozenset(resolve(address, imported) for imported in ANY_IMPORT.findall(source))


@cache
def messages_in(address: str) -> frozenset[str]:
    """Their keys in a catalogue."""
    found = extract_from_file("javascript", all_scripts()[address], DEFAULT_KEYWORDS, (), EXTRACTING)
    return frozenset(
        message_key(message if isinstance(message, str) else message[0], context)
        for _line, message, _comments, context in found
    )
