"""Viewers, scorekeepers and an organiser who corrects, all at once."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from tests.elo_site.server import Visitor

VIEWERS, SCOREKEEPERS = 50, 5


def club_night(club, matches, seconds=60, pause=1.0):
    """Any error, and any lost or doubled match, raises."""
    end = time.monotonic() + seconds

    def repeat(seed, action, wait):
        chance, done = random.Random(seed), []
        while time.monotonic() < end:
            began = time.monotonic()
            done.append((action(chance), time.monotonic() - began))
            time.sleep(chance.uniform(0.5, 1.5) * wait)
        return done

    def view(chance):
        page = chance.choice(
            [
                "",
                "matches/",
                f"players/{chance.randint(1, 200)}/",
                f"matches/{chance.randint(1, matches)}/",
            ]
        )
        assert Visitor(club.site.url).get(club.home + page).status == 200

    def correct(chance):
        club.correction(club.owner, chance.randint(1, matches))()

    phones = [club.scorekeeper() for _ in range(SCOREKEEPERS)]
    with ThreadPoolExecutor(VIEWERS + SCOREKEEPERS + 1) as pool:
        jobs = {
            "pages": [pool.submit(repeat, seed, view, pause) for seed in range(VIEWERS)],
            # Just within the scorekeeper link's rate limit.
            "matches": [
                pool.submit(
                    repeat, 100 + seed, lambda chance, phone=phone: club.log(phone, chance), 6
                )
                for seed, phone in enumerate(phones)
            ],
            "corrections": [pool.submit(repeat, 200, correct, 2)],
        }
    done = {name: [each for job in group for each in job.result()] for name, group in jobs.items()}
    notes = club.notes()
    assert all(notes[note] == 1 for note, _ in done["matches"])
    assert notes[""] == matches
    club.site.run("verify_ratings")
    return ", ".join(
        f"{len(each)} {name} (median {median(t for _, t in each):.2f} s)"
        for name, each in done.items()
    )
