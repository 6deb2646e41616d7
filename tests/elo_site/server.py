"""Run the real console script, as a user would, on loopback."""

import http.cookiejar
import itertools
import os
import re
import secrets
import socket
import sqlite3
import subprocess
import sys
import time
import urllib.error
import urllib.parse
import urllib.request
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil
import psycopg
from django.http import HttpResponse

MANAGE = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]
PASSWORD = "table-tennis-9"
POSTGRES = os.environ.get("ELO_TEST_DATABASE_URL", "")

# Made by version 0.1.0. Every later version must open them whole, so never regenerate them.
FIXTURES = Path(__file__).parent / "fixtures"
DATABASE, EXPORT = FIXTURES / "database-1.sqlite3", FIXTURES / "league-1.json"


def sql(file, statement):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(statement).fetchall()


def leagues_in(file):
    return [name for (name,) in sql(file, "SELECT name FROM leagues_league ORDER BY name")]


def eventually(look, seconds=120):
    """Wait for another process to make something true, and return it."""
    for _ in range(20 * seconds):
        if seen := look():
            return seen
        time.sleep(0.05)
    raise AssertionError("it never happened")


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def new_database(kind):
    """The DATABASE_URL of an empty database, which for SQLite is none."""
    if kind == "sqlite":
        yield ""
        return
    name = f"elo_{secrets.token_hex(6)}"
    with psycopg.connect(POSTGRES, autocommit=True) as cluster:
        cluster.execute(f"CREATE DATABASE {name}")
        try:
            yield urllib.parse.urlsplit(POSTGRES)._replace(path=f"/{name}").geturl()
        finally:
            cluster.execute(f"DROP DATABASE {name} WITH (FORCE)")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Installation:
    def __init__(self, folder, program=MANAGE, **settings):
        self.folder, self.program, self.process = Path(folder), program, None
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("DJANGO_", "ELO_"))}
        self.env = inherited | {"ELO_DATA_DIR": str(folder), "DATABASE_URL": ""} | settings
        self.log = self.folder.with_suffix(".log")
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def run(self, *arguments, check=True):
        command = [*self.program, *map(str, arguments)]
        done = subprocess.run(
            command,
            env=self.env,
            cwd=self.folder.parent,
            capture_output=True,
            text=True,
            timeout=300,
        )
        assert done.returncode == 0 or not check, done.stderr
        return done

    def refusal(self, *arguments):
        """What a command says when it fails, as it must."""
        done = self.run(*arguments, check=False)
        assert (done.returncode, "Traceback" in done.stderr) == (1, False), done
        return done.stderr

    def start(self, *options):
        return self.launch(*options).await_announcement()

    def launch(self, *options):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.program, "serve", "--port", str(self.port), *options],
                env=self.env,
                cwd=self.folder.parent,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        return self

    def await_announcement(self):
        self.printed = ""
        while "Ctrl+C" not in self.printed:
            line = self.process.stdout.readline()
            assert line, self.log.read_text()
            self.printed += line
        return self

    def processes(self):
        """The supervisor, and then its workers."""
        supervisor = psutil.Process(self.process.pid)
        return [supervisor, *supervisor.children()]

    def peak_megabytes(self):
        """Of the process that has used most."""
        statuses = [Path(f"/proc/{each.pid}/status").read_text() for each in self.processes()]
        return max(int(re.search(r"VmHWM:\s+(\d+)", each)[1]) for each in statuses) / 1024

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.communicate()
            self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()

    @property
    def setup_path(self):
        return re.search(r"/link/\S+", self.printed)[0]

    def owner(self):
        visitor = Visitor(self.url)
        visitor.get(self.setup_path)
        visitor.post(self.setup_path, username="olga", password1=PASSWORD, password2=PASSWORD)
        return visitor

    def sign_in(self):
        visitor = Visitor(self.url)
        visitor.get("/sign-in/")
        visitor.post("/sign-in/", username="olga", password=PASSWORD)
        return visitor


class Reply(NamedTuple):
    status: int
    text: str
    url: str
    headers: object


class Visitor:
    """A browser without JavaScript."""

    patience = 180  # seconds

    def __init__(self, url, *handlers, cookies=None):
        self.url = url
        self.cookies = http.cookiejar.CookieJar() if cookies is None else cookies
        self.opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}),
            urllib.request.HTTPCookieProcessor(self.cookies),
            *handlers,
        )

    def get(self, path, **headers):
        return self.send(path, None, headers)

    def post(self, path, htmx=False, /, **fields):
        return self.send(
            path,
            urllib.parse.urlencode(fields, doseq=True).encode(),
            self.form_headers() | ({"HX-Request": "true"} if htmx else {}),
        )

    def upload(self, path, chunks, size):
        opening = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="f"\r\n\r\n'
        ending = b"\r\n--edge--\r\n"
        headers = self.form_headers() | {
            "Content-Type": "multipart/form-data; boundary=edge",
            "Content-Length": str(len(opening) + size + len(ending)),
        }
        return self.send(path, itertools.chain([opening], chunks, [ending]), headers)

    def download(self, path):
        request = urllib.request.Request(self.url + path, b"", self.form_headers())
        with self.opener.open(request, timeout=180) as reply:
            return reply.read()

    def form_headers(self):
        token = next(cookie.value for cookie in self.cookies if cookie.name == "csrftoken")
        return {"X-CSRFToken": token, "Origin": self.url}

    def send(self, path, body, headers):
        try:
            reply = self.opener.open(
                urllib.request.Request(self.url + path, body, headers), timeout=self.patience
            )
        except urllib.error.HTTPError as error:
            reply = error
        with reply:
            return Reply(
                reply.status, reply.read().decode(errors="replace"), reply.url, reply.headers
            )


class RemoteClient:
    """Lets `tests.browsing.Browser` use a running server, in place of Django's test client."""

    def __init__(self, url):
        self.visitor = Visitor(url, StayPut)

    def get(self, path):
        return self._as_response(self.visitor.get(path))

    def post(self, path, fields):
        body = urllib.parse.urlencode(fields, doseq=True).encode()
        return self._as_response(self.visitor.send(path, body, {}))

    @staticmethod
    def _as_response(reply):
        return HttpResponse(reply.text, status=reply.status, headers=dict(reply.headers))


class StayPut(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *redirect):
        return None
