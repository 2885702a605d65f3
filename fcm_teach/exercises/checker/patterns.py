"""How wrong results relate to the right ones. These are observations, and name no cause."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from fcm_teach.core.checks import Array

from .isolation import suppress_warnings
from .trial import Trial
from .values import agree

AXES = {"X": "nd", "V": "cd"} | dict.fromkeys(["U", "D", "log_U", "closeness", "distances"], "nc")
SIZE_NAMES = {
    "n": "the number of points",
    "c": "the number of clusters",
    "d": "the number of features",
    "m": "m",
}
ONLY_WHEN = {
    "m = 2": "m = 2",
    "power = 2": "power = 2",
    "m = power": "m equal to `power`",
    **{each: f"square shapes, where {each}" for each in ("n = c", "c = d", "n = d", "n = c = d")},
    "c = 2": "two clusters",
    "c = 3": "three clusters",
    "d = 1": "one feature",
    "d = 2": "two features",
}
ENOUGH_FOR_A_CONDITION = 12  # Among fewer inputs, one would often hold by chance.
FIRST_ONLY = "Only the first part of the result is there, as if a loop had made just one pass."
ROUNDED = "The values are right, but rounded. Return them with all their digits."


def _first_only(values: Array, axis: int) -> Array:
    return np.where(np.indices(values.shape)[axis] == 0, values, 0)


DISTORTIONS: list[tuple[str, Callable[[Array], Any]]] = [
    (FIRST_ONLY, lambda right: right[:1]),
    (FIRST_ONLY, lambda right: right[0]),
    (FIRST_ONLY, partial(_first_only, axis=0)),
    (FIRST_ONLY, partial(_first_only, axis=-1)),
    ("You return only the last row or entry of the right result.", lambda right: right[-1]),
    ("The last row or entry is missing, and the others are right.", lambda right: right[:-1]),
    ("The first row or entry is missing, and the others are right.", lambda right: right[1:]),
    (
        "Every row holds the values that the last one should. Rows that are aliases of one row do "
        "that, and so does writing to all of them in each pass.",
        lambda right: np.broadcast_to(right[-1], right.shape),
    ),
    ("The values are cut off to whole numbers. Collect them in an array of floats.", np.trunc),
    *((ROUNDED, partial(np.round, decimals=decimals)) for decimals in range(5)),
    ("Every value has the right size and the wrong sign.", np.negative),
    ("Every value is 1 minus the right one: you return its opposite.", lambda right: 1 - right),
    ("Every value is the right one turned upside down.", np.reciprocal),
    ("Every value is the square of the right one.", np.square),
    ("Every value is the root of the right one.", np.sqrt),
    ("Every value is the logarithm of the right one.", np.log),
    ("Every value is the exponential of the right one.", np.exp),
    ("The values are right, except that the negative ones have lost their sign.", np.abs),
    ("The right rows or entries come in reverse order.", lambda right: right[::-1]),
    ("The right columns come in reverse order.", lambda right: right[:, ::-1]),
    (
        "Each value is the right one plus all those before it: a running total.",
        partial(np.cumsum, axis=0),
    ),
    ("You return the sum of the right values. Keep them apart.", np.sum),
    ("You return the mean of the right values. Keep them apart.", np.mean),
]


def pattern(trials: list[Trial]) -> str:
    """Say the most telling thing that holds for all of these results."""
    if any(trial.numbers is None for trial in trials):
        return ""
    if trials[0].expected.dtype == bool and trials[0].expected.ndim == 0:
        return _about_yes_or_no(trials)
    pairs = [(np.array(trial.numbers, float), trial.expected.astype(float)) for trial in trials]
    with suppress_warnings():
        for observation, damage in DISTORTIONS:
            try:
                if all(agree(yours, np.asarray(damage(right))) for yours, right in pairs):
                    return observation
            except (IndexError, ValueError):  # The result lacks that axis.
                continue
        if all(yours.shape == right.shape and np.isfinite(yours).all() for yours, right in pairs):
            return next(_relations(pairs, [sizes_of(trial) for trial in trials]), "")
    return ""


def _about_yes_or_no(trials: list[Trial]) -> str:
    if not any(trial.right for trial in trials) or any(np.array(t.numbers).ndim for t in trials):
        return ""
    should_be = {bool(trial.expected) for trial in trials if not trial.right}
    if should_be == {True}:
        return "Your function is too strict: it refuses some inputs that it should accept."
    if should_be == {False}:
        return "Your function is too lenient: it accepts some inputs that it should refuse."
    return ""


def _relations(pairs: list[tuple[Array, Array]], sizes: list[dict[str, float]]) -> Iterator[str]:
    yours, right = (np.concatenate([pair[side].ravel() for pair in pairs]) for side in (0, 1))
    largest = np.abs(right).argmax()
    factor, shift = yours[largest] / right[largest], yours[largest] - right[largest]
    if factor and agree(yours, right * factor):
        yield f"Every value is {factor:.4g} times the right one."
    if agree(yours, right + shift):
        yield f"Every value is {abs(shift):.4g} too {'large' if shift > 0 else 'small'}."
    for size, name in SIZE_NAMES.items():
        for power, verb in ((1, "multiplied"), (-1, "divided")):
            scales = [each.get(size, np.nan) ** power for each in sizes]
            if all(agree(a, b * scale) for (a, b), scale in zip(pairs, scales, strict=True)):
                yield f"Every value is the right one {verb} by {name}."
    if np.allclose(yours, right, rtol=0.01, atol=1e-3):
        yield f"The values are close, but off by up to {np.abs(yours - right).max():.2g}."
    if right.size > len(pairs):
        yield from _relations_of_parts(pairs)
    if right.min() >= 0 > yours.min():
        yield "Some of your values are negative, and none should be."
    for word, sign in (("large", 1), ("small", -1)):
        if (sign * (yours - right) >= -1e-6).all():
            yield f"Wherever a value is wrong, it is too {word}."


def _relations_of_parts(pairs: list[tuple[Array, Array]]) -> Iterator[str]:
    table = pairs[0][1].ndim == 2
    if all(agree(np.sort(a, axis=None), np.sort(b, axis=None)) for a, b in pairs):
        yield "These are the right values, in the wrong places."
    for axis, part in enumerate(["row", "column"] if table else ["entry"]):
        for index, which in ((0, "first"), (-1, "last")):
            if all(agree(np.delete(a, index, axis), np.delete(b, index, axis)) for a, b in pairs):
                yield f"Only the {which} {part} is wrong."
            if all(agree(a.take(index, axis), b.take(index, axis)) for a, b in pairs):
                yield f"The {which} {part} is always right, and the fault is in the others."
    if not table:
        return
    for axis, part in ((1, "row"), (0, "column")):
        if all(
            agree(a / a.sum(axis, keepdims=True), b / b.sum(axis, keepdims=True)) for a, b in pairs
        ):
            yield f"Each {part} has the right proportions, but is scaled by the wrong amount."
        if all(np.allclose(np.ptp(a - b, axis=axis), 0) for a, b in pairs):
            yield f"Within each {part}, all the values are off by the same amount."
    if all(agree(a.diagonal(), b.diagonal()) for a, b in pairs):
        yield "The diagonal is right, and the fault is in the other entries."
    if all(np.allclose(b.sum(axis=1), 1) for _, b in pairs):
        if not all(np.allclose(a.sum(axis=1), 1) for a, _ in pairs):
            yield "Each row should sum to 1, and yours do not."
        elif all((a.argmax(axis=1) == b.argmax(axis=1)).all() for a, b in pairs):
            for word, sign in (("sharp", 1), ("soft", -1)):
                if all((sign * (a.max(axis=1) - b.max(axis=1)) >= -1e-6).all() for a, b in pairs):
                    yield f"The rows sum to 1 and favor the right cluster, but are too {word}."


def only_when(trials: list[Trial]) -> str:
    """Name a condition under which the function is always right, and otherwise nearly never."""
    right = [_conditions(trial) for trial in trials if trial.right]
    wrong = [_conditions(trial) for trial in trials if not trial.right]
    counts = {
        condition: sum(condition in met for met in right)
        for condition in ONLY_WHEN
        if not any(condition in met for met in wrong)
    }
    best = max(counts, key=counts.__getitem__, default="")
    if len(trials) < ENOUGH_FOR_A_CONDITION or not best or counts[best] <= 0.75 * len(right):
        return ""
    if counts[best] == len(right):
        return f"Of the inputs tried, your function works only for {ONLY_WHEN[best]}."
    return f"Your function works for {ONLY_WHEN[best]}, and for few of the other inputs tried."


def sizes_of(trial: Trial) -> dict[str, float]:
    inputs = trial.case.inputs
    sizes: dict[str, float] = {name: inputs[name] for name in ("m", "power") if name in inputs}
    for name in AXES.keys() & inputs.keys():
        sizes.update(zip(AXES[name], np.shape(inputs[name]), strict=False))
    return sizes


def _conditions(trial: Trial) -> set[str]:
    sizes = sizes_of(trial)
    return {
        condition
        for condition in ONLY_WHEN
        if len({int(t) if t.isdigit() else sizes.get(t, t) for t in condition.split(" = ")}) == 1
    }


def constant(trials: list[Trial]) -> str:
    """Say so if the result is always one array, or always filled with one number."""
    results = [trial.numbers for trial in trials if trial.numbers is not None]
    if len(results) < max(len(trials), 2):
        return ""
    entries = {entry.item() for numbers in results for entry in numbers.flat}
    if len(entries) == 1:
        return f"Your function returns only the value {entries.pop()}, for every input tried."
    if all(agree(numbers, results[0]) for numbers in results):
        return "Your function returns the same values for every input tried."
    return ""
