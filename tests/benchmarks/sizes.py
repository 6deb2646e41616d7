"""Every page and call, in a usual league and in a far larger one.

An organiser asks for them, so each is drawn afresh and none comes from the cache of pages.
"""

import random
import re

from tests.benchmarks.club import PLAYERS
from tests.benchmarks.reporting import in_turns, report

MOST_GROWTH = 1.5
FLAT = [
    *("", "?q=er+007", "?on=2020-01-01", "wall/", "embed/", "scores/", "seasons/", "corrections/"),
    *("players/7/", "players/7/edit/", "versus/?a=7&b=8", "matches/", "matches/?player=7"),
    *("matches/500/", "matches/500/correct/", "log/", "log/players/?q=er+01", "to-check/"),
    *("competitions/", "competitions/1/", "competitions/1/rounds/", "competitions/1/crosstable/"),
    *("competitions/1/wall/", "competitions/1/print/", "competitions/1/organise/"),
    *("competitions/1/fixtures/1/", "tonight/wall/", "tonight/earlier/"),
    *("now/", "about/", "manage/", "look/", "icon-512.png"),
    *("players/", "boards/", "seasons/manage/", "settings/", "sharing/", "links/", "organisers/"),
    *("import/", "audit/", "tokens/", "webhooks/", "/", "/admin/leagues/player/"),
    "/admin/leagues/match/",
]
# These list, or go through, every player or a whole career.
GROWING = [
    *("print/", "players/7/?all=1", "versus/?a=7&b=8&all=1", "players/merge/", "tonight/"),
    "competitions/new/",
]
# In the smallest league a player has about 20 matches, so a longer list would not be alike.
CALLS = [
    *("standings", "players", "players/7", "matches", "matches?player=7&limit=20"),
    "competitions/1",
]


def compare(usual, large):
    clubs, chance = [usual, large], random.Random(0)
    for club in clubs:
        club.round_robin(10)

    def measure(name, action, before=None, is_flat=True, rounds=9):
        small, big = in_turns(clubs, action, before, rounds)
        targets = [("ratio", big / small, MOST_GROWTH)] if is_flat else []
        report(name, f"{small:.0f} → {big:.0f} ms", *targets)

    def opener(path):
        def open_it(club):
            reply = club.owner.get(path if path.startswith("/") else club.home + path)
            assert reply.status == 200, (path, reply.status)

        return open_it

    for path in FLAT:
        measure(path or "the leaderboard", opener(path))
    for path in GROWING:
        measure(path, opener(path), is_flat=False, rounds=3)
    for path in CALLS:
        measure(f"GET {path}", lambda club, path=path: club.call(path))

    def log(club):
        club.log(club.owner, chance, date=club.last_day)

    def log_theirs(club):
        club.log(club.owner, chance, date=club.last_day, with_player=club.seventh_player)

    def stakes(club):
        seats = {f"p{side}_0": name for side, name in enumerate(PLAYERS[:100])}
        reply = club.owner.post(f"{club.home}log/stakes/", True, **seats)
        assert len(re.findall('scope="row"', reply.text)) == 100

    measure("log a match", log)
    measure("the leaderboard, just after a change", opener(""), before=log)
    for path in "players/7/", "versus/?a=7&b=8":
        measure(f"{path}, just after their match", opener(path), log_theirs)
    measure("stakes for 100 sides", stakes)
