"""ESLint and `tsc --checkJs`, on every script that exempt.txt does not list."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Collection, Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.programs import NODE, NPM

HERE = Path(__file__).resolve().parent
MODULES = HERE / "node_modules"
SUFFIXES = (".js", ".mjs", ".cjs")
NOT_OURS = ("node_modules", "dist")
# tsc indents every line of an error but the first.
TSC_ERROR = re.compile(r"^\S.*(?:\n .*)*", re.MULTILINE)


def exempt_scripts() -> set[str]:
    lines = (HERE / "exempt.txt").read_text(encoding="utf-8").splitlines()
    return {line for line in lines if line and not line.startswith("#")}


def scripts_in(root: Path) -> set[str]:
    found = set()
    for folder, folders, files in os.walk(root):
        is_venv = "pyvenv.cfg" in files
        folders[:] = [name for name in folders if not (is_venv or name in NOT_OURS or name.startswith("."))]
        found |= {
            Path(folder, name).relative_to(root).as_posix() for name in files if name.endswith(SUFFIXES)
        }
    return found


def faults(root: Path, exempt: Collection[str], static_folders: Mapping[str, Path]) -> list[str]:
    """`static_folders` says where an import of /static/NAME/ leads."""
    scripts = scripts_in(root)
    new = sorted(scripts.difference(exempt))
    source = [script for script in new if not script.startswith("tests/")]
    return [
        *(f"{script} is listed in exempt.txt, but does not exist." for script in sorted({*exempt} - scripts)),
        *(_lint(root, new) if new else []),
        *(_check_types(root, source, exempt, static_folders) if source else []),
    ]


def import_paths(static_folders: Mapping[str, Path]) -> dict[str, list[str]]:
    return {f"/static/{name}/*": [f"{folder.as_posix()}/*"] for name, folder in static_folders.items()}


def _lint(root: Path, scripts: Sequence[str]) -> list[str]:
    options = ["--config", str(HERE / "eslint.config.js"), "--max-warnings", "0"]
    report = _run(root, "eslint/bin/eslint.js", *options, *scripts)
    return [report] if report else []


def _check_types(
    root: Path, scripts: Sequence[str], exempt: Collection[str], static_folders: Mapping[str, Path]
) -> list[str]:
    project = {
        "extends": (HERE / "tsconfig.json").as_posix(),
        "compilerOptions": {"paths": import_paths(static_folders)},
        "files": [(root / script).as_posix() for script in scripts],
    }
    with TemporaryDirectory() as folder:
        Path(folder, "tsconfig.json").write_text(json.dumps(project), encoding="utf-8")
        report = _run(root, "typescript/bin/tsc", "--project", folder, "--pretty", "false")
    # tsc checks whatever a script imports, and has no option to leave a file out.
    return [error for error in TSC_ERROR.findall(report) if error.partition("(")[0] not in exempt]


def _run(root: Path, program: str, *arguments: str) -> str:
    """What the program says if it fails, and nothing if it passes."""
    command = [NODE.require(), str(MODULES / program), *arguments]
    done = subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8")
    if not done.returncode:
        return ""
    return f"{done.stdout}\n{done.stderr}".strip() or f"{program} ended with status {done.returncode}."


def install() -> None:
    """Does nothing, and needs no network, if these versions were installed before."""
    declared = (HERE / "package.json").read_bytes() + (HERE / "package-lock.json").read_bytes()
    stamp, wanted = MODULES / "installed", sha256(declared).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    npm = NPM.require()
    print(
        f"Installing into {MODULES}. This happens once, and needs the internet.", file=sys.stderr, flush=True
    )
    if subprocess.call([npm, "ci", "--include=dev", "--no-audit", "--no-fund"], cwd=HERE, stdout=sys.stderr):
        sys.exit("The installation failed. Check the internet connection, and run the command again.")
    stamp.write_text(wanted)
