"""Recognize a mistake by its behavior.

A slip is a small edit that turns an exercise's solution into a usual wrong answer. A learner's
function matches it if it gives what the edited solution gives, however it is written. Other code
may give the same, so the feedback claims the match, and not the cause.
"""

from collections.abc import Callable, Iterator
from itertools import combinations

from fcm_teach.core.checks import Array

from .cases import Case
from .isolation import suppress_warnings
from .solutions import function_from
from .source import Function
from .symptoms import unused_arguments
from .trial import Trial
from .values import agree, as_numbers

TRANSPOSED = "The result is transposed: its rows should be its columns."
MISSHAPEN = "The result has the wrong shape: an axis too many, or too few."

# Ways to be wrong that need no edit, each with the test that sees through it.
LAYOUTS: list[tuple[list[str], Callable[[Array, Array], bool]]] = [
    ([], agree),
    ([TRANSPOSED], lambda yours, model: agree(yours.T, model)),
    (
        [MISSHAPEN],
        lambda yours, model: yours.ndim != model.ndim and agree(yours.ravel(), model.ravel()),
    ),
]


class Slip:
    """A diagnosis for code that acts like the solution with one of `wrong` for `right`."""

    def __init__(self, diagnosis: str, right: str, *wrong: str) -> None:
        self.diagnosis, self.right, self.wrong = diagnosis, right, wrong


def recognize(
    function: Function, trials: list[Trial], solution: str, slips: list[Slip], most: int
) -> list[str]:
    """Name the fewest slips that explain every trial, and say so if others would do as well."""
    # Yes or no, an index or a count says so little that a mix of slips could match by chance.
    says_little = all(trial.expected.dtype.kind != "f" for trial in trials)
    for count in range(2 if says_little else most + 1):
        matches = [
            ((*diagnoses, *layout), source)
            for diagnoses, source in _wrong_versions(solution, slips, count)
            if (layout := _layout_that_fits(function_from(source), trials)) is not None
        ]
        if not matches:
            continue
        # A slip in the use of an argument is not the slip of a function that never uses it.
        likely = [match for match in matches if not unused_arguments(function, match[1])]
        fitting = [texts for texts, _ in likely or matches]
        fewest = min(map(len, fitting))
        first, *others = dict.fromkeys(each for each in fitting if len(each) == fewest)
        if count == 0:
            return list(first)
        certain = [text for text in first if all(text in other for other in others)]
        if set(certain) - {TRANSPOSED, MISSHAPEN}:
            these = "this slip" if len(certain) == 1 else "these slips together"
            return [f"Your function gives the results of one with {these}:", *certain]
        if count == 1:
            choices = [" ".join(each) for each in (first, *others)]
            return ["More than one slip gives these results, so look for each.", *choices]
        break
    return []


def _layout_that_fits(model: Function, trials: list[Trial]) -> list[str] | None:
    layouts = LAYOUTS
    with suppress_warnings():
        for trial in trials:
            numbers = _outcome(model, trial.case)
            if numbers is None or trial.numbers is None:
                layouts = layouts if numbers is trial.numbers else []
            else:
                layouts = [(note, fits) for note, fits in layouts if fits(trial.numbers, numbers)]
            if not layouts:
                return None
    return layouts[0][0]


def _wrong_versions(
    solution: str, slips: list[Slip], count: int
) -> Iterator[tuple[list[str], str]]:
    # Three at once are tried in each slip's first form only, which keeps a check quick.
    edits = [(slip, wrong) for slip in slips for wrong in slip.wrong[: 1 if count == 3 else None]]
    for chosen in combinations(edits, count):
        source = solution
        for slip, wrong in chosen:
            if slip.right not in source:  # The first edit has taken its place.
                break
            source = source.replace(slip.right, wrong)
        else:
            yield list(dict.fromkeys(slip.diagnosis for slip, _ in chosen)), source


def _outcome(function: Function, case: Case) -> Array | None:
    try:
        return as_numbers(case.run(function))
    except Exception:  # Many mistakes raise an error on some shapes, and that is a clue too.
        return None
