"""The addresses at which a room's phones reach this server."""

from ipaddress import ip_address

import ifaddr
from aiohttp import web
from msgspec import Struct

# The host as given, and the port that was bound.
LISTENING = web.AppKey("listening", list[tuple[str, int]])

ADDRESS_COOKIE = "address"
EVERY_INTERFACE = ("", "0.0.0.0", "::")
# Adapters that lead to a virtual machine or a tunnel, and hardly ever to the room.
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "virtual", "tun", "tap", "vpn", "wg")


class Address(Struct):
    url: str
    adapter: str


def is_local(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def phone_addresses(request: web.Request) -> list[str]:
    """Best first, and never empty: where phones have no way in, the address that the request came to."""
    return [address.url for address in room_addresses(request)] or [f"{request.scheme}://{request.host}"]


def room_addresses(request: web.Request) -> list[Address]:
    """Best first, after the organiser's choice. Empty when only this machine can connect."""
    if not (is_local(request.url.host or "") and is_local(request.remote or "")):
        return [Address(f"{request.scheme}://{request.host}", "")]
    host, port = request.app[LISTENING][0]
    found = [
        Address(f"http://{ip}:{port}", adapter)
        for ip, adapter in network_adapters()
        if host in (ip, *EVERY_INTERFACE)
    ]
    return sorted(found, key=lambda address: address.url != request.cookies.get(ADDRESS_COOKIE))


def network_adapters() -> list[tuple[str, str]]:
    """This machine's IPv4 addresses with their adapters' names, the likeliest classroom Wi-Fi first."""
    found = [
        (ip.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not is_local(ip.ip)
    ]
    return sorted(found, key=lambda pair: _unlikeliness(*pair))


def _unlikeliness(ip: str, adapter: str) -> tuple[bool, bool, bool]:
    virtual = any(word in adapter.lower() for word in VIRTUAL_ADAPTERS)
    return ip_address(ip).is_link_local, virtual, not ip.startswith("192.168.")
