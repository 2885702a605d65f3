"""Find where a function goes wrong, by changing the learner's own code until it passes.

This needs no list of slips, and what it reports has been tried.
"""

import ast
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from itertools import chain, combinations
from typing import Any, NamedTuple

from .edits import CLASSIC, LIKELY, OFTEN_MISSING, Edit, edits_of
from .isolation import suppress_warnings
from .solutions import OURS, notebook_names
from .source import Function, definition_of, globals_reached, is_written_in
from .stand_ins import stand_ins

# A search ends after this much effort, about half a second's, as the runner counts it.
MOST_EFFORT = 450_000
EFFORT_OF_COMPILING = 1.5  # for each node of the tree
MOST_NODES = 800

Changes = tuple[tuple[str, Edit], ...]  # each with the name of the function that it is in


class Score(NamedTuple):
    passed: bool
    promise: int  # how far it came, or -1 if it is worse than the original
    effort: int


class Repair(NamedTuple):
    function: Function
    steps: list[str]


def find_repair(
    function: Function, test: Callable[[Function], Score], *, pairs: bool
) -> Repair | None:
    """Find one small change, or two, after which the function passes."""
    if not (trees := _own_trees(function)):
        return None
    edits = sorted(
        ((name, edit) for name, tree in trees.items() for edit in edits_of(tree)),
        key=lambda each: each[1].rank,
    )
    promise: dict[int, int] = {}

    def twos() -> Iterator[Changes]:
        """Pair up the common edits, beginning with those that did some good alone."""
        common = [each for each in edits if each[1].rank in (CLASSIC, LIKELY, OFTEN_MISSING)]
        common = [each for each in common if promise[id(each)] >= 0]
        yield from combinations(sorted(common, key=lambda each: -promise[id(each)]), 2)

    choices = chain(combinations(edits, 1), twos() if pairs else [])
    names = function.__globals__
    for chosen, candidate, score in _tried(choices, trees, function.__name__, names, test):
        if candidate and score.passed:
            return Repair(candidate, [_step(name, edit, function) for name, edit in chosen])
        promise.setdefault(id(chosen[0]), score.promise)
    return None


def find_wrong_part(
    function: Function, test: Callable[[Function], Score], solution: str
) -> Repair | None:
    """Find the smallest part of the function that a step of the solution can put right."""
    if not (trees := _own_trees(function)):
        return None
    name = function.__name__
    choices = (((name, edit),) for edit in stand_ins(trees[name], solution))
    names = notebook_names(solution) | function.__globals__
    for ((_, edit),), candidate, score in _tried(choices, trees, name, names, test):
        if candidate and score.passed:
            return Repair(candidate, [f"{edit.advice}, in line {edit.line}"])
    return None


def _tried(
    choices: Iterator[Changes],
    trees: dict[str, ast.FunctionDef],
    name: str,
    names: dict[str, Any],
    test: Callable[[Function], Score],
) -> Iterator[tuple[Changes, Function | None, Score]]:
    """Make each choice of changes in turn and test it, until the effort is spent."""
    module = ast.Module(list(trees.values()), [])
    size, effort = sum(1 for _ in ast.walk(module)), 0.0
    for chosen in choices:
        with _applied([edit for _, edit in chosen]):
            candidate = _built(module, name, names)
        score = test(candidate) if candidate else Score(False, -1, 0)
        yield chosen, candidate, score
        effort += score.effort + size * EFFORT_OF_COMPILING
        if effort > MOST_EFFORT:
            break


def _step(name: str, edit: Edit, function: Function) -> str:
    helper = "" if name == function.__name__ else f" of `{name}`"
    return f"in line {edit.line}{helper}, {edit.advice}"


def _own_trees(function: Any) -> dict[str, ast.FunctionDef]:
    """Return copies of the function's tree and, after it, those of its helpers."""
    if definition_of(function) is None:
        return {}
    helpers = {
        name: value
        for name, value in globals_reached(function).items()
        if is_written_in(function.__globals__, value) and value is not function and name not in OURS
    }
    trees = {}
    for name, each in {function.__name__: function, **helpers}.items():
        if (definition := deepcopy(definition_of(each))) is not None:
            tree: Any = ast.parse("def f(): return 0").body[0]
            tree.name, tree.args = name, definition.args
            if isinstance(definition, ast.Lambda):
                tree.body[0].value, tree.body[0].lineno = definition.body, definition.lineno
                tree.body[0].end_lineno = definition.end_lineno
            else:
                tree.body = definition.body
            trees[name] = tree
    size = sum(1 for tree in trees.values() for _ in ast.walk(tree))
    return trees if size <= MOST_NODES else {}


@contextmanager
def _applied(edits: list[Edit]) -> Iterator[None]:
    before = [getattr(edit.holder, edit.field) for edit in edits]
    for edit in edits:
        setattr(edit.holder, edit.field, edit.new)
    yield
    for edit, old in zip(edits, before, strict=True):
        setattr(edit.holder, edit.field, old)


def _built(module: ast.Module, name: str, names: dict[str, Any]) -> Function | None:
    namespace = dict(names)
    try:
        with suppress_warnings():
            exec(compile(module, "<a repair>", "exec"), namespace)
    except Exception:  # such as a `break` that was moved out of its loop
        return None
    built: Function = namespace[name]
    return built
