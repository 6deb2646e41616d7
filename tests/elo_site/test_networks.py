from types import SimpleNamespace

import ifaddr
import psutil
import pytest

from elo_site.serving.listening import adapters_by_host
from leagues.core.addresses import Network, record_listening
from tests.browsing import Browser

WI_FI = Network("http://10.0.0.7:8000", "wlan0")
CABLE = Network("http://192.168.1.20:8000", "eth0")


def pretend_adapters(monkeypatch, addresses, down=()):
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    states = dict.fromkeys(down, SimpleNamespace(isup=False))
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)


@pytest.mark.parametrize(
    "real", ["wlp2s0", "enp3s0", "en0", "Intel(R) Wi-Fi 6 AX201", "Realtek PCIe GbE Controller"]
)
def test_a_real_adapter_comes_before_virtual_ones(monkeypatch, real):
    virtual = {
        "vboxnet0": "192.168.57.1",
        "virbr0": "192.168.122.1",
        "docker0": "172.17.0.1",
        "br-3f2a": "192.168.16.1",
        "tun0": "10.8.0.2",
        "utun3": "192.168.200.4",
        "wg0": "192.168.2.2",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "Microsoft Wi-Fi Direct Virtual Adapter": "192.168.137.1",
        "TAP-Windows Adapter V9": "10.9.0.2",
    }
    pretend_adapters(monkeypatch, virtual | {real: "172.20.10.4"})
    best, *others = adapters_by_host("0.0.0.0").items()
    assert best == ("172.20.10.4", real)
    assert len(others) == len(virtual)


def test_an_unplugged_adapter_comes_last_and_a_useless_address_never(monkeypatch):
    useless = {"lo": "127.0.0.1", "eth1": "169.254.3.4", "eth2": ("fe80::1", 0, 2)}
    usable = {"wlan0": "192.168.1.20", "eth0": "10.0.0.7", "eth3": ("fd00::7", 0, 0)}
    pretend_adapters(monkeypatch, useless | usable, down=["wlan0"])
    assert list(adapters_by_host("0.0.0.0")) == ["10.0.0.7", "192.168.1.20"]
    assert list(adapters_by_host("::")) == ["[fd00::7]"]


@pytest.fixture
def laptop(olga, settings, tmp_path):
    """The organiser's browser, on the computer that serves."""
    settings.DATA_DIR = tmp_path
    olga.client.defaults["HTTP_HOST"] = "localhost:8000"
    return olga


def serve_on(*networks):
    record_listening("http://127.0.0.1:8000", list(networks))


def test_a_poster_warns_until_the_site_is_on_a_network(league, laptop):
    poster = laptop.open(league.url("poster", "leaderboard"))
    assert "Phones cannot open this address" in poster.text
    serve_on(WI_FI)
    poster = poster.reload()
    assert f"{WI_FI.url}{league.get_absolute_url()}" in poster.text
    assert "Phones cannot" not in poster.text
    assert "Choose another address" not in poster.text


def test_an_organiser_chooses_the_address_on_posters(league, laptop):
    serve_on(WI_FI, CABLE)
    poster = laptop.open(league.url("poster", "leaderboard"))
    assert "http://10.0.0.7:8000/ (wlan0)" in poster.texts(".notice.screen-only")[0]
    chooser = poster.follow("Choose another address")
    assert chooser.form("Use this address").value("url") == WI_FI.url
    poster = chooser.press("Use this address", {"http://192.168.1.20:8000/ (eth0)": True})
    assert f"{CABLE.url}{league.get_absolute_url()}" in poster.texts(".poster")[0]

    serve_on(WI_FI, Network("http://192.168.1.33:8000", "eth0"))  # the router gave a new address
    assert "http://192.168.1.33:8000/l/" in poster.reload().text
    serve_on(WI_FI)  # the cable is out
    assert f"{WI_FI.url}/l/" in poster.reload().text


def test_links_keep_the_address_that_the_browser_came_by(league, laptop, settings):
    serve_on(WI_FI, CABLE)
    settings.ALLOWED_HOSTS = ["192.168.1.20"]
    laptop.client.defaults["HTTP_HOST"] = "192.168.1.20:8000"
    assert f"{CABLE.url}/l/" in laptop.open(league.url("poster", "leaderboard")).text


def test_elo_url_leaves_nothing_to_choose(league, laptop, settings):
    serve_on(WI_FI, CABLE)
    settings.PUBLIC_URL = "https://elo.example.org"
    assert "https://elo.example.org/l/" in laptop.open(league.url("poster", "leaderboard")).text
    assert "no other address to choose" in laptop.open("/address/").text


def test_only_an_organiser_chooses_and_only_an_address_that_is_served(
    league, laptop, signed_in, django_user_model
):
    serve_on(WI_FI, CABLE)
    assert Browser().open("/address/").heading == "Sign in"
    outsider = Browser(django_user_model.objects.create_user("outsider"))
    assert outsider.open("/address/").heading == "You cannot do that here"
    refused = signed_in.post("/address/", {"url": "http://example.org"})
    assert b"Select a valid choice" in refused.content
    assert laptop.open("/address/", next="//example.org").press("Use this address").url == "/"
