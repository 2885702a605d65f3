"""Try a learner's function on one case, and note everything that it does."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from fcm_teach.core.checks import Array

from .cases import Case
from .isolation import suppress_warnings
from .runner import LINES_FOR_ANY_JOB, Run, differ, run
from .source import Function
from .values import agree, as_numbers

# Takes a result and the inputs by name, and says what is wrong with it, or "".
Verify = Callable[..., str]


@dataclass(kw_only=True)
class Trial(Run):
    """What a function did on one case."""

    case: Case
    expected: Array
    numbers: Array | None
    changed: list[str]
    aliased: list[str]
    complaint: str = ""
    right: bool = False


def try_out(
    function: Function,
    case: Case,
    expected: Array,
    verify: Verify | None = None,
    lines: int = LINES_FOR_ANY_JOB,
) -> Trial:
    done = run(function, *case.inputs.values(), work=case.work, lines=lines)
    after = dict(zip(case.inputs, done.inputs, strict=True))
    value = case.pick(done.result)
    arrays = [key for key in after if type(after[key]) is type(value) is np.ndarray]
    trial = Trial(
        **vars(done),
        case=case,
        expected=expected,
        numbers=as_numbers(value),
        changed=[key for key in after if differ(case.inputs[key], after[key])],
        aliased=[key for key in arrays if np.may_share_memory(value, after[key])],
    )
    if trial.numbers is None:
        trial.right = case.may_raise and trial.error is not None and not trial.endless
    elif verify is None:
        trial.right = agree(trial.numbers, expected)
    elif trial.numbers.shape == expected.shape and np.isfinite(trial.numbers).all():
        with suppress_warnings():
            trial.complaint = verify(done.result if case.part else trial.numbers, **case.inputs)
        trial.right = not trial.complaint
    return trial
