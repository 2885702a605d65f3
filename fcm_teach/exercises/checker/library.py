"""The learner's own library: load functions from my_fcm.py, and store verified changes in it."""

import os
from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple, Protocol

from .gathering import CannotKeep, gather
from .isolation import preserve_random_state
from .library_file import (
    FILE,
    HEADING,
    BrokenLibrary,
    back_up_library,
    lock_library,
    read_library,
    write_library,
)
from .module_text import ModuleText
from .runner import run
from .source import Function, compiled

# Set where the course's own notebooks are tested, so that no such file is read or written.
SWITCH = "FCM_TEACH_NO_LIBRARY"


class Kept(StrEnum):
    """What became of a passing function."""

    ADDED = "added"
    SAME = "same"
    DIFFERS = "differs"
    REPLACED = "replaced"
    FAILED = "failed"


class StoreResult(NamedTuple):
    status: Kept
    detail: str = ""  # the cause if FAILED, and the removed source if REPLACED
    notes: tuple[str, ...] = ()


class FunctionChecker(Protocol):
    """What the library needs of a coding exercise."""

    @property
    def result_dtypes(self) -> list[str]: ...

    def accepts(self, function: Any) -> bool: ...

    def needs_conversion(self, function: Function) -> bool: ...

    def describe_failure(self, function: Any) -> str: ...


Checkers = Mapping[str, FunctionChecker]  # by function name


def is_in_use() -> bool:
    return not os.environ.get(SWITCH)


def load(name: str) -> Function | None:
    """Return the learner's own function of this name, or None if the file has none."""
    text = read_library() if is_in_use() else HEADING
    functions = _run_module(text)
    return functions.get(name) if ModuleText(text).has_own(name) else None


def store_function(
    name: str, function: Function, checkers: Checkers, *, replace: bool
) -> StoreResult:
    """Add `function` to the file as `name`, unless that breaks it or another function there."""
    try:
        with lock_library():
            return _update_library(name, function, checkers, replace=replace)
    except (BrokenLibrary, CannotKeep) as error:
        cause = str(error)
    except SyntaxError:
        cause = "its text cannot be cut out of the cell. Give it a cell of its own"
    except TimeoutError:
        cause = "another check has locked the file. Run this cell again when that one has finished"
    except OSError as error:
        cause = f"the file cannot be written ({error.strerror})"
    return StoreResult(Kept.FAILED, cause)


def _update_library(
    name: str, function: Function, checkers: Checkers, *, replace: bool
) -> StoreResult:
    old_text = read_library()
    old_namespace = _run_module(old_text)
    module = ModuleText(old_text)
    was_defined = module.has_own(name)
    gather(module, name, function, lambda key, value: checkers[key].accepts(value), replace=replace)
    if module.text == old_text and checkers[name].accepts(old_namespace.get(name)):
        return StoreResult(Kept.SAME)
    if module.text != old_text and was_defined and not replace:
        return StoreResult(Kept.DIFFERS)

    notes = _recheck_module(module, name, old_namespace, checkers)
    if read_library() != old_text:  # An editor does not take the lock.
        raise CannotKeep("the file was edited during the check. Run this cell again")
    if module.replaced_sources:
        notes.insert(0, f"A copy of the previous file is in `{back_up_library()}`.")
    write_library(module.text)
    status = Kept.REPLACED if was_defined and replace else Kept.ADDED
    return StoreResult(status, "\n\n\n".join(module.replaced_sources), tuple(notes))


def _recheck_module(
    module: ModuleText, name: str, old_namespace: dict[str, Any], checkers: Checkers
) -> list[str]:
    """Check every function, and return notes for the learner. Raise CannotKeep on a regression."""
    notes = []
    namespace, failures = _check_functions(module.text, checkers)
    # A function that failed before this change must not block it.
    old_failures = [
        key for key in failures if key != name and not checkers[key].accepts(old_namespace.get(key))
    ]
    if failures != old_failures:
        # In the lessons these functions call each other through `mine`, which converts results.
        for key in filter(module.has_own, checkers):
            if key not in failures and checkers[key].needs_conversion(namespace[key]):
                module.add_conversion(key, checkers[key].result_dtypes)
                notes.append(f"A new line below `{key}` converts its result to a NumPy array.")
        namespace, failures = _check_functions(module.text, checkers)
    causes = {
        key: f"`{key}` {checkers[key].describe_failure(namespace.get(key))}" for key in failures
    }
    if regressions := [key for key in failures if key not in old_failures]:
        summary = "; and ".join(causes[key] for key in regressions + old_failures if key in causes)
        raise CannotKeep(f"with this change to the file, {summary}")
    return notes + [f"In that file, {cause}." for cause in causes.values()]


def _check_functions(text: str, checkers: Checkers) -> tuple[dict[str, Any], list[str]]:
    """Return the module's namespace, and the names of its functions that fail their checks."""
    try:
        namespace = _run_module(text)
    except BrokenLibrary as error:
        raise CannotKeep(f"with this change, {error}") from error
    names = filter(ModuleText(text).has_own, checkers)
    return namespace, [name for name in names if not checkers[name].accepts(namespace.get(name))]


def _run_module(text: str) -> dict[str, Any]:
    try:
        code = compiled(text, FILE)
    except (SyntaxError, ValueError) as error:
        line = getattr(error, "lineno", None) or 1
        raise BrokenLibrary(f"{FILE} has a syntax error in line {line}") from error
    namespace: dict[str, Any] = {"__name__": "my_fcm"}
    with preserve_random_state():
        done = run(lambda: exec(code, namespace))
    if done.error is not None:
        fault = "never ends" if done.endless else f"raises {type(done.error).__name__}"
        raise BrokenLibrary(f"{FILE} {fault} in {done.error_place}")
    return namespace
