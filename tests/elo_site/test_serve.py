import socket
import stat
from contextlib import ExitStack

from tests.elo_site.server import DATABASE, MANAGE, Installation, Visitor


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


def test_two_servers_can_start_at_once_on_a_new_folder(install):
    first = install()
    second = install(DATABASE_URL=first.env["DATABASE_URL"])
    for site in first.launch(), second.launch():
        site.await_announcement()
    owner = first.owner()
    assert "Create a league" in Visitor(second.url, cookies=owner.cookies).get("/").text


def test_a_reset_link_leads_to_where_the_site_listens(install):
    site = install()
    site.run("restore", DATABASE)
    site.start()
    link = site.run("reset_link", "olga").stdout.strip()
    assert link.startswith(f"{site.url}/link/")
    assert "New password" in Visitor(link).get("").text


def test_the_site_answers_to_the_host_that_it_listens_on(install):
    site = install(on="sqlite").start("--host", "127.0.0.2")
    visitor = Visitor(f"http://127.0.0.2:{site.port}")
    assert visitor.get("/healthz").text == "ok\n"
    assert "does not know that address" in visitor.get("/", Host="127.0.0.3").text


def test_idle_connections_do_not_use_up_a_low_limit_on_open_files(install):
    site = install(program=["sh", "-c", 'ulimit -n 256; exec "$@"', "sh", *MANAGE]).start()
    with ExitStack() as idle:
        for _ in range(260):
            idle.enter_context(socket.create_connection(("127.0.0.1", site.port)))
        assert "Create a league" in site.owner().get("/").text
    assert "Too many open files" not in site.log.read_text()


def test_a_request_that_is_turned_away_leaves_no_traceback_in_the_log(tmp_path):
    with Installation(tmp_path / "data") as site:
        assert Visitor(site.url).get("/people/", **{"HX-Request": "true"}).status == 403
        assert Visitor(site.url).get("/?q=%00").status == 400
    assert "Forbidden" in site.log.read_text()
    assert "Traceback" not in site.log.read_text()
