"""The client's address and scheme, as the reverse proxy in front of the server reports them."""

import ipaddress

from aiohttp import web
from aiohttp.typedefs import Handler


@web.middleware
async def trust_the_proxy(request: web.Request, handler: Handler) -> web.StreamResponse:
    scheme = "https" if _last(request, "X-Forwarded-Proto") == "https" else request.scheme
    try:
        remote = str(ipaddress.ip_address(_last(request, "X-Forwarded-For")))
    except ValueError:
        remote = request.remote or ""
    return await handler(request.clone(remote=remote, scheme=scheme))


def _last(request: web.Request, header: str) -> str:
    """The proxy adds its word at the end. All before it came from the client."""
    return request.headers.getall(header, [""])[-1].rpartition(",")[2].strip()
