"""A generated league on a running installation, driven over HTTP."""

import csv
import datetime as dt
import html
import io
import json
import random
import re
import secrets
import time
from collections import Counter
from functools import cached_property

from tests.elo_site.server import Visitor


def names(count):
    return [f"Player {number:03}" for number in range(count)]


PLAYERS = names(200)
FIRST_DAY = dt.date(2015, 1, 1)
SEATS = ["p0_0", "p0_1", "p1_0", "p1_1"]


def doubles_csv(count, seed=0, players=PLAYERS):
    """Ten years of play, whatever the count."""
    chance = random.Random(seed)
    rows = ["date,red 1,red 2,blue 1,blue 2,red score,blue score"]
    for number in range(count):
        day = FIRST_DAY + dt.timedelta(days=number * 3650 // count)
        scores = chance.sample([10, chance.randrange(10)], 2)
        rows.append(",".join(map(str, [day, *chance.sample(players, 4), *scores])))
    return "\n".join(rows)


def until_not_busy(send):
    """As a page's script does."""
    for _ in range(60):
        reply = send()
        if "Busy, trying again" not in reply.text:
            return reply
        time.sleep(1)
    raise AssertionError("the server stayed busy")


class Club:
    last_day = str(FIRST_DAY + dt.timedelta(days=3650))

    def __init__(self, site, matches, players=200):
        self.site = site
        file = site.folder.with_suffix(".csv")
        file.write_text(doubles_csv(matches, players=names(players)))
        self.home = site.run("import_matches", "Club", file).stdout.split()[-1]
        self.owner = None

    def start(self):
        self.site.start()
        self.owner = self.owner or self.site.owner()
        return self

    def scorekeeper(self):
        if "/score/" not in self.owner.get(f"{self.home}sharing/").text:
            self.owner.post(f"{self.home}sharing/new-link/")
        phone = Visitor(self.site.url)
        phone.get(re.search(r"/l/\w+/score/\w+/", self.owner.get(f"{self.home}sharing/").text)[0])
        return phone

    def log(self, visitor, chance, date="", note=None, with_player=None):
        """Log a match as the page does, and return the note that tells it from all others."""
        note = note or secrets.token_hex(8)
        players = chance.sample(PLAYERS, 4)
        if with_player and with_player not in players:
            players[0] = with_player
        seats = dict(zip(SEATS, players, strict=True))
        self._save(visitor, **seats, winner=0, date=date, note=note, key=note, another="")
        return note

    @cached_property
    def seventh_player(self):
        """The name of the one whose page is timed."""
        page = self.owner.get(f"{self.home}players/7/").text
        return re.search(r"<title>(Player \d+)", page)[1]

    def log_fixture(self, visitor, fixture):
        note = secrets.token_hex(8)
        (first,), (second,) = fixture["teams"]
        seats = {"p0_0": first, "p1_0": second}
        self._save(visitor, **seats, winner=0, note=note, key=note, occasion=fixture["id"])
        return note

    def _save(self, visitor, **fields):
        reply = until_not_busy(lambda: visitor.post(f"{self.home}log/", True, **fields))
        assert "Saved." in reply.text, (reply.status, reply.text[-2000:])

    @cached_property
    def token(self):
        return self.site.run("create_token", "Club", "--scope=write").stdout.split()[-1]

    def call(self, path, body=None):
        """The league API."""
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        sent = body and json.dumps(body).encode()
        reply = Visitor(self.site.url).send(f"/api/v1/league/{path}", sent, headers)
        assert reply.status in (200, 201), reply.text[-500:]
        return json.loads(reply.text)

    def round_robin(self, count):
        entrants = [[name] for name in PLAYERS[:count]]
        body = {"name": f"Open of {count}", "format": "round_robin", "entrants": entrants}
        return self.call("competitions", body)

    def correction(self, visitor, match):
        """Preview turning a match's result round, and return a function that saves it."""
        url = f"{self.home}matches/{match}/correct/"
        page = visitor.get(url).text
        form = {
            name: html.unescape(value)
            for name, value in re.findall(r'name="(\w+)" value="([^"]*)"', page)
        }
        turned = {name: form[name] for name in [*SEATS, "date", "version"]}
        turned |= {"score0": form["score1"], "score1": form["score0"]}
        preview = visitor.post(url, **turned).text
        previewed = re.search(r'name="previewed" value="(\w+)"', preview)[1]

        def save():
            reply = until_not_busy(
                lambda: visitor.post(url, **turned, previewed=previewed, save="")
            )
            assert "Corrected." in reply.text or "Someone else" in reply.text, reply.status

        return save

    def notes(self):
        """How often each note is in the log, and under "" the matches with none."""
        rows = csv.DictReader(io.StringIO(self.site.run("export_matches", "Club").stdout))
        return Counter(note for _, note in {(row["match"], row["note"]) for row in rows})
