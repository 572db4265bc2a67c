"""Holds every script, style and template to the browsers that we promise, by MDN's compatibility data."""

import json
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from tools.programs import NODE
from tools.script_checks import HERE, MODULES, import_paths

PROMISED = {
    "safari": "15.4",
    "safari_ios": "15.4",
    "chrome": "92",
    "chrome_android": "92",
    "firefox": "98",
    "firefox_android": "98",
}
# What a browser may lack, by what happens there. A key covers those below it.
HARMLESS = {
    "the projector's button is not shown": (
        "api.Document.exitFullscreen",
        "api.Document.fullscreenElement",
        "api.Document.fullscreenEnabled",
        "api.Element.requestFullscreen",
    ),
    "Firefox on Android cannot print, as the docs say": ("api.Window.print",),
    "paper gets the browser's own margins and breaks": ("css.at-rules.page", "css.properties.break-after"),
    "the browser's own look stays": (
        "css.properties.accent-color",
        "css.properties.cursor",
        "css.properties.font-family",
        "css.properties.resize",
    ),
    "the keyboard does as it usually does": (
        "html.global_attributes.autocapitalize",
        "html.global_attributes.autocorrect",
        "html.global_attributes.autofocus",
    ),
}

_TAG = re.compile(r"<([a-z]+)((?:\"[^\"]*\"|[^\">])*)>")
_ATTRIBUTE = re.compile(r"([a-z-]+)(?:=\"[^\"]*\")?")


class Use(NamedTuple):
    """The first of `keys` that MDN knows is the feature. `*.name` is a member of an unknown type."""

    file: str
    line: int
    keys: list[str]


def unsupported(root: Path, static_folders: Mapping[str, Path]) -> list[str]:
    found, harmless = set(), tuple(f"{key}." for keys in HARMLESS.values() for key in keys)
    for use in (*_in_scripts_and_styles(root, static_folders), *_in_templates(root)):
        key = next((key for key in use.keys if key in _features()), None)
        if key and not f"{key}.".startswith(harmless) and (browsers := _lacking(key)):
            found.add((Path(use.file).relative_to(root).as_posix(), use.line, key, browsers))
    return [f"{file}:{line}: {key} is not in {browsers}." for file, line, key, browsers in sorted(found)]


def _in_scripts_and_styles(root: Path, static_folders: Mapping[str, Path]) -> list[Use]:
    wanted = {
        "scripts": [file.as_posix() for file in (root / "server").rglob("*.*js")],
        "styles": [file.as_posix() for file in (root / "server").rglob("*.css")],
        "paths": import_paths(static_folders),
    }
    with TemporaryDirectory() as folder:
        Path(folder, "wanted.json").write_text(json.dumps(wanted), encoding="utf-8")
        command = [NODE.require(), str(HERE / "features_used.js"), str(Path(folder, "wanted.json"))]
        return [Use(**use) for use in json.loads(subprocess.check_output(command))]


def _in_templates(root: Path) -> Iterator[Use]:
    for file in (root / "server").rglob("*.html"):
        text = file.read_text(encoding="utf-8")
        for tag in _TAG.finditer(text):
            element, line = f"html.elements.{tag[1]}", text.count("\n", 0, tag.start()) + 1
            yield Use(str(file), line, [element])
            for name in _ATTRIBUTE.findall(re.sub(r"\{[{%].*?[}%]\}", "", tag[2])):
                yield Use(str(file), line, [f"{element}.{name}", f"html.global_attributes.{name}"])


@cache
def _features() -> dict[str, list[dict[str, Any]]]:
    """Each key's support by browser. `*.name` has that of every member of that name."""
    features = defaultdict(list)

    def collect(key: str, node: dict[str, Any]) -> None:
        if "__compat" in node:
            features[key].append(node["__compat"]["support"])
            if re.fullmatch(r"(api|javascript\.builtins)\.\w+\.\w+", key):
                features[f"*.{key.rpartition('.')[2]}"].append(node["__compat"]["support"])
        for name in node.keys() - {"__compat"}:
            collect(f"{key}.{name}", node[name])

    data = json.loads((MODULES / "@mdn/browser-compat-data/data.json").read_bytes())
    for area in ("api", "css", "html", "javascript"):
        collect(area, data[area])
    return dict(features)


@cache
def _lacking(key: str) -> str:
    return ", ".join(
        f"{browser} {version}"
        for browser, version in PROMISED.items()
        if not any(_has(support.get(browser, []), version) for support in _features()[key])
    )


def _has(support: dict[str, Any] | list[dict[str, Any]], version: str) -> bool:
    """From that version until today, under its plain name and with no flag."""
    plain = [
        each
        for each in (support if isinstance(support, list) else [support])
        if each["version_added"] and not each.keys() & {"prefix", "alternative_name", "flags"}
    ]
    return any(_number(each["version_added"]) <= _number(version) for each in plain) and any(
        "version_removed" not in each for each in plain
    )


def _number(version: str) -> tuple[int, ...]:
    """MDN writes "≤37" where it does not know how much earlier, and "preview" for what is not released."""
    return tuple(map(int, re.findall(r"\d+", version))) or (10**6,)
