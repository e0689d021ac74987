"""Stop a computation that runs too long, on any operating system and in any thread."""

import ctypes
import sys
import threading
import time
from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")


class OutOfTime(BaseException):
    """Not an Exception, so that no `except Exception` inside sympy swallows it."""


def within(seconds: float, compute: Callable[[], Result]) -> Result:
    """Return compute(), or raise OutOfTime once it has used `seconds` of processor time.

    Processor time, so that a busy computer gives the same verdicts as an idle one.
    """
    outcome: list[Result] = []
    failure: list[BaseException] = []

    def work() -> None:
        try:
            outcome.append(compute())
        except BaseException as error:
            failure.append(error)

    worker = threading.Thread(target=work, daemon=True)
    deadline = time.process_time() + seconds
    try:
        worker.start()
        while worker.is_alive() and time.process_time() < deadline:
            worker.join(0.05)
    finally:  # also when the user interrupts the kernel
        _stop(worker, finished=lambda: bool(outcome or failure))
    if outcome:
        return outcome[0]
    raise failure[0] if failure else OutOfTime


def _stop(worker: threading.Thread, finished: Callable[[], bool]) -> None:
    # A finaliser that OutOfTime lands in would print it and carry on. So hush that, and repeat.
    report = sys.unraisablehook
    sys.unraisablehook = lambda lost: lost.exc_type is OutOfTime or report(lost)
    try:
        while worker.is_alive() and not finished():
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(worker.ident or 0), ctypes.py_object(OutOfTime)
            )
            worker.join(0.05)
    finally:
        sys.unraisablehook = report
