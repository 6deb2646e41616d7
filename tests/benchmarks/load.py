"""A tournament: viewers, scorekeepers and an organiser who corrects, all at once."""

import random
import time
from concurrent.futures import ThreadPoolExecutor

from tests.benchmarks import crowd

VIEWERS, SCOREKEEPERS, ENTRANTS = 300, 10, 24
BETWEEN_PAGES = 1  # seconds, on average
BETWEEN_MATCHES = 12  # which keeps ten phones within the scorekeeper link's rate limit
BETWEEN_CORRECTIONS = 2


def tournament(club, matches, seconds=60):
    """The seconds that each thing took, by kind. An error, or a lost or doubled match, raises."""
    competition = club.round_robin(ENTRANTS)
    to_play = iter([each for each in competition["fixtures"] if each["status"] == "ready"])
    phones = [club.scorekeeper() for _ in range(SCOREKEEPERS)]
    overview = f"competitions/{competition['id']}/"
    acknowledged = []
    end = time.monotonic() + seconds

    def repeat(seed, action, pause):
        chance, taken = random.Random(seed), []
        time.sleep(chance.uniform(0, pause))
        while (began := time.monotonic()) < end:
            action(chance)
            taken.append(time.monotonic() - began)
            time.sleep(min(chance.uniform(0.5, 1.5) * pause, max(end - time.monotonic(), 0)))
        return taken

    def choose_page(chance):
        a_player = f"players/{chance.randint(1, ENTRANTS)}/"
        pages = {"": 3, overview: 3, f"{overview}rounds/": 2, "matches/": 1, a_player: 1}
        return club.home + chance.choices(list(pages), list(pages.values()))[0]

    def keep_score(seed):
        def log(chance):
            acknowledged.append(club.log_fixture(phones[seed], next(to_play)))

        return repeat(seed, log, BETWEEN_MATCHES)

    def correct(chance):
        club.correction(club.owner, chance.randint(1, matches))()

    with ThreadPoolExecutor(SCOREKEEPERS + 1) as pool:
        logging = pool.map(keep_score, range(SCOREKEEPERS))
        correcting = pool.submit(repeat, 200, correct, BETWEEN_CORRECTIONS)
        pages = crowd.browse(club.site.port, choose_page, VIEWERS, seconds, BETWEEN_PAGES)
        logged = [each for taken in logging for each in taken]
    notes = club.notes()
    assert all(notes[note] == 1 for note in acknowledged)
    assert notes[""] == matches
    club.site.run("verify_ratings")
    return {"pages": pages, "matches": logged, "corrections": correcting.result()}
