"""The bundle's own Python: conda-forge's build, which runs from any folder."""

import asyncio
import json
import shutil
import sys
from pathlib import Path

import rattler

from tools.bundle.licences import Part

VERSION = "3.11"
# What Python's package brings with it, and a server has no use for.
UNUSED_PACKAGES = ("tk", "vc", "vcomp14", "ca-certificates", "tzdata")
UNUSED_MODULES = ("ensurepip", "idlelib", "lib2to3", "test", "tkinter", "turtledemo", "venv", "_tkinter.pyd")
# With this file, Python ignores PYTHONHOME, PYTHONPATH, the registry and the user's own packages.
# Its paths are relative, so the name of the folder does not matter.
SEARCH_PATH = "Lib\nDLLs\nLib\\site-packages\n"


def add_python(folder: Path, scratch: Path) -> list[Part]:
    prefix = scratch / "python"
    try:
        asyncio.run(_install(prefix))
    except Exception as error:  # rattler's errors share no narrower class
        sys.exit(f"Python for Windows could not be fetched from conda-forge: {error}")
    unused = shutil.ignore_patterns(*UNUSED_MODULES, "__pycache__", "_test*.pyd", "*.pdb")
    for name in ("Lib", "DLLs"):
        shutil.copytree(prefix / name, folder / name, ignore=unused)
    # Beside python.exe, Windows finds a DLL before any other program's copy of it.
    for file in (prefix / "python.exe", *prefix.glob("*.dll"), *prefix.glob("Library/bin/*.dll")):
        shutil.copy(file, folder)
    (folder / f"python{VERSION.replace('.', '')}._pth").write_text(SEARCH_PATH)
    return [_part(record) for record in prefix.glob("conda-meta/*.json")]


async def _install(prefix: Path) -> None:
    found = await rattler.solve(["conda-forge"], [f"python {VERSION}.*"], platforms=["win-64", "noarch"])
    wanted = [record for record in found if record.name.normalized not in UNUSED_PACKAGES]
    await rattler.install(wanted, prefix, platform=rattler.Platform("win-64"), show_progress=False)


def _part(record: Path) -> Part:
    package = json.loads(record.read_bytes())
    texts = Path(package["extracted_package_dir"], "info", "licenses")
    files = [file for file in texts.rglob("*") if file.is_file()]
    return Part(package["name"], package["version"], package["license"], texts, files)
