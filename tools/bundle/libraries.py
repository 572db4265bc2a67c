"""Parobots and its libraries for Windows, at the versions in constraints.txt."""

import re
import shutil
import subprocess
import sys
from importlib.metadata import PathDistribution
from pathlib import Path

from tools.bundle.licences import Part
from tools.bundle.python import VERSION
from tools.environment import CONSTRAINTS, ROOT

LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def add_libraries(folder: Path, scratch: Path) -> list[Part]:
    # pip would choose the dependencies of the system that it runs on, whatever --platform says.
    windows = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", VERSION]
    wanted = ["-r", "pyproject.toml", "-c", CONSTRAINTS.name, "--only-binary", ":all:"]
    _uv("pip", "install", *windows, *wanted, "--link-mode", "copy", "--target", str(folder))
    # These start the Python that made the bundle.
    for scripts in ("bin", "Scripts"):
        shutil.rmtree(folder / scripts, ignore_errors=True)
    parts = [_part(info) for info in folder.glob("*.dist-info")]

    _uv("build", "--wheel", "--build-constraints", CONSTRAINTS.name, "--out-dir", str(scratch / "wheel"))
    [wheel] = scratch.glob("wheel/*.whl")
    shutil.unpack_archive(wheel, folder, "zip")
    return parts


def _uv(*arguments: str) -> None:
    if subprocess.call(
        [sys.executable, "-m", "uv", *arguments, "--quiet", "--python", sys.executable], cwd=ROOT
    ):
        sys.exit("The bundle's libraries could not be put together. The lines above say why.")


def _part(info: Path) -> Part:
    metadata = PathDistribution(info).metadata
    named = metadata.get("License-Expression") or metadata.get("License", "")
    files = [file for file in info.rglob("*") if file.is_file()]
    texts = [file for file in files if LICENCE_FILE.search(str(file.relative_to(info)))]
    folder = info / "licenses" if all(text.is_relative_to(info / "licenses") for text in texts) else info
    return Part(metadata["Name"], metadata["Version"], "" if "\n" in named else named, folder, texts)
