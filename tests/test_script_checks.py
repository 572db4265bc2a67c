import json

import pytest

from tools.environment import ROOT
from tools.programs import NODE
from tools.script_checks import HERE, MODULES, exempt_scripts, faults, scripts_in
from tools.script_checks.browser_support import PROMISED, unsupported

needs_node = pytest.mark.skipif(
    not (NODE.find() and MODULES.exists()), reason="`run.py lint` installs ESLint and TypeScript"
)
OLD = "server/static/old.js"
SOUND = """import { twice } from "/static/web/old.js";
/** @param {number} n */
export const fourTimes = (n) => twice(twice(n));
"""


def faults_with(root, scripts):
    old = "var unused = nowhere;\nexport function twice(n) { return 2 * n; }\n"
    for name, text in {OLD: old, **scripts}.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return faults(root, {OLD}, {"web": root / "server/static"})


def test_the_exempt_scripts_exist():
    assert exempt_scripts() - scripts_in(ROOT) == set()


def test_an_exempt_script_that_is_gone_is_a_fault(tmp_path):
    assert faults(tmp_path, {OLD}, {}) == [f"{OLD} is listed in exempt.txt, but does not exist."]


def test_the_lock_file_pins_each_package_and_names_no_address_to_get_it_from():
    packages = json.loads((HERE / "package-lock.json").read_text())["packages"]
    del packages[""]
    assert {"node_modules/eslint", "node_modules/typescript"} <= set(packages)
    assert all("integrity" in package and "resolved" not in package for package in packages.values())


@needs_node
@pytest.mark.slow
def test_a_sound_script_passes_whatever_is_wrong_in_the_exempt_one_that_it_imports(tmp_path):
    untyped = "export const same = (value) => value;\n"
    assert faults_with(tmp_path, {"server/static/new.js": SOUND, "tests/helper.js": untyped}) == []


@needs_node
@pytest.mark.slow
def test_each_check_fails_on_a_script_that_is_not_listed(tmp_path):
    scripts = {
        "server/static/untyped.js": "export const same = (value) => value;\n",
        "server/static/mistyped.mjs": f'{SOUND}fourTimes("2");\n',
        "server/static/misimported.js": 'export { thrice } from "/static/web/old.js";\n',
        "server/static/too-new.js": "export const last = [1].findLast(Boolean);\n",
        "server/static/markup.js": 'document.body.innerHTML = "";\n',
        "tests/unused.js": "const unused = 1;\n",
    }
    eslint, *tsc = faults_with(tmp_path, scripts)
    assert all(rule in eslint for rule in ("no-unused-vars", "no-restricted-properties"))
    assert "old.js" not in eslint
    assert {error.partition("(")[0] for error in tsc} == set(list(scripts)[:4])


TOO_NEW = {
    "old.js": {
        "Object.hasOwn({}, 'a');": "javascript.builtins.Object.hasOwn",
        "export const last = (list) => list.findLast(Boolean);": "*.findLast",
        "[1].toSorted();": "javascript.builtins.Array.toSorted",
        "structuredClone(1);": "api.structuredClone",
        "AbortSignal.timeout(1);": "api.AbortSignal.timeout_static",
        "document.createElement('form').requestSubmit();": "api.HTMLFormElement.requestSubmit",
        "navigator.vibrate(1);": "api.Navigator.vibrate",
        "/(?<=a)b/.test('');": "javascript.regular_expressions.lookbehind_assertion",
        "class A { static {} }": "javascript.classes.static.initialization_blocks",
        "navigator.vibrate?.(1); [1].at(-1); ({ toSorted() {} }).toSorted();": None,
    },
    "old.css": {
        "html:has(p) { color: red; }": "css.selectors.has",
        "p { height: 1dvh; }": "css.types.length.viewport_percentage_units_dynamic",
        "p { color: color-mix(in srgb, red, blue); }": "css.types.color.color-mix",
        "p { translate: 1px; }": "css.properties.translate",
        "p { overflow: clip; }": "css.properties.overflow.clip",
        "p { b { color: red; } }": "css.selectors.nesting",
        "@media (width > 1px) {}": "css.at-rules.media.range_syntax",
        "p { height: 1vh; height: 1dvh; -webkit-user-select: none; user-select: none; }": None,
    },
    "old.html": {"<p popover>": "html.global_attributes.popover", '<dialog title="inert">': None},
}


@needs_node
@pytest.mark.slow
def test_what_a_promised_browser_lacks_is_found_in_any_script_style_or_template(tmp_path):
    (tmp_path / "server").mkdir()
    for name, lines in TOO_NEW.items():
        (tmp_path / "server" / name).write_text("\n".join(lines))
    assert {fault.partition(" is not in ")[0] for fault in unsupported(tmp_path, {})} == {
        f"server/{name}:{number}: {key}"
        for name, lines in TOO_NEW.items()
        for number, key in enumerate(lines.values(), 1)
        if key
    }


def test_the_check_holds_to_the_versions_that_the_pages_and_the_docs_promise():
    safari, chrome, firefox = (PROMISED[name] for name in ("safari_ios", "chrome_android", "firefox_android"))
    shell = (ROOT / "server/http/web/templates/base.html").read_text(encoding="utf-8")
    assert f"iOS {safari}, Chrome {chrome} or Firefox {firefox}" in shell
    docs = (ROOT / "docs/playing.md").read_text(encoding="utf-8")
    assert all(
        f"| {row} |" in docs for row in (f"Safari | {safari}", f"Chrome | {chrome}", f"Firefox | {firefox}")
    )
