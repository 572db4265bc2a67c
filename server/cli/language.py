"""Apart from console.py, so that a command with no language need not load the catalogues."""

import ctypes
import locale
import sys

import click

from projections.language import LANGUAGES, Language

language_option = click.option(
    "--lang", "language", type=click.Choice(LANGUAGES, case_sensitive=False), default="en", show_default=True
)


def system_language() -> Language:
    """POSIX says "ru_RU", and Windows "Russian_Russia". There the menus may be Russian in any region."""
    try:
        names = [locale.getlocale()[0] or ""]
    except ValueError:
        names = []
    if sys.platform == "win32":
        names.append(locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), ""))
    return "ru" if any(name.lower().startswith("ru") for name in names) else "en"
