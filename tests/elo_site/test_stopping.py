import os
import shutil
import signal
import socket
import sqlite3
import subprocess
from contextlib import closing

import pytest

from tests.elo_site.server import DATABASE, EXPORT, eventually, is_listening, leagues_in


@pytest.fixture
def site(install):
    site = install(on="sqlite")
    site.folder.mkdir()
    shutil.copyfile(DATABASE, site.folder / "elo.sqlite3")
    return site


def leagues_in_the_file_alone(site):
    return leagues_in(shutil.copyfile(site.folder / "elo.sqlite3", site.folder.parent / "alone"))


def begin_to_create_a_league(site):
    """Send a request's headers. The server waits for its body, of one byte."""
    owner = site.sign_in()
    headers = owner.form_headers() | {
        "Host": f"127.0.0.1:{site.port}",
        "Cookie": "; ".join(f"{cookie.name}={cookie.value}" for cookie in owner.cookies),
        "Content-Length": 1,
        "Expect": "100-continue",
    }
    lines = ["POST /new/demo/ HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
    request = socket.create_connection(("127.0.0.1", site.port), timeout=120)
    request.sendall("\r\n".join([*lines, "", ""]).encode())
    assert b"100 Continue" in request.recv(1000)
    return request


@pytest.fixture
def without_nohup():
    """A server inherits an ignored SIGHUP from whatever started the tests, and respects it."""
    inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    yield
    signal.signal(signal.SIGHUP, inherited)


@pytest.mark.usefixtures("without_nohup")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT", "SIGHUP"])
def test_a_server_finishes_its_requests_and_leaves_one_whole_file(site, name):
    site.start()
    with begin_to_create_a_league(site) as request:
        site.process.send_signal(signal.Signals[name])
        eventually(lambda: not is_listening(site.port))
        request.sendall(b"x")
        assert request.recv(1000).startswith(b"HTTP/1.1 302")
        assert site.process.wait(120) == 0
    assert len(leagues_in_the_file_alone(site)) == 2
    assert site.log.read_text() == ""


def test_a_second_ctrl_c_gives_up_on_requests_but_not_on_the_file(site):
    site.start().sign_in().post("/new/demo/")
    with begin_to_create_a_league(site):
        site.process.send_signal(signal.SIGINT)
        eventually(lambda: not is_listening(site.port))
        site.process.send_signal(signal.SIGINT)
        assert site.process.wait(120) == 0
    assert len(leagues_in_the_file_alone(site)) == 2
    assert "unfinished" in site.log.read_text()


def test_a_command_leaves_one_whole_file_though_another_program_has_it_open(site):
    with closing(sqlite3.connect(site.folder / "elo.sqlite3")) as other_program:
        other_program.execute("PRAGMA journal_mode=WAL")
        other_program.execute("SELECT 1 FROM leagues_league").fetchall()
        site.run("import_matches", "Newer", EXPORT)
        assert leagues_in_the_file_alone(site) == ["Fixture Club", "Newer"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=["SIGINT", "SIGTERM"])
def test_an_interrupted_command_stops_without_a_traceback(site, tmp_path, stop):
    os.mkfifo(slow_file := tmp_path / "results.csv")
    command = [*site.program, "import_matches", "Club", slow_file]
    with (
        subprocess.Popen(command, env=site.env, stderr=subprocess.PIPE, text=True) as importing,
        slow_file.open("w"),  # returns once the command has opened it too
    ):
        importing.send_signal(stop)
        assert importing.communicate(timeout=120)[1] == "Stopped.\n"
    assert importing.returncode == 128 + stop
    assert leagues_in_the_file_alone(site) == ["Fixture Club"]
