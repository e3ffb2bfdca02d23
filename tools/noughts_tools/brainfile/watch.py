"""Runs a user's code on a thread that can be given up. It needs no signals, which Windows lacks."""

import ctypes
import sys
import threading
from collections.abc import Callable
from queue import Empty, SimpleQueue
from types import FrameType
from typing import Any, TypeVar

PATIENCE_S = 5.0
_POLL_S = 0.1

T = TypeVar("T")
Complaint = Callable[[FrameType | None], Exception]


class _Worker(threading.Thread):
    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.jobs: SimpleQueue[Callable[[], Any]] = SimpleQueue()
        self.results: SimpleQueue[tuple[Any, BaseException | None]] = SimpleQueue()
        self.overdue: Complaint | None = None  # a new one for each call of the user's code
        self.given_up = False
        self._owner = threading.current_thread()

    def run(self) -> None:
        while self._owner.is_alive() and not self.given_up:
            try:
                job = self.jobs.get(timeout=1)
            except Empty:
                continue
            try:
                self.results.put((job(), None))
            except BaseException as error:
                self.results.put((None, error))

    def wait(self) -> tuple[Any, BaseException | None]:
        # Polls are counted, so that a computer that has slept does not blame the brain.
        call, polls = None, 0
        while True:
            try:
                return self.results.get(timeout=_POLL_S)
            except Empty:
                latest = self.overdue
                call, polls = latest, polls + 1 if latest is call else 1
            if call and polls * _POLL_S >= PATIENCE_S:
                raise call(sys._current_frames().get(self.ident or 0))

    def give_up(self) -> None:
        self.given_up = True
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(self.ident or 0), ctypes.py_object(SystemExit)
        )


_mine = threading.local()


def watched(work: Callable[[], T]) -> T:
    """Do `work` on the watched thread. Wrap many moves in one call: changing thread is slow."""
    if isinstance(threading.current_thread(), _Worker):
        return work()
    worker = getattr(_mine, "worker", None)
    if worker is None or worker.given_up:
        worker = _mine.worker = _Worker()
        worker.start()
    try:
        worker.jobs.put(work)
        result: T
        result, error = worker.wait()
    except BaseException:
        worker.give_up()
        raise
    if error:
        raise error
    return result


def limited(work: Callable[[], T], overdue: Complaint) -> T:
    """Do `work`, or raise what `overdue` makes of the frame in which it is stuck."""
    worker = threading.current_thread()
    if not isinstance(worker, _Worker):
        return watched(lambda: limited(work, overdue))
    if worker.given_up:
        raise SystemExit
    worker.overdue = overdue
    try:
        return work()
    finally:
        worker.overdue = None
