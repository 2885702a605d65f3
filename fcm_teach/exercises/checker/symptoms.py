"""What can be seen in one run of a wrong function, in any exercise."""

import ast
import re
from functools import wraps
from typing import Any

import numpy as np

from .runner import run
from .source import Function, definition_of, globals_reached
from .stand_ins import names_in
from .trial import Trial
from .values import agree, as_numbers, labeled

# Words of Python's or NumPy's own message, and what they mean.
ERRORS = {
    r"bitwise_xor|for \^": "In Python, `^` is not a power. Write `**`.",
    "broadcast|non-broadcastable": "Two arrays have shapes that do not line up.",
    "matmul|not aligned": "The inner sizes of a matrix product differ.",
    "axis .* out of bounds for array": "That array has no such axis.",
    "index .*out of (bounds|range)": "An index goes past the end.",
    "too many indices|invalid index to scalar": "There are more indices than the array has axes.",
    "truth value of an array": "A whole array stands where one True or False is needed.",
    "with a sequence": "Several values are put where one belongs.",
    "Cannot cast ufunc": "Fractions are put into an array of integers.",
    "division by zero|cannot be raised to a negative": "It divides by zero.",
    "not associated with a value": "A variable is read before it has a value.",
    "is not defined": "A name is used that was never defined or imported.",
}
OUT_OF_ORDER = "By their shapes, the values that you return are in the wrong order."


def side_effects(trial: Trial) -> list[str]:
    if trial.changed:
        name = trial.changed[0]
        return [
            f"Your function changes its input `{name}` in place, so the caller's data is damaged. "
            "Operators such as `**=` and `/=`, assigning to entries, and `.sort()` all do that.",
            f"After `other = {name}` or `other = {name}[:]`, `other` is an alias of the same "
            f"array. For a copy, write `{name}.copy()`.",
        ]
    return [
        f"Your function changes the notebook's `{name}`, so each call affects what comes after it. "
        "Make that variable inside the function."
        for name in trial.touched
    ] + [
        f"The result is an alias of the input `{name}`: the same memory, not a new array."
        for name in trial.aliased
    ]


def stray_names(function: Function, solution: str) -> list[str]:
    """Point out arguments that are never read, and data that comes from the notebook instead."""
    findings = [
        f"Your function reads `{name}` from the notebook. It should use only its own arguments."
        for name, value in sorted(globals_reached(function).items())
        if isinstance(value, np.ndarray) or (len(name) == 1 and isinstance(value, int | float))
    ]
    if unused := [f"`{name}`" for name in unused_arguments(function, solution)]:
        findings.append(f"Your function never uses {' or '.join(unused)}.")
    return findings


def unused_arguments(function: Function, model: str) -> list[str]:
    """Name the function's arguments that it never reads, though the model's source does."""
    if not (tree := definition_of(function)):
        return []
    ours: Any = ast.parse(model).body[0]
    pairs = zip(tree.args.args, ours.args.args, strict=False)
    needed, read = names_in(ours), names_in(tree)
    return [theirs.arg for theirs, each in pairs if each.arg in needed and theirs.arg not in read]


def outward_sign(function: Function, trial: Trial, returns: str) -> str:
    """Describe what is plainly wrong with one result, if anything is."""
    result, numbers, expected = trial.result, trial.numbers, trial.expected
    if trial.endless:
        return "Your function was stopped because it did not finish." + _stuck(function, trial)
    if trial.error is not None:
        return _about_error(trial)
    if result is None:
        if trial.printed:
            return "Your function prints, but returns nothing. Hand the result back with `return`."
        return "Your function returns nothing here: it ends without a `return` of the result."
    if trial.case.part and trial.case.pick(result) is None:
        return f"Your function should return {trial.case.part[1]} values: `{returns}`."
    if trial.case.part and (numbers is None or numbers.shape != expected.shape):
        shapes = [each.shape for each in map(as_numbers, result) if each is not None]
        if expected.shape in shapes:
            return OUT_OF_ORDER
    if isinstance(result, tuple) and not trial.case.part:
        for place, value in enumerate(map(as_numbers, result), 1):
            if value is not None and agree(value, expected):
                return (
                    f"Your function returns {len(result)} values, and number {place} is the right "
                    "one here. Return that alone."
                )
        if numbers is None:
            return f"Your function returns {len(result)} values, and should return one."
    if numbers is None:
        kind = type(trial.case.pick(result)).__name__
        return f"The result should be a number, or a regular array of them. This `{kind}` is not."
    if numbers.shape != expected.shape:
        wanted = f"have shape {expected.shape}" if expected.ndim else "be a single value"
        got = f"has shape {numbers.shape}" if numbers.ndim else "is a single value"
        return f"The result should {wanted} here, but {got}."
    if not np.isfinite(numbers).all():
        return _about_undefined(function, trial, "NaN" if np.isnan(numbers).any() else "infinity")
    return trial.complaint


def _stuck(function: Function, trial: Trial) -> str:
    """Point out a `while` that tests only numbers which its body leaves alone."""
    tree = definition_of(function)
    for loop in [node for node in ast.walk(tree) if isinstance(node, ast.While)] if tree else []:
        names = [node for node in ast.walk(loop) if isinstance(node, ast.Name)]
        tested = names_in(loop.test) & trial.variables.keys()
        stored = {node.id for node in names if isinstance(node.ctx, ast.Store)}
        if tested and all(np.isscalar(trial.variables[n]) and n not in stored for n in tested):
            listed = ", ".join(f"`{name}`" for name in sorted(tested))
            return f" The loop in line {loop.lineno} changes nothing that it tests: {listed}."
    return ""


def aliases(trial: Trial) -> str:
    """Name a variable that shares its memory with an input which the call changed."""
    for name in trial.changed:
        given = trial.variables.get(name)
        for other, value in trial.variables.items():
            both_arrays = type(value) is type(given) is np.ndarray
            if other != name and both_arrays and np.shares_memory(value, given):
                return f"`{other}` is an alias of `{name}`, not a copy: they change together."
    return ""


def _about_error(trial: Trial) -> str:
    if not trial.error_line and isinstance(trial.error, TypeError):
        return f"Your function must take the arguments `({', '.join(trial.case.inputs)})`."
    where = f" in {trial.error_place}" if trial.error_line else ""
    sentences = [f"Your function raised {type(trial.error).__name__}{where}."]
    sentences += [text for words, text in ERRORS.items() if re.search(words, str(trial.error))][:1]
    names = re.findall(r"(?<![\w.])\w+", trial.error_code)
    named = {name: trial.variables.get(name) for name in names}
    facts = [
        f"`{name}` has shape {value.shape}"
        if isinstance(value, np.ndarray)
        else f"`{name}` is {value}"
        for name, value in named.items()
        if isinstance(value, np.ndarray | int)
    ]
    return " ".join([*sentences, f"There, {', '.join(facts)}."] if facts else sentences)


def _about_undefined(function: Function, trial: Trial, what: str) -> str:
    @wraps(function)
    def strictly(*inputs: Any) -> None:
        with np.errstate(divide="raise", over="raise", invalid="raise"):
            function(*inputs)

    # The guard sets apart only the function that it is given, so this one must be harmless.
    first = None if trial.touched else run(strictly, *trial.case.inputs.values())
    if first is None or not isinstance(first.error, FloatingPointError) or not first.error_line:
        return f"The result contains {what}."
    return (
        f'The result contains {what}. NumPy\'s first complaint is "{first.error}", in '
        f"{first.error_place}: `{first.error_code}`."
    )


def first_difference(trial: Trial) -> str:
    """Say where the result first departs from the right one."""
    yours, right = np.array(trial.numbers, float), trial.expected.astype(float)
    off = np.argwhere(~np.isclose(yours, right, rtol=1e-5, atol=1e-6))
    if right.ndim == 0:
        return f"Below, it gives {labeled('', trial.numbers)} for {labeled('', trial.expected)}."
    at = tuple(off[0])
    return (
        f"Below, it differs in {len(off)} of {right.size} entries, first at {off[0].tolist()}: "
        f"{yours[at]:.6g} for {right[at]:.6g}."
    )


def evidence(trial: Trial, *, one_of_many: bool) -> str:
    """List the input, the expected value, and what happened instead."""
    lines = [trial.error_line]
    if trial.error is not None and not trial.endless:
        lines.append(f"{type(trial.error).__name__}: {str(trial.error)[:500].strip()}")
    lines.append("A small input on which it fails:")
    lines += [labeled(f"  {name} = ", value) for name, value in trial.case.inputs.items()]
    if not one_of_many:  # Otherwise ours could be copied, and would prove nothing wrong.
        lines.append(labeled("Expected: ", trial.expected))
    if trial.error is None:
        lines.append(
            labeled("Actual:   ", trial.result if trial.numbers is None else trial.numbers)
        )
    if trial.printed:
        lines += ["Your function printed:", *trial.printed[:1000].splitlines()[:12]]
    return "\n".join(filter(None, lines))
