import sys
import threading

import pytest

from lib.symbolic.time_limit import OutOfTime, within


def spin():
    while True:
        pass


def test_a_result_or_an_error_comes_back_as_it_is():
    assert within(60, lambda: 42) == 42
    with pytest.raises(ZeroDivisionError):
        within(60, lambda: 1 / 0)


def test_a_stop_that_lands_in_a_finaliser_is_silent_and_is_repeated(monkeypatch):
    class Lingering:
        def __del__(self):
            spin()

    def compute():
        Lingering()
        spin()

    reported, threads = [], set(threading.enumerate())
    monkeypatch.setattr(sys, "unraisablehook", reported.append)
    with pytest.raises(OutOfTime):
        within(0.1, compute)
    assert reported == []
    assert sys.unraisablehook == reported.append
    for worker in set(threading.enumerate()) - threads:
        worker.join(5)  # it may still be shutting down
        assert not worker.is_alive()
