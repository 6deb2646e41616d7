"""Several processes answer on the same sockets. The one that starts them only watches over them."""

import gc
import logging
import multiprocessing
import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import Connection, wait

import django
import psutil

from elo_site.cli.stop_signals import on_stop_signal

GRACE_SECONDS = 30
POLL_SECONDS = 0.2
PAUSE_BEFORE_REPLACING = 1  # seconds, in case it stops again at once
# Each has up to 18 connections. PostgreSQL usually allows 100, and servers may share them.
MOST_BY_DEFAULT = {"sqlite": 4, "postgresql": 2}


def usual_count(database: str) -> int:
    cores = os.cpu_count() or 1
    if hasattr(psutil.Process, "cpu_affinity"):
        cores = len(psutil.Process().cpu_affinity())
    return min(cores, MOST_BY_DEFAULT[database])


class Worker:
    def __init__(self, sockets: list[socket.socket], does_jobs: bool) -> None:
        self.does_jobs = does_jobs
        # The receiving end stays open here too, so that ordering a dead worker to stop cannot fail.
        self.receiving_end, self.orders = multiprocessing.Pipe(duplex=False)
        self.process = multiprocessing.Process(
            target=_work, args=(sockets, self.receiving_end, does_jobs)
        )
        self.process.start()


class Supervisor:
    """It has no threads and no connection to the database, so that it can safely be forked."""

    def __init__(self, sockets: list[socket.socket], count: int) -> None:
        self.sockets = sockets
        self.count = count
        self.workers: list[Worker] = []
        self.stop_by: float | None = None

    def ask_to_stop(self, signal_number: int) -> None:
        if self.stop_by is None:
            self.stop_by = time.monotonic() + GRACE_SECONDS
        elif signal_number == signal.SIGINT:  # Ctrl+C again
            self.stop_by = time.monotonic()

    def run(self) -> None:
        try:
            for number in range(self.count):
                self.workers.append(Worker(self.sockets, does_jobs=number == 0))
            while self.stop_by is None:
                if wait([worker.process.sentinel for worker in self.workers], POLL_SECONDS):
                    self._replace_the_stopped()
            self._let_them_finish()
        finally:
            for worker in self.workers:
                worker.process.kill()
                worker.process.join()

    def _replace_the_stopped(self) -> None:
        time.sleep(PAUSE_BEFORE_REPLACING)
        for number, worker in enumerate(self.workers):
            if self.stop_by is None and not worker.process.is_alive():
                logging.error("A worker stopped (%s), and is replaced.", worker.process.exitcode)
                self.workers[number] = Worker(self.sockets, worker.does_jobs)

    def _let_them_finish(self) -> None:
        for listener in self.sockets:
            listener.close()
        for worker in self.workers:
            worker.orders.send("stop")
        while running := self._running_processes():
            if time.monotonic() >= (self.stop_by or 0):
                logging.warning("Stopping with work unfinished. No change is left half saved.")
                return
            wait([process.sentinel for process in running], POLL_SECONDS)

    def _running_processes(self) -> list[multiprocessing.Process]:
        return [worker.process for worker in self.workers if worker.process.is_alive()]


def _work(sockets: list[socket.socket], orders: Connection, does_jobs: bool) -> None:
    stopping = threading.Event()
    on_stop_signal(lambda signal_number: stopping.set())
    threading.Thread(target=_obey, args=(orders, stopping.set), daemon=True).start()

    # Where processes are not forked, as on macOS and Windows, this one has started from nothing.
    django.setup()
    from elo_site.background.loop import BackgroundLoop
    from elo_site.serving.server import Server

    gc.freeze()
    server = Server(sockets)
    background = BackgroundLoop(stopping, does_jobs)
    background.start()
    server.serve_until(stopping)
    server.finish_requests()
    background.join()


def _obey(orders: Connection, stop: Callable[[], None]) -> None:
    """If the supervisor is killed, its workers must not go on holding the port."""
    supervisor = multiprocessing.parent_process()
    assert supervisor is not None
    wait([orders, supervisor.sentinel])
    stop()
    supervisor.join()
    os._exit(1)
