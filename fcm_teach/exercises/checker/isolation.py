"""Isolate a learner's code from process-wide state: stdout, warning filters and global RNGs.

A kernel with subshells runs explorers on one thread and cells on another, so output and warnings
are intercepted for the calling thread only.
"""

import io
import random
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import Any, TextIO

import numpy as np

# Interleaved saves and restores would make one thread's temporary state permanent.
_STATE_LOCK = threading.RLock()
_stdout_buffer: ContextVar[io.StringIO | None] = ContextVar("stdout_buffer", default=None)
_is_suppressing_warnings = ContextVar("is_suppressing_warnings", default=False)


class _StdoutProxy:
    """Delegates to the calling thread's buffer if it has one, and otherwise to `stream`."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(_stdout_buffer.get() or self._stream, name)


# Cached, because print() on another thread holds only a borrowed reference to sys.stdout.
_get_stdout_proxy = lru_cache(maxsize=16)(_StdoutProxy)


class _MatchesWhileSuppressing(type):
    def __subclasscheck__(cls, category: type) -> bool:
        return _is_suppressing_warnings.get()


class _SuppressedWarning(Warning, metaclass=_MatchesWhileSuppressing):
    """A filter category that matches every warning inside `suppress_warnings`, and none outside."""


@contextmanager
def capture_stdout(buffer: io.StringIO) -> Iterator[None]:
    """Redirect the calling thread's stdout to `buffer`."""
    with _STATE_LOCK:
        stream = sys.stdout
        sys.stdout = proxy = _get_stdout_proxy(stream)
        token = _stdout_buffer.set(buffer)
        try:
            yield
        finally:
            _stdout_buffer.reset(token)
            if sys.stdout is proxy:  # Otherwise another thread has redirected it since.
                sys.stdout = stream


@contextmanager
def suppress_warnings() -> Iterator[None]:
    """Ignore the calling thread's Python and floating-point warnings."""
    with _STATE_LOCK, np.errstate(all="ignore"):
        # Restored in place: catch_warnings rebinds the list, and races with its use in libraries.
        filters: Any = warnings.filters
        saved_filters = list(filters)
        warnings.simplefilter("ignore", _SuppressedWarning)
        token = _is_suppressing_warnings.set(True)
        try:
            yield
        finally:
            _is_suppressing_warnings.reset(token)
            filters[:] = saved_filters


@contextmanager
def preserve_random_state() -> Iterator[None]:
    """Restore the global RNGs, so that a learner's draws do not change a later cell's."""
    with _STATE_LOCK:
        numpy_state, python_state = np.random.get_state(), random.getstate()  # noqa: NPY002
        try:
            yield
        finally:
            np.random.set_state(numpy_state)  # noqa: NPY002
            random.setstate(python_state)
