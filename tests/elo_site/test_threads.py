import threading
from queue import SimpleQueue
from types import SimpleNamespace

from elo_site.serving.threads import Threads
from tests.elo_site.server import eventually


def test_tasks_that_come_one_by_one_go_to_one_thread():
    threads, served_by = Threads(4), SimpleQueue()
    task = SimpleNamespace(service=lambda: served_by.put(threading.get_ident()))
    used = set()
    for _ in range(10):
        eventually(lambda: len(threads._idle) == 4)
        threads.add_task(task)
        used.add(served_by.get(timeout=10))
    assert len(used) == 1


def test_tasks_wait_their_turn_behind_one_that_fails(caplog):
    threads, done, may_fail = Threads(1), SimpleQueue(), threading.Event()

    def fail():
        may_fail.wait(10)
        raise SystemExit

    threads.add_task(SimpleNamespace(service=fail))
    for number in range(3):
        threads.add_task(SimpleNamespace(service=lambda number=number: done.put(number)))
    may_fail.set()
    assert [done.get(timeout=10) for _ in range(3)] == [0, 1, 2]
    assert "could not be answered" in caplog.text
