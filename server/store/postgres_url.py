"""Tells a database's URL from a file's name, without ever repeating a password."""

import re
from typing import Any
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from server.store.base import CannotOpen

_ANY_URL = re.compile(r"\s*[A-Za-z][\w+.-]+://|.*\bpassword\s*=", re.DOTALL)
_HOST = r"(?:\[[0-9A-Fa-f:.]+\]|[^@/?#:,\s]*)(?::[0-9]{1,5})?"
_POSTGRES_URL = re.compile(
    rf"""postgres(?:ql)?://
        (?:(?P<user>[^@/?\#:]*)(?::[^@/?\#]*)?@)?
        (?P<place>{_HOST}(?:,{_HOST})*(?:/[^@?\#&=]*)?)
        (?:\?(?:\w+=[^&\#]*(?:&|$))*)?""",
    re.VERBOSE,
)

# psql's own parameters that asyncpg lacks, and would send to the server as settings.
_TUNING = {
    "client_encoding",
    "keepalives",
    "keepalives_count",
    "keepalives_idle",
    "keepalives_interval",
    "load_balance_hosts",
    "gssdelegation",
    "sslcompression",
    "sslsni",
    "tcp_user_timeout",
}
# Those that ask for a protection that asyncpg lacks, each with the values that only wish for it.
_PROTECTIONS = {
    "channel_binding": ("disable", "prefer"),
    "gssencmode": ("disable", "prefer"),
    "sslcertmode": ("allow",),
    "require_auth": (),
    "requirepeer": (),
    "sslcrldir": (),
}
UNREADABLE = (
    "the database's URL cannot be read: write it as postgresql://USER:PASSWORD@HOST:PORT/NAME, "
    "with any @ / ? # or % in the password percent-encoded"
)
NO_CERTIFICATE = "that sslmode needs the database's root certificate: add &sslrootcert=FILE to the URL"


def is_url(location: str) -> bool:
    """Also true of a mistyped one, which must not become the name of a new file."""
    return _ANY_URL.match(location) is not None


def for_the_driver(url: str) -> dict[str, Any]:
    """A URL of psql's as arguments for asyncpg."""
    place, _, query = url.partition("?")
    # Unlike a form, psql takes a plus sign for itself.
    given = dict(parse_qsl(query.replace("+", "%2B")))
    for name, harmless in _PROTECTIONS.items():
        if name in given and given.pop(name) not in harmless:
            raise CannotOpen(
                f"Parobots cannot honour {name} in the database's URL; use sslmode=verify-full instead"
            )
    seconds = max(0, int(given.pop("connect_timeout", 0)))
    given.setdefault("application_name", given.pop("fallback_application_name", "parobots"))
    arguments: dict[str, Any] = {"timeout": seconds} if seconds else {}
    # For psql the query overrules the rest of the URL, and for asyncpg only an argument does.
    for name, argument in (("dbname", "database"), ("user", "user"), ("password", "password")):
        if name in given:
            arguments[argument] = given[name]
    if "," not in place and given.keys() & {"host", "hostaddr", "port"}:
        parts, address = urlsplit(place), given.pop("hostaddr", None)
        host = given.get("host") or unquote(parts.hostname or "") or address
        if address and given.get("sslmode") != "verify-full":
            host = address
        ports = given.get("port") or str(parts.port or "")
        arguments |= {"host": host and host.split(","), "port": ports.split(",") if ports else None}
    kept = {name: value for name, value in given.items() if name not in _TUNING}
    return arguments | {"dsn": f"{place}?{urlencode(kept, quote_via=quote)}"}


def without_secrets(url: str) -> str:
    parts = _POSTGRES_URL.fullmatch(url)
    if parts is None:
        raise CannotOpen(UNREADABLE)
    user = f"{parts['user']}@" if parts["user"] else ""
    return f"postgresql://{user}{parts['place']}"
