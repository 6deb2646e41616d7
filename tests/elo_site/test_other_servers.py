"""The site under a WSGI server other than `serve`, and under Django's development server."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.elo_site.server import Visitor, eventually, free_port, is_listening

WAITRESS_SERVE = Path(sys.executable).with_name("waitress-serve")


def waitress_command(port):
    return [WAITRESS_SERVE, f"--listen=127.0.0.1:{port}", "elo_site.wsgi:application"]


def waitress_refusal(site):
    done = subprocess.run(
        waitress_command(site.port), env=site.env, capture_output=True, text=True, timeout=60
    )
    assert done.returncode != 0
    return done.stderr


@contextmanager
def running(command, site, port):
    """A visitor to another server, which has this site's environment and writes to its log."""
    with site.log.open("a") as log:
        # In a session of its own, so that the reloader's child stops with it.
        server = subprocess.Popen(
            command, env=site.env, stdout=log, stderr=log, start_new_session=True
        )
    try:
        eventually(lambda: is_listening(port) or server.poll() is not None)
        assert server.poll() is None, site.log.read_text()
        yield Visitor(f"http://127.0.0.1:{port}")
    finally:
        if server.poll() is None:
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()


def test_another_wsgi_server_can_serve_the_site_with_serve_beside_it(install):
    port = free_port()
    site = install(ELO_URL=f"http://127.0.0.1:{port}").start()
    with running(waitress_command(port), site, port) as visitor:
        assert f"Create the owner's account: {visitor.url}/link/" in site.printed
        site.url = visitor.url
        owner = site.owner()
        assert "Leaderboard" in owner.post("/new/demo/").text
        assert "--accent" in owner.get("/static/elo_site/site.css").text
        assert "There is nothing here" in visitor.get("/nowhere/").text


def test_another_wsgi_server_does_not_start_empty_when_the_database_is_lost(install):
    site = install(on="sqlite")
    site.run("migrate")
    (site.folder / "elo.sqlite3").unlink()
    assert "has been used, but has no elo.sqlite3" in waitress_refusal(site)
    assert not (site.folder / "elo.sqlite3").exists()


def test_no_real_server_will_show_debug_pages(install):
    site = install(on="sqlite", DJANGO_SETTINGS_MODULE="elo_site.development.settings")
    assert "Debug pages show secrets" in site.refusal("serve", "--port", site.port)
    assert "Debug pages show secrets" in waitress_refusal(site)


def test_the_development_server_has_debug_pages_and_its_own_data(install, tmp_path):
    real_site = install(DATABASE_URL=f"postgresql://127.0.0.1:{free_port()}/real")
    port = real_site.port
    command = [sys.executable, "-m", "elo_site.development", tmp_path / "dev", f"--port={port}"]
    with running(command, real_site, port) as visitor:
        link = re.search(r"Create the owner's account: (\S+)", real_site.log.read_text())[1]
        assert link.startswith(visitor.url)
        assert "Welcome" in Visitor(link).get("").text
        assert "DEBUG = True" in visitor.get("/nowhere/").text
    assert (tmp_path / "dev" / "elo.sqlite3").exists()
    assert not real_site.folder.exists()
