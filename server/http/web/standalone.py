"""Makes pages that work from disk: as one file, or as many that share one style sheet and one script."""

import json
import re
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from typing import Any

from markupsafe import Markup

from projections.language import Language
from server.http.web.assets import static_folders
from server.http.web.page_text import text_script
from server.http.web.pages import render_text
from server.http.web.scripts import resolve

SHARED_STYLES = tuple(f"/static/web/{name}.css" for name in ("base", "controls", "board", "cards"))
# On disk, a browser may count each file as an origin of its own.
LINKED_POLICY = "default-src 'none'; script-src 'self' file:; style-src 'self' file:; base-uri 'none'"
IMPORT = re.compile(r'^import\s*(\{[^}]*\})\s*from\s*"([^"]+)";', re.MULTILINE)
EXPORT = re.compile(r"^export ((?:async )?function\*?|const|class) ([\w$]+)", re.MULTILINE)
OTHER_MODULE_SYNTAX = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)


def standalone_page(
    template: str, language: Language, /, *, script: str, styles: Sequence[str] = (), **context: Any
) -> str:
    """`script` and `styles` are addresses under /static/. The template's `head` block is left out."""
    style = styles_in_one(styles)
    code = _code(language, template.partition("/")[0], script).replace("</script", "<\\/script")
    policy = f"default-src 'none'; script-src {_digest(code)}; style-src {_digest(style)}; base-uri 'none'"
    parts = {"policy": policy, "style": Markup(style), "script": Markup(code)}
    return render_text(template, language, standalone=parts, **context)


def linked_page(template: str, language: Language, /, *, style: str, script: str = "", **context: Any) -> str:
    """`style` and `script` are relative addresses of what `styles_in_one` and `script_file` give."""
    parts = {"policy": LINKED_POLICY, "files": {"style": style, "script": script}}
    return render_text(template, language, standalone=parts, **context)


def styles_in_one(styles: Sequence[str]) -> str:
    return "\n".join(_source(address) for address in (*SHARED_STYLES, *styles))


def script_file(language: Language, feature: str, script: str) -> str:
    """A classic script, since a browser loads no module from disk."""
    return f'(() => {{\n"use strict";\n{_code(language, feature, script)}\n}})();\n'


def _code(language: Language, feature: str, script: str) -> str:
    return text_script(language, feature, script) + bundle(script)


def bundle(entry: str) -> str:
    """One script from a module and all that it imports, each in a function of its own."""
    wrapped: dict[str, str] = {}
    _wrap(entry, wrapped)
    return "\nconst bundled = {};\n" + "\n".join(wrapped.values())


def _wrap(address: str, wrapped: dict[str, str]) -> None:
    def link(found: re.Match[str]) -> str:
        imported = resolve(address, found[2])
        if imported not in wrapped:
            _wrap(imported, wrapped)
        return f"const {found[1].replace(' as ', ': ')} = bundled[{json.dumps(imported)}];"

    source = IMPORT.sub(link, _source(address))
    exported = ", ".join(name for _kind, name in EXPORT.findall(source))
    body = EXPORT.sub(r"\1 \2", source)
    if unknown := OTHER_MODULE_SYNTAX.search(body):
        raise ValueError(f"{address} cannot be bundled: {unknown[0]}")
    wrapped[address] = f"bundled[{json.dumps(address)}] = (() => {{\n{body}\nreturn {{ {exported} }};\n}})();"


def _source(address: str) -> str:
    feature, _, name = address.removeprefix("/static/").partition("/")
    return (static_folders()[feature] / name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
