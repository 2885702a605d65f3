"""A learner's code on one thread must not affect another thread's output or warnings."""

import io
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, redirect_stdout

import pytest

from fcm_teach.exercises.checker.runner import run

TIMEOUT_S = 30


@contextmanager
def run_in_background():
    """Keep a learner's function running on another thread until the block exits."""
    started, released = threading.Event(), threading.Event()

    def print_and_wait():
        started.set()
        released.wait(TIMEOUT_S)
        print("background")

    with ThreadPoolExecutor() as executor:
        future = executor.submit(run, print_and_wait)
        assert started.wait(TIMEOUT_S)
        try:
            yield future
        finally:
            released.set()


def test_run_captures_only_its_own_thread(capsys):
    with run_in_background() as future:
        print("foreground")
    assert future.result().printed == "background\n"
    assert capsys.readouterr().out == "foreground\n"


def test_run_suppresses_warnings_only_on_its_own_thread():
    with warnings.catch_warnings(action="error"):
        assert run(lambda: warnings.warn("learner", stacklevel=1)).error is None
        with run_in_background(), pytest.raises(UserWarning):
            warnings.warn("foreground", stacklevel=1)


def test_run_restores_state_after_overlapping_calls():
    stdout, filters = sys.stdout, list(warnings.filters)
    second_started, first_finished = threading.Event(), threading.Event()

    def outlast_first():
        second_started.set()
        first_finished.wait(TIMEOUT_S)
        print("second")

    with ThreadPoolExecutor() as executor:
        with run_in_background():
            second = executor.submit(run, outlast_first)
            second_started.wait(0.2)  # Expires if the calls are serialized.
        first_finished.set()
    assert second.result().printed == "second\n"
    assert sys.stdout is stdout
    assert warnings.filters == filters


@pytest.mark.parametrize("run_starts_first", [True, False])
def test_run_tolerates_overlapping_library_context_managers(run_starts_first, capsys):
    with warnings.catch_warnings(action="error"), redirect_stdout(sys.stdout):
        with ExitStack() as background, ExitStack() as library:
            if run_starts_first:
                background.enter_context(run_in_background())
            library.enter_context(warnings.catch_warnings(action="ignore"))
            library.enter_context(redirect_stdout(io.StringIO()))
            if run_starts_first:
                background.close()
            else:
                background.enter_context(run_in_background())
        print("visible")
        with pytest.raises(UserWarning):
            warnings.warn("visible", stacklevel=1)
    assert capsys.readouterr().out.endswith("visible\n")
