"""Signs in the browser of the machine that serves.

The database holds only hashes, so this browser's token is kept in a file beside it. Every start
uses the same one, and a second start learns from the file where the running server answers.
The address may be left from an earlier start, so whoever answers must first prove that start's nonce.
"""

import secrets
import threading
import webbrowser
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.parse import quote

import aiohttp
import msgspec
from aiohttp import web

from domain.refusal import Refusal
from server.http.operations import Health
from server.identity.keys import PEOPLE
from server.identity.people import ORGANISER
from server.runtime.context import RUNTIME
from server.runtime.lifecycle import proof
from server.serve import local_url
from server.store import file_beside
from server.store.backup_folder import written_whole
from server.store.keys import STORE
from server.store.sqlite_files import OWNER_ONLY

SUFFIX = ".browser"
ANSWER_SECONDS = 5


class SignIn(msgspec.Struct, frozen=True):
    url: str = ""
    token: str = ""
    nonce: str = ""

    def link(self, path: str = "/organiser") -> str:
        return f"{self.url}{path}#token={quote(self.token)}"


def open_in_browser(url: str) -> threading.Thread:
    # Some systems' browsers do not return until they are closed.
    opening = threading.Thread(target=webbrowser.open, args=[url], daemon=True)
    opening.start()
    return opening


async def sign_in(app: web.Application) -> SignIn:
    """Issues a token only if the kept one is lost, or was replaced."""
    path, given = file_beside(app[STORE].location, SUFFIX), app[RUNTIME].config.organiser_token
    token = _read(path).token
    if not given:
        try:
            await app[PEOPLE].identify(token)
        except Refusal:
            token = await app[PEOPLE].issue(ORGANISER)
    _write(path, SignIn(local_url(app), token, app[RUNTIME].lifecycle.nonce))
    return SignIn(local_url(app), given or token)


async def running_server(database: str | None, given_token: str | None) -> SignIn | None:
    """The last sign-in on this database, if a server takes it at this moment."""
    kept = _read(file_beside(database, SUFFIX))
    found = SignIn(kept.url, given_token or kept.token)
    challenge = secrets.token_hex(16)
    with suppress(aiohttp.ClientError, TimeoutError, ValueError):
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(ANSWER_SECONDS)) as session:
            ask = partial(session.get, allow_redirects=False, raise_for_status=True)
            async with ask(f"{found.url}/healthz", params={"challenge": challenge}) as answer:
                health = msgspec.json.decode(await answer.read(), type=Health)
            if kept.nonce and health.proof == proof(kept.nonce, challenge):
                async with ask(f"{found.url}/api/me", headers={"Authorization": f"Bearer {found.token}"}):
                    return found
    return None


def _read(path: Path) -> SignIn:
    try:
        return msgspec.json.decode(path.read_bytes(), type=SignIn)
    except (OSError, ValueError):
        return SignIn()


def _write(path: Path, kept: SignIn) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with written_whole(path) as file:
        file.touch(OWNER_ONLY)
        file.write_bytes(msgspec.json.encode(kept))
