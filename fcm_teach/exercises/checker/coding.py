"""Exercises whose answer is a function."""

import inspect
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import CodeType
from typing import Any

import numpy as np

from fcm_teach.core.checks import Array

from . import library
from .cases import USUAL_CASES, Case, with_integers
from .conversion import return_arrays
from .diagnosis import Examiner
from .exercise import Exercise
from .feedback import Feedback, Verdict, not_yet
from .isolation import preserve_random_state
from .library import Kept
from .library_file import FILE, BrokenLibrary
from .runner import run
from .slips import Slip
from .solutions import OURS, function_from, function_name, notebook_names, with_blanks
from .source import Function, blanks_in, compiled, definition_of, globals_reached
from .trial import Verify

BY_FUNCTION: dict[str, "Coding"] = {}  # The catalog fills this in.


@dataclass(kw_only=True, repr=False, eq=False)
class Coding(Exercise):
    """Write a function, or mend one.

    `code` is the solution, which starts with a `def` line and a one-line docstring. The stub is
    those two lines and a blank; or, if there is a `planted` bug, the solution with those
    replacements made. The parameters of the solution choose the inputs from each case.
    """

    kind: str = "Code"
    code: str
    slips: list[Slip] = field(default_factory=list)
    planted: dict[str, str] = field(default_factory=dict)
    blanks: list[str] = field(default_factory=list)  # the parts of `code` that the scaffold hides
    cases: list[Case] = field(default_factory=USUAL_CASES.copy)
    reference: Function | None = None  # the package's own function, where it has one
    verify: Verify | None = None  # judges a result, where more than one is right
    works_in_place: bool = False
    keep: bool = True  # whether a passing answer goes into my_fcm.py
    _passed: Function | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        self.code = inspect.cleandoc(self.code)
        self.function_name = function_name(self.code)

    @property
    def stub(self) -> str:
        if not self.planted:
            return "\n".join([*self.code.splitlines()[:2], "    return ..."])
        source = self.code
        for right, wrong in self.planted.items():
            source = source.replace(right, wrong)
        return source

    @property
    def with_blanks(self) -> str:
        """Return the solution without its `blanks`: by default, all that it works out."""
        return with_blanks(self.code, self.blanks)

    @property
    def stub_cell(self) -> str:
        return self._function_cell(self.stub)

    @property
    def solved_cell(self) -> str:
        return self._function_cell(self.code)

    def describe(self) -> dict[str, Any]:
        code = {"starter": self.stub, "scaffold": self.with_blanks, "function": self.function_name}
        return super().describe() | {"input": "code", **code}

    def _function_cell(self, source: str) -> str:
        return f"{source}\n\n\n{self.name}.check({self.function_name})"

    def scaffold(self) -> None:
        """Show the outline of a solution, with blanks to fill."""
        advice = "Copy this into the exercise's cell, and replace each `...`."
        Feedback(Verdict.SCAFFOLD, (advice,), self._function_cell(self.with_blanks)).show(self.name)

    def example(self) -> tuple[Any, ...]:
        """Return small arguments to try your function on. They are new each time."""
        return tuple(deepcopy(self.examples[0][0].inputs).values())

    def replace(self, function: Any) -> None:
        """Check the function and, if it passes, put it in place of the one in my_fcm.py."""
        self.submit(function, overwrite=True).show(self.name)

    def submit(self, answer: Any, *, overwrite: bool = False) -> Feedback:
        """Grade the answer, and add it to my_fcm.py if it passes."""
        function = self._defined_by(answer) if isinstance(answer, str) else answer
        if isinstance(function, Feedback):
            return function
        feedback = self.grade(function)
        if feedback.verdict != Verdict.CORRECT:
            return feedback
        self._passed = function
        if not self.keep or not library.is_in_use():
            return feedback
        name = self.function_name
        kept, detail, notes = library.store_function(name, function, BY_FUNCTION, replace=overwrite)
        note = {
            Kept.ADDED: f"`{name}` is now in your {FILE}.",
            Kept.SAME: f"`{name}` is in your {FILE}.",
            Kept.DIFFERS: f"Your {FILE} has another version of `{name}`, which stays. To put this "
            f"one in its place, run `{self.name}.replace({getattr(function, '__name__', name)})`.",
            Kept.REPLACED: f"This is now the `{name}` in your {FILE}.",
            Kept.FAILED: f"It was not added to your {FILE}, because {detail}.",
        }[kept]
        paragraphs = (*feedback.paragraphs, note, *notes)
        if listing := detail if kept == Kept.REPLACED else "":
            paragraphs += ("The replaced code was:",)
        return replace(feedback, paragraphs=paragraphs, listing=listing, kept=kept)

    def accepts(self, function: Any) -> bool:
        return callable(function) and self._examiner.passes(function)

    def describe_failure(self, function: Any) -> str:
        """Return a predicate that names the failed check, and the first exception if any."""
        failure = f"does not pass `{self.name}.check`"
        with preserve_random_state():
            for case, _ in self.examples:
                done = run(function, *case.inputs.values(), work=case.work)
                if done.error is not None and not case.may_raise:
                    error = "does not terminate" if done.endless else f"raises `{done.error!r}`"
                    location = f" at `{done.error_code}`" if done.error_code else ""
                    return f"{failure}: it {error}{location}"
        return failure

    @property
    def result_dtypes(self) -> list[str]:
        """Return the dtype of each value that the solution returns."""
        inputs = self.examples[0][0].inputs
        return [expected.dtype.name for case, expected in self.examples if case.inputs is inputs]

    def needs_conversion(self, function: Function) -> bool:
        """Tell whether `mine` would change the type or dtype of a passing function's result."""
        with preserve_random_state():
            result = run(function, *self.example(), work=self.examples[0][0].work).result
        values = result if len(self.result_dtypes) > 1 else [result]
        return not all(
            (type(value) is np.ndarray or isinstance(value, np.generic)) and value.dtype == dtype
            for value, dtype in zip(values, self.result_dtypes, strict=True)
        )

    def mine(self) -> Function:
        """Return your function from my_fcm.py if it passes its check, or else ours. Say which."""
        name = self.function_name
        try:
            saved, reason = library.load(name), f"you have not solved {self.name} yet"
        except BrokenLibrary as error:
            saved, reason = None, str(error)
        if saved is not None:
            if self._examiner.passes(saved):
                print(f"Using your {name}, from {FILE}.")
                return self._for_lessons(saved)
            reason = f"the one in {FILE} does not pass {self.name}.check"
        if self._passed is not None and self._examiner.passes(self._passed):
            print(f"Using your {name}, from this notebook.")
            return self._for_lessons(self._passed)
        print(f"Using the package's {name}, because {reason}.")
        return self._for_lessons(self.ours())

    def mine_or_reference(self, function: Any) -> Function:
        """Return this function, made to give arrays, if it passes the check; or else ours."""
        verdict = self.grade(function).verdict
        if verdict == Verdict.CORRECT:
            print(f"Using your {self.function_name}.")
            return self._for_lessons(function)
        written = verdict != Verdict.NOT_ATTEMPTED
        reason = "does not pass its check yet" if written else "is not written yet"
        print(f"Using the package's function, because {self.function_name} {reason}.")
        return self.ours()

    def ours(self) -> Function:
        return self.reference or function_from(self.code)

    def _for_lessons(self, function: Function) -> Function:
        """The check accepts lists, but a lesson goes on to compute with the result."""
        converted = return_arrays(function, *self.result_dtypes)
        vars(converted)["exercise_function"] = self.function_name
        return converted

    @cached_property
    def examples(self) -> list[tuple[Case, Array]]:
        """Return each case with its right answer, smallest first."""
        names = inspect.signature(function_from(self.code)).parameters
        cases = [
            replace(each, inputs={name: each.inputs[name] for name in names}) for each in self.cases
        ]
        cases = [replace(case, work=self._work(case)) for case in sorted(cases, key=_size)]
        if not self.works_in_place:
            cases += [each for case in cases[::3] if not case.trap for each in with_integers(case)]
        result = cases[0].run(self.ours())
        if isinstance(result, tuple):
            parts = [(index, len(result)) for index in range(len(result))]
            cases = [replace(case, part=part) for case in cases for part in parts]
        return [(case, np.array(case.run(self.ours()))) for case in cases]

    def _work(self, case: Case) -> int:
        """Where our solution makes one call, the learner's may loop over all the inputs."""
        return run(function_from(self.code), *case.inputs.values()).effort * _size(case) // 2

    @cached_property
    def _examiner(self) -> Examiner:
        return Examiner(self.code, self.slips, self.examples, self.verify, self.works_in_place)

    def _defined_by(self, source: str) -> Function | Feedback:
        """Run a page's editor as a cell, and return the function that it defines."""
        try:
            code = compiled(source, "answer")
        except (SyntaxError, ValueError) as error:
            line = getattr(error, "lineno", None) or 1
            return not_yet(f"Python cannot read line {line}: {getattr(error, 'msg', error)}.")
        namespace = notebook_names(source)
        namespace["__name__"] = "my_fcm"
        for name in namespace.keys() & BY_FUNCTION.keys():
            namespace[name] = BY_FUNCTION[name]._for_lessons(namespace[name])
        done = run(lambda: exec(code, namespace))
        if done.error is not None:
            fault = "did not finish" if done.endless else f"raised {done.error!r}"
            return not_yet(f"The code outside your function {fault}.", listing=done.error_line)
        if self.function_name not in code.co_names or self.function_name not in namespace:
            return not_yet(f"Define a function called `{self.function_name}`.")
        function: Function = namespace[self.function_name]
        return function

    def _judge(self, answer: Any) -> Feedback:
        answer = self._defined_by(answer) if isinstance(answer, str) else answer
        if isinstance(answer, Feedback):
            return answer
        if not callable(answer):
            return not_yet(
                "That is a value, and the check needs the function itself, to try on its own "
                f"inputs. Leave out the call: `{self.name}.check({self.function_name})`."
            )
        if _same_code(answer, function_from(self.stub)):
            if self.planted:
                return self._not_attempted(
                    "The bug is still there: mend it, and run the cell again"
                )
            return self._not_attempted("Replace `...` with code that returns the result")
        if self._examiner.passes(answer):
            return self._correct()
        return (
            self._unready(answer)
            or self._examiner.examine(answer)
            or not_yet(
                "Your function gave different results when it was tried twice on the same inputs."
            )
        )

    def _unready(self, function: Function) -> Feedback | None:
        """Point out blanks, or an earlier function that fails, which make a diagnosis pointless."""
        tree = definition_of(function)
        if tree and (lines := sorted(set(blanks_in(tree)))):
            where = f"line{'s' * (len(lines) > 1)} {', '.join(map(str, lines))}"
            return Feedback(Verdict.UNFINISHED, (f"A blank `...` is still in {where}.",))
        for name, value in globals_reached(function).items():
            earlier = BY_FUNCTION.get(name, self)
            if earlier is not self and callable(value) and not earlier._examiner.passes(value):
                advice = (
                    f"Your function calls `{name}`, which does not pass `{earlier.name}.check`. "
                    f"Finish that first, or go on after `{name} = {earlier.name}.mine()`."
                )
                return Feedback(Verdict.UNFINISHED, (advice,))
        return None


def register(exercise: Coding) -> None:
    """Make an exercise's function known to later exercises and to `mine`."""
    if BY_FUNCTION.setdefault(exercise.function_name, exercise) is not exercise:
        raise ValueError(f"Two exercises define {exercise.function_name}. Rename one.")
    OURS[exercise.function_name] = exercise.ours


def _size(case: Case) -> int:
    return sum(np.size(value) for value in case.inputs.values())


def _same_code(first: Function, second: Function) -> bool:
    """Compare compiled code, which is blind to comments and to the cell that it came from."""

    def essence(code: Any) -> Any:
        if not isinstance(code, CodeType):
            return None if isinstance(code, str) else code  # A docstring makes no difference.
        return code.co_code, code.co_names, [essence(constant) for constant in code.co_consts]

    return essence(getattr(first, "__code__", None)) == essence(second.__code__)
