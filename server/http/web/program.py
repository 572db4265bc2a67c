import os


def program() -> str:
    """What to type where the docs say `parobots`. Someone who starts with run.py has no such command."""
    return os.environ.get("PAROBOTS_PROGRAM", "parobots")
