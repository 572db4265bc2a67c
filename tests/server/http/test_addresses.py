import pytest
from ifaddr import IP, Adapter

from server.http import addresses

HOTSPOT = ("192.168.137.1", "Microsoft Wi-Fi Direct Virtual Adapter #2")
WINDOWS = [
    HOTSPOT,
    ("10.1.4.20", "Intel(R) Wi-Fi 6 AX201 160MHz"),
    ("192.168.1.5", "Realtek PCIe GbE Family Controller"),
    ("192.168.56.1", "VirtualBox Host-Only Ethernet Adapter"),
    ("172.20.0.1", "Hyper-V Virtual Ethernet Adapter"),
    ("169.254.7.7", "Microsoft Wi-Fi Direct Virtual Adapter"),
]
DONGLE = [("10.0.0.2", "NETGEAR WG111v3 Wireless-G USB Adapter"), ("192.168.0.2", "Intel(R) Ethernet I219-V")]
MAC = [("172.20.10.2", "en0"), ("10.0.0.9", "en5"), ("192.168.64.1", "bridge100"), ("10.8.0.2", "utun3")]
LINUX = [("10.42.0.1", "wlp3s0"), ("192.168.1.5", "enp2s0"), ("192.168.56.1", "vboxnet0")]


def ranked(monkeypatch, found, disconnected=None):
    adapters = [Adapter(name, name, [IP(ip, 24, name)]) for ip, name in found]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(addresses, "is_connected", lambda ip: ip != disconnected)
    return addresses.network_adapters()


@pytest.mark.parametrize("best_first", [WINDOWS, DONGLE, MAC, LINUX])
def test_a_hotspot_comes_before_wifi_cables_and_virtual_machines(monkeypatch, best_first):
    assert ranked(monkeypatch, reversed(best_first)) == best_first


def test_a_hotspot_that_is_off_gives_way(monkeypatch):
    assert ranked(monkeypatch, WINDOWS, disconnected=HOTSPOT[0])[0] == WINDOWS[1]
