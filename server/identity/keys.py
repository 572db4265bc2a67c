from aiohttp import web

from replays.notes import Signer
from server.identity.people import People

PEOPLE = web.AppKey("people", People)
SIGNER = web.AppKey("signer", Signer)
