"""Makes the ZIP for 64-bit Windows, on any system. It runs in .venv, with the `bundle` extra."""

import shutil
import tempfile
import tomllib
from pathlib import Path

from tools.bundle.libraries import add_libraries
from tools.bundle.licences import write_licences
from tools.bundle.python import add_python
from tools.environment import ROOT

TOP = Path(__file__).with_name("top")


def bundle_path() -> Path:
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    return ROOT / "dist" / f"Parobots-{version}-windows.zip"


def make_bundle() -> Path:
    target = bundle_path()
    target.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as temporary:
        scratch = Path(temporary)
        # Explorer unpacks a ZIP into a folder of its name, so the starter lies at the top.
        folder = shutil.copytree(TOP, scratch / "bundle")
        parts = add_python(folder / "program", scratch)
        parts += add_libraries(folder / "program" / "Lib" / "site-packages", scratch)
        write_licences(parts, folder / "licences")
        Path(shutil.make_archive(str(scratch / "whole"), "zip", folder)).replace(target)
    return target
