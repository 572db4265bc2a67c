"""The addresses at which a room's phones reach this server."""

import re
import socket
from ipaddress import ip_address

import ifaddr
from aiohttp import web
from msgspec import Struct

from server.runtime.context import RUNTIME

# The host as given, and the port that was bound.
LISTENING = web.AppKey("listening", list[tuple[str, int]])

ADDRESS_COOKIE = "address"
PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Proto", "X-Real-IP", "Via")
EVERY_INTERFACE = ("", "0.0.0.0", "::")
# The first pattern that fits an adapter's name gives its rank. Windows names the device, and
# some in its own language. Linux and macOS give short names, and a Mac laptop's Wi-Fi is en0.
HOTSPOT, WIFI, WIRED, VIRTUAL = range(4)
ADAPTER_KINDS = (
    (HOTSPOT, r"wi-fi direct|hosted network|размещ[её]нной сети|^ap\d"),
    (
        VIRTUAL,
        r"virtual|виртуальн|vmware|hyper-v|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi|loopback"
        r"|^(docker|podman|cni|lx[cd]|br-|bridge|veth|virbr|vbox|vmnet|vmenet|vnic|u?tun|tap|wg|zt|ppp|ipsec)",
    ),
    (WIFI, r"wi-?fi|wireless|wlan|802\.11|беспроводн|^wl|^en0$"),
)


class Address(Struct):
    url: str
    adapter: str


def is_local(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_at_the_server(request: web.Request) -> bool:
    """Whether the caller sits at the computer where the database's files lie anyway."""
    if request.app[RUNTIME].config.behind_proxy or any(name in request.headers for name in PROXY_HEADERS):
        return False
    own, *_ = request.get_extra_info("sockname") or [None]
    return request.remote is not None and (request.remote == own or is_local(request.remote))


def phone_addresses(request: web.Request) -> list[str]:
    """Best first, and never empty: where phones have no way in, the address that the request came to."""
    return [address.url for address in room_addresses(request)] or [f"{request.scheme}://{request.host}"]


def room_addresses(request: web.Request) -> list[Address]:
    """Best first, after the organiser's choice. Empty when only this machine can connect."""
    if not (is_local(request.url.host or "") and is_at_the_server(request)):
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


def _unlikeliness(ip: str, adapter: str) -> tuple[bool, bool, int, bool]:
    kind = next((kind for kind, names in ADAPTER_KINDS if re.search(names, adapter.lower())), WIRED)
    return ip_address(ip).is_link_local, not is_connected(ip), kind, not ip.startswith("192.168.")


def is_connected(ip: str) -> bool:
    """Windows lists the address of a hotspot that is off, or of an unplugged cable, but will not bind it."""
    try:
        with socket.socket() as trial:
            trial.bind((ip, 0))
    except OSError:
        return False
    return True
