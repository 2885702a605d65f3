"""The one place where a learner's code is called: on copies, quietly, and not for ever."""

import dis
import io
import linecache
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from functools import lru_cache
from inspect import unwrap
from types import CodeType, FrameType, FunctionType
from typing import Any

import numpy as np

from .isolation import capture_stdout, suppress_warnings
from .source import Function, globals_reached, is_written_in

# Lines are counted rather than seconds, so that a busy machine gives the same verdict.
LINES_FOR_ANY_JOB = 200_000
LINES_PER_TERM = 40
# Calls inside libraries count as lines too, up to this many for each line of the learner's.
MOST_CALLS_PER_LINE = 40
# One line may make this many times the limit in calls: enough to import a library, but not endless.
CALLS_IN_ONE_LINE = 20
# A bare `except:` would swallow the stop, so it waits this long for a line outside any `try`.
LINES_OF_GRACE = 5_000


class EndlessLoop(BaseException):
    """Not an Exception, so that a learner's `except Exception` cannot swallow it."""


@dataclass
class Run:
    """What one call did. `inputs` are the copies that it was given, as it left them."""

    inputs: tuple[Any, ...]
    result: Any = None
    error: BaseException | None = None
    error_line: str = ""  # "Line 3, in my_update: …", the last of the learner's lines to run
    printed: str = ""
    variables: dict[str, Any] = field(default_factory=dict)  # its locals, at the end or the error
    touched: list[str] = field(default_factory=list)  # notebook variables it would have changed
    effort: int = 0  # lines run and calls made

    @property
    def endless(self) -> bool:
        return isinstance(self.error, EndlessLoop)

    @property
    def error_place(self) -> str:
        """Such as "line 3"."""
        return self.error_line.split(",")[0].lower()

    @property
    def error_code(self) -> str:
        return self.error_line.partition(": ")[2]


def run(function: Function, *inputs: Any, work: int = 0, lines: int = LINES_FOR_ANY_JOB) -> Run:
    """Call a learner's function, and return what happened. The notebook is left as it was.

    Parameters
    ----------
    function : callable
        It may raise, print, change its inputs or never end.
    *inputs
        Its arguments. It gets copies.
    work : int
        How many terms plain loops would add up, such as n * c * c * d. The limit grows with it.
    lines : int
        How many lines it may run besides.

    Examples
    --------
    >>> run(lambda x: 1 / x, 4).result
    0.25
    >>> run(lambda x: 1 / x, 0).error
    ZeroDivisionError('division by zero')
    """
    outcome = Run(tuple(map(deepcopy, inputs)))
    reached = globals_reached(function)
    apart = _set_apart(function, reached)
    is_own = _owner_test(function, apart)
    printed = io.StringIO()
    limit = _line_limit(is_own, lines + LINES_PER_TERM * work, outcome)
    try:
        with capture_stdout(printed), suppress_warnings(), limit:
            outcome.result = apart(*outcome.inputs)
    except (Exception, EndlessLoop, SystemExit) as error:
        outcome.error = error
        _note_place(is_own, error, outcome)
    outcome.printed = printed.getvalue()
    outcome.touched = [
        name for name, value in reached.items() if differ(value, _globals(apart).get(name))
    ]
    return outcome


def differ(before: Any, after: Any) -> bool:
    """Tell whether a copy of some data is no longer like it. Functions and the like never are."""
    if isinstance(before, np.ndarray) and isinstance(after, np.ndarray):
        return before.shape != after.shape or before.tobytes() != after.tobytes()
    if isinstance(before, list) and isinstance(after, list):
        return len(before) != len(after) or any(map(differ, before, after))
    return isinstance(before, int | float) and repr(before) != repr(after)


def _set_apart(function: Function, reached: dict[str, Any]) -> Function:
    """Return the function with globals of its own, so that it cannot write to the notebook's."""
    if not isinstance(function, FunctionType):
        return function
    notebook = function.__globals__
    namespace = dict(notebook)

    def moved(each: FunctionType) -> FunctionType:
        copy = FunctionType(each.__code__, namespace, None, each.__defaults__, each.__closure__)
        copy.__kwdefaults__ = each.__kwdefaults__
        return copy

    for name, value in reached.items():
        if is_written_in(notebook, value):
            namespace[name] = moved(value)
        elif isinstance(value, np.ndarray | list | np.random.Generator):
            namespace[name] = deepcopy(value)
    return moved(function)


def _globals(function: Function) -> dict[str, Any]:
    return getattr(function, "__globals__", vars(sys.modules["__main__"]))


def _owner_test(function: Function, apart: Function) -> Callable[[FrameType], bool]:
    """Return a test for frames of the learner's own code, in the notebook or in their library."""
    written = unwrap(function)
    own = {id(_globals(written)), id(_globals(apart if written is function else written))}
    return lambda frame: id(frame.f_globals) in own or frame.f_globals.get("__name__") == "my_fcm"


@contextmanager
def _line_limit(is_own: Callable[[FrameType], bool], lines: int, outcome: Run) -> Iterator[None]:
    left, calls, uncounted = lines, 0, 0
    outermost = None

    def enter(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal calls, outermost
        calls += 1
        if calls > CALLS_IN_ONE_LINE * lines:
            raise EndlessLoop
        if not is_own(frame):
            return None
        outermost = outermost or frame
        if _spins_in_place(frame.f_code):
            frame.f_trace_opcodes = True
        return count

    def count(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal left, calls, uncounted
        counted = min(calls, MOST_CALLS_PER_LINE)
        left, calls, uncounted = left - 1 - counted, 0, uncounted + calls - counted
        if left < 0 and (left < -LINES_OF_GRACE or not _inside_try(frame, is_own)):
            raise EndlessLoop
        return count

    previous = sys.gettrace()
    sys.settrace(enter)
    try:
        yield
    finally:
        sys.settrace(previous)
        outcome.effort = lines - left + calls + uncounted
        outcome.variables = dict(outermost.f_locals) if outermost else {}


@lru_cache(maxsize=256)
def _spins_in_place(code: CodeType) -> bool:
    """Tell whether the code has a loop such as `while True: pass`, which starts no new line."""
    steps = dis.get_instructions(code)
    return any("JUMP" in step.opname and step.argval == step.offset for step in steps)


def _inside_try(frame: FrameType, is_own: Callable[[FrameType], bool]) -> bool:
    return any(
        entry.start <= caller.f_lasti < entry.end
        for caller, _ in traceback.walk_stack(frame)
        if is_own(caller) and caller.f_code.co_name != "<module>"
        for entry in dis.Bytecode(caller.f_code).exception_entries  # type: ignore[attr-defined]
    )


def _note_place(is_own: Callable[[FrameType], bool], error: BaseException, outcome: Run) -> None:
    for frame, number in traceback.walk_tb(error.__traceback__):
        if is_own(frame):
            source = linecache.getline(frame.f_code.co_filename, number or 0).strip()
            outcome.error_line = f"Line {number}, in {frame.f_code.co_name}: {source}"
            outcome.variables = dict(frame.f_locals)
