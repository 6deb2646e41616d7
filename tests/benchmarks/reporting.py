"""Time things, and say which targets they miss."""

import time
from statistics import median

missed = []


def report(name, shown, *targets):
    """Each target is a label, what was measured, and the most that it may be."""
    verdicts = [
        f"{label} {value:.2f} (at most {most}){'' if value <= most else ' MISSED'}"
        for label, value, most in targets
    ]
    missed.extend(name for _, value, most in targets if value > most)
    print(f"  {name}: {'; '.join([shown, *verdicts])}", flush=True)


def timed(action, *arguments):
    began = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - began


def in_turns(clubs, action, before=None, rounds=31):
    """Each club's median, in milliseconds. Taking turns, a busy moment slows them all alike."""
    taken = [[] for _ in clubs]
    for _ in range(rounds):
        for club, times in zip(clubs, taken, strict=True):
            if before:
                before(club)
            times.append(timed(action, club))
    return [1000 * median(times) for times in taken]
