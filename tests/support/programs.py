import os

import pytest


def required(program):
    """The path of a tools.programs.Program. Without it a test is skipped, except in CI."""
    if path := program.find():
        return path
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(program.advice())
