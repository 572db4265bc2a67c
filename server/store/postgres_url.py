"""Tells a database's URL from a file's name, without ever repeating a password."""

import re

from server.store.base import CannotOpen

_ANY_URL = re.compile(r"\s*[A-Za-z][\w+.-]+://|.*\bpassword\s*=", re.DOTALL)
_HOST = r"(?:\[[0-9A-Fa-f:.]+\]|[^@/?#:,\s]*)(?::[0-9]{1,5})?"
_POSTGRES_URL = re.compile(
    rf"""postgres(?:ql)?://
        (?:(?P<user>[^@/?\#:]*)(?::[^@/?\#]*)?@)?
        (?P<place>{_HOST}(?:,{_HOST})*(?:/[^@?\#&=]*)?)
        (?:\?[^@\#]*)?""",
    re.VERBOSE,
)

UNREADABLE = (
    "the database's URL cannot be read: write it as postgresql://USER:PASSWORD@HOST:PORT/NAME, "
    "with any @ / ? # or % in the password percent-encoded"
)
NO_CERTIFICATE = "that sslmode needs the database's root certificate: add &sslrootcert=FILE to the URL"


def is_url(location: str) -> bool:
    """Also true of a mistyped one, which must not become the name of a new file."""
    return _ANY_URL.match(location) is not None


def without_secrets(url: str) -> str:
    parts = _POSTGRES_URL.fullmatch(url)
    if parts is None:
        raise CannotOpen(UNREADABLE)
    user = f"{parts['user']}@" if parts["user"] else ""
    return f"postgresql://{user}{parts['place']}"
