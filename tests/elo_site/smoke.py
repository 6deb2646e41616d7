"""Use an installed program once for each thing that rests on a dependency.

`.ci/check-install` and `.ci/check-lowest` run this, with the program's path.
"""

import json
import re
import sys
import tempfile
from pathlib import Path

from tests.elo_site.server import POSTGRES, Installation, new_database

SAMPLES = Path(__file__).parents[1] / "leagues" / "transfer" / "samples"
LEAGUE_PAGES = ["", "log/", "matches/", "players/", "players/merge/", "poster/leaderboard/"]
SITE_PAGES = ["/calculator/", "/admin/", "/admin/leagues/match/", "/api/public/v1/docs"]


def check_pages(owner, home):
    files = set()
    for path in [*(home + page for page in LEAGUE_PAGES), *SITE_PAGES]:
        page = owner.get(path)
        used = re.findall(r'"(/static/[^"]+)"', page.text)
        assert (page.status, bool(used)) == (200, True), path
        files.update(used)
    for file in files:
        assert owner.get(file).status == 200, file
    assert owner.get(f"{home}icon-192.png").status == 200
    assert "1563" in owner.get(home).text
    fragment = owner.get(home, **{"HX-Request": "true"}).text
    assert "1563" in fragment


def check_imports(site, owner, home):
    guessed = site.run("import_matches", "Verein", SAMPLES / "german_sets_title_cp1252.csv")
    assert "ü" in owner.get(guessed.stdout.split()[-1]).text
    preview = owner.post(f"{home}import/", pasted="Date,Winner,Loser\n3 March 2025,Ana,Ben")
    assert "Imported 1 match" in owner.post(preview.url.removeprefix(site.url)).text


def check_api(visitor):
    def rate(**match):
        body = json.dumps({"algorithm": "elo", "params": {"k": 32}, "matches": [match]}).encode()
        return visitor.send("/api/public/v1/rate", body, {"Content-Type": "application/json"})

    reply = rate(teams=[["ana"], ["ben"]], winner=0)
    assert json.loads(reply.text)["players"]["ana"]["mu"] == 1516
    assert "teams" in json.loads(rate(teams="ana").text)["error"]["message"]
    assert "/api/public/v1/rate" in visitor.get("/api/public/v1/openapi.json").text


def check_signing_in(site):
    visitor = site.sign_in()
    assert "Sign out olga" in visitor.get("/").text
    assert "correct username" in visitor.post("/sign-in/", username="olga", password="x").text


def check(site):
    home = site.run("import_matches", "Club", SAMPLES / "workbook.xlsx").stdout.split()[-1]
    with site:
        owner = site.owner()
        check_pages(owner, home)
        check_imports(site, owner, home)
        check_api(owner)
        check_signing_in(site)
        assert owner.download("/backup/").startswith(b"SQLite")


if __name__ == "__main__":
    for kind in ["sqlite", "postgresql"] if POSTGRES else ["sqlite"]:
        with tempfile.TemporaryDirectory() as folder, new_database(kind) as url:
            check(Installation(Path(folder, "data"), program=[sys.argv[1]], DATABASE_URL=url))
        print(f"The installed program imports and serves, on {kind}.")
