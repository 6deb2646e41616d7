"""A generated league on a running installation, driven over HTTP."""

import csv
import datetime as dt
import html
import io
import random
import re
import secrets
from collections import Counter

from tests.elo_site.server import Visitor

PLAYERS = [f"Player {number:03}" for number in range(200)]
FIRST_DAY = dt.date(2015, 1, 1)
SEATS = ["p0_0", "p0_1", "p1_0", "p1_1"]


def doubles_csv(count, seed=0):
    """Ten years of play, whatever the count."""
    chance = random.Random(seed)
    rows = ["date,red 1,red 2,blue 1,blue 2,red score,blue score"]
    for number in range(count):
        day = FIRST_DAY + dt.timedelta(days=number * 3650 // count)
        scores = chance.sample([10, chance.randrange(10)], 2)
        rows.append(",".join(map(str, [day, *chance.sample(PLAYERS, 4), *scores])))
    return "\n".join(rows)


class Club:
    def __init__(self, site, matches):
        self.site = site
        file = site.folder.with_suffix(".csv")
        file.write_text(doubles_csv(matches))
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

    def log(self, visitor, chance, date="", note=None):
        """Log a match as the page does, and return the note that tells it from all others."""
        note = note or secrets.token_hex(8)
        seats = dict(zip(SEATS, chance.sample(PLAYERS, 4), strict=True))
        reply = visitor.post(
            f"{self.home}log/", True, **seats, winner=0, date=date, note=note, key=note, another=""
        )
        assert "Saved." in reply.text, (reply.status, reply.text[-2000:])
        return note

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
            reply = visitor.post(url, **turned, previewed=previewed, save="")
            assert "Corrected." in reply.text or "Someone else" in reply.text, reply.status

        return save

    def notes(self):
        """How often each note is in the log, and under "" the matches with none."""
        rows = csv.DictReader(io.StringIO(self.site.run("export_matches", "Club").stdout))
        return Counter(note for _, note in {(row["match"], row["note"]) for row in rows})
