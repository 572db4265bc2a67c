import json

import pytest

from tools.environment import ROOT
from tools.programs import NODE
from tools.script_checks import HERE, MODULES, exempt_scripts, faults, scripts_in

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
        "server/static/lookbehind.js": "export const after = /(?<=a)b/;\n",
        "tests/unused.js": "const unused = 1;\n",
    }
    eslint, *tsc = faults_with(tmp_path, scripts)
    assert all(rule in eslint for rule in ("no-unused-vars", "no-restricted-properties", "a lookbehind"))
    assert "old.js" not in eslint
    assert {error.partition("(")[0] for error in tsc} == set(list(scripts)[:4])
