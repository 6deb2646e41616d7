"""Players' own pages, the league API and webhooks, in the leagues that `run` has made."""

import random
import re
import time
from statistics import median

from tests.benchmarks.club import PLAYERS
from tests.elo_site.server import Visitor, eventually
from tests.leagues.webhooks.receiving import Receiver

ROUNDS = 31


def milliseconds(action, times=ROUNDS):
    taken = []
    for _ in range(times):
        began = time.perf_counter()
        action()
        taken.append(time.perf_counter() - began)
    return 1000 * median(taken)


def opened(reply, *said):
    assert reply.status in (200, 201), reply.text[-500:]
    assert all(words in reply.text for words in said), reply.text[-1500:]
    return reply


def own_results(club):
    """Milliseconds, by what was done."""
    owner, home, chance = club.owner, club.home, random.Random(0)
    owner.post(f"{home}links/", trust="opponent")
    sheets = []
    taken = {"200 cards": milliseconds(lambda: sheets.append(owner.post(f"{home}links/cards/")), 1)}
    phones, ids = {}, {}
    for name, code in re.findall(r"link of ([\w ]+)\".*?#(\w+)", sheets[0].text, re.DOTALL)[:80]:
        phones[name] = Visitor(club.site.url)
        phones[name].get("/player/")
        my_page = phones[name].post("/player/", link=code).text
        ids[name] = re.search(r'name="drawn_for" value="(\d+)"', my_page)[1]
    names = list(phones)
    pairs = list(zip(names[:40], names[40:], strict=True))
    to_send, to_confirm = iter(pairs), iter(pairs)

    def send():
        one, other = next(to_send)
        reply = phones[one].post(
            f"{home}log/",
            True,
            p0_0=one,
            p1_0=other,
            winner=0,
            key=chance.random(),
            drawn_for=ids[one],
        )
        opened(reply, "It waits")

    def confirm():
        phone, player, path = next(confirmations)
        opened(phone.post(path, version=1, answer="confirm", drawn_for=player), "It counts now")

    taken["send a result"] = milliseconds(send, len(pairs))
    taken["My page"] = milliseconds(
        lambda: opened(phones[names[40]].get(f"{home}me/"), "Confirm it")
    )
    taken["40 results to check"] = milliseconds(lambda: opened(owner.get(f"{home}to-check/")))
    waiting = []
    for _, other in to_confirm:
        page = phones[other].get(f"{home}me/").text
        waiting.append((phones[other], ids[other], re.search(r'action="([^"]+/answer/)"', page)[1]))
    confirmations = iter(waiting)
    taken["confirm, with My page after it"] = milliseconds(confirm)
    taken["the list of links"] = milliseconds(lambda: opened(owner.get(f"{home}links/")))
    return taken


def league_api(club):
    chance, call = random.Random(0), club.call

    def log():
        a, b, c, d = chance.sample(PLAYERS, 4)
        call("matches", {"teams": [[a, b], [c, d]], "scores": [10, 6]})

    oldest = call("matches?until=2015-12-31&limit=1")["next"]
    paths = ["standings", "matches", f"matches?cursor={oldest}", "matches?player=7", "players/7"]
    taken = {
        f"GET {path.partition('=')[0]}": milliseconds(lambda path=path: call(path))
        for path in paths
    }
    taken["POST matches"] = milliseconds(log)
    with Receiver(int(club.site.env["ELO_WEBHOOK_HOSTS"].split(":")[1])) as receiver:
        topics = ["results", "corrections", "leader", "rounds", "champions", "digest"]
        opened(club.owner.post(f"{club.home}webhooks/", url=receiver.url, topics=topics), "Added")
        taken["POST matches, with a webhook"] = milliseconds(log)
        eventually(lambda: len(receiver.received) >= ROUNDS)
    return taken
