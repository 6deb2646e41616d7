import stat

import ifaddr

from elo_site.management.commands.serve import lan_addresses
from tests.elo_site.server import Installation, Visitor


def test_a_first_start_sets_up_everything_and_a_second_offers_no_link(tmp_path):
    with Installation(tmp_path / "data") as site:
        assert f"Elo Leagues is at {site.url}/" in site.printed
        assert f"Data folder: {site.folder}" in site.printed
        for private in "secret_key", "elo.sqlite3":
            assert stat.S_IMODE((site.folder / private).stat().st_mode) == 0o600
        owner = site.owner()
        assert "Create a league" in owner.get("/").text
        assert "--accent" in owner.get("/static/elo_site/site.css").text
        used = Visitor(site.url).get(site.setup_path)
        assert (used.status, "There is nothing here" in used.text) == (404, True)
        busy = site.run("serve", "--port", site.port, check=False)
        assert (busy.returncode, "another --port" in busy.stderr) == (1, True)
    with site:
        assert "/link/" not in site.printed
        assert "Create a league" in owner.get("/").text


def test_the_wi_fi_address_comes_first_and_loopback_never(monkeypatch):
    addresses = ["127.0.0.1", "172.17.0.1", "169.254.3.4", "192.168.1.20", ("fe80::1", 0, 2)]
    adapter = ifaddr.Adapter("any", "any", [ifaddr.IP(each, 24, "any") for each in addresses])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    assert lan_addresses() == ["192.168.1.20", "172.17.0.1"]
