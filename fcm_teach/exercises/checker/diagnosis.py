"""Examine a learner's function, and say no more than the evidence shows."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from fcm_teach.core.checks import Array

from . import comparisons, patterns, symptoms
from .cases import Case
from .departure import departure
from .feedback import Feedback, not_yet
from .isolation import preserve_random_state
from .repairs import Repair, Score, find_repair, find_wrong_part
from .runner import LINES_FOR_ANY_JOB
from .slips import Slip, recognize
from .solutions import function_from
from .source import Function
from .trial import Trial, Verify, try_out
from .values import agree

# Most changed versions of a function are wrong, and some never end, so they get less time.
LINES_FOR_A_REPAIR = 12_000
DRAWS = 60


@dataclass
class Examiner:
    """The tests of one coding exercise."""

    code: str
    slips: list[Slip]
    examples: list[tuple[Case, Array]]
    verify: Verify | None
    works_in_place: bool

    def passes(self, function: Function) -> bool:
        with preserve_random_state():
            return self._test(function, self.examples).passed

    def examine(self, function: Function) -> Feedback | None:
        """Return what is wrong with the function, or None if nothing is."""
        with preserve_random_state():
            trials = []
            for case, expected in self.examples:
                trials.append(try_out(function, case, expected, self.verify))
                if trials[-1].endless:
                    return self._diagnose(function, trials[-1:])
            if not all(trial.right for trial in trials):
                return self._diagnose(function, trials)
            if harm := self._harm(trials):
                harmed = next(trial for trial in trials if self._harm([trial]))
                repair = self._repair(function, harmed, pairs=False)
                return not_yet(*harm, "The values are right.", *repair)
            chance = self._misuse_of_chance(function, trials)
            return not_yet(chance) if chance else None

    def _diagnose(self, function: Function, trials: list[Trial]) -> Feedback:
        shown = _typical_failure(trials)
        returns = self.code.rpartition("return ")[2]
        sign = symptoms.outward_sign(function, shown, returns)
        usual = [trial for trial in trials if not trial.case.trap]
        if shown.case.trap:
            findings = [shown.case.trap, sign, *self._repair(function, shown, pairs=False)]
        else:
            findings = self._explain(function, usual, shown, sign)
        if shown.case.part and shown.numbers is not None and sign != symptoms.OUT_OF_ORDER:
            findings.insert(0, f"Look at value {shown.case.part[0] + 1} of those you return.")
        findings += [
            *self._harm(trials),
            shown.case.about and f"In the input below, {shown.case.about}.",
        ]
        listing = symptoms.evidence(shown, one_of_many=self.verify is not None)
        return not_yet(*filter(None, findings), listing=listing)

    def _explain(
        self, function: Function, usual: list[Trial], shown: Trial, sign: str
    ) -> list[str]:
        solution = function_from(self.code)
        stray = symptoms.stray_names(function, self.code)
        if self.verify or shown.endless:
            return [sign, *self._repair(function, shown, pairs=False), *stray]
        alike = [trial for trial in usual if trial.case.part == shown.case.part]
        failed = [trial for trial in usual if not trial.right]
        condition, constant = patterns.only_when(alike), patterns.constant(alike)
        # Errors alone, or one result for everything, have too many causes to name one.
        telling = not constant and any(trial.numbers is not None for trial in failed)
        by_failure = sorted(usual, key=lambda trial: trial.right)
        if telling and (slips := recognize(function, by_failure, self.code, self.slips, most=3)):
            repair = self._repair(function, shown, pairs=False)
            # Several slips can add up to one other mistake, and the simpler account wins.
            if repair and not recognize(function, by_failure, self.code, self.slips, most=1):
                slips = []
            return [*slips, condition, *repair, *stray]
        relation = constant or comparisons.relation(alike, solution) or patterns.pattern(alike)
        seen = [relation, condition, sign]
        repair = self._repair(function, shown, pairs=True) or self._wrong_part(function, shown)
        wrong = [trial for trial in alike if not trial.right]
        if not repair and not sign:
            count = f"Your function is wrong on {len(wrong)} of {len(alike)} inputs."
            seen += [comparisons.response(function, alike, solution), symptoms.aliases(shown)]
            seen += [f"{count} {symptoms.first_difference(shown)}"]
        if not repair and not constant and shown.numbers is not None:
            # On the largest input, two values are least likely to be alike by chance.
            seen += [departure(function, wrong[-1], self.code)]
        return [*seen, *repair, *stray]

    def _repair(self, function: Function, failing: Trial, *, pairs: bool) -> list[str]:
        repair = find_repair(function, self._test_of_repairs(failing), pairs=pairs)
        if repair is None:
            return []
        lead = "One change makes" if len(repair.steps) == 1 else "Two changes make"
        steps = "; and ".join(dict.fromkeys(repair.steps))
        steps += ", in both places" * (len(set(repair.steps)) < len(repair.steps))
        return [f"{lead} your function pass {self._reach(repair)}: {steps}."]

    def _wrong_part(self, function: Function, failing: Trial) -> list[str]:
        repair = find_wrong_part(function, self._test_of_repairs(failing), self.code)
        if repair is None:
            return []
        return [
            f"Look at how you work out {repair.steps[0]}. With another value in its place, the "
            f"rest of your function passes {self._reach(repair)}."
        ]

    def _reach(self, repair: Repair) -> str:
        return "every test" if self.passes(repair.function) else "all but some special cases"

    def _test_of_repairs(self, failing: Trial) -> Callable[[Function], Score]:
        # A fault in a special case need not be mended along with one in the usual cases.
        wanted = [each for each in self.examples if each[0].trap in ("", failing.case.trap)]
        examples = [(failing.case, failing.expected), *wanted]
        return lambda function: self._test(function, examples, failing)

    def _test(
        self, function: Function, examples: list[tuple[Case, Array]], rival: Trial | None = None
    ) -> Score:
        """Stop at the first failure. A repair is measured against its `rival`, the original."""
        trials: list[Trial] = []
        for case, expected in examples:
            # A repair that has come this far is probably right, and may take its time.
            limit = LINES_FOR_A_REPAIR if rival and len(trials) < 3 else LINES_FOR_ANY_JOB
            trials.append(try_out(function, case, expected, self.verify, limit))
            if not trials[-1].right or self._harm(trials[-1:]):
                effort = sum(trial.effort + 100 for trial in trials)
                promise = len(trials) + _standing(trials[0]) - _standing(rival or trials[0])
                return Score(False, promise - 1, effort)
        return Score(not self._misuse_of_chance(function, trials), 0, 0)

    def _harm(self, trials: list[Trial]) -> list[str]:
        effects = [] if self.works_in_place else map(symptoms.side_effects, trials)
        return next(filter(None, effects), [])

    def _misuse_of_chance(self, function: Function, trials: list[Trial]) -> str:
        """Where many results are right, they must follow from the generator or seed given."""
        inputs = trials[0].case.inputs
        name = next((name for name in ("rng", "seed") if name in inputs), None)
        if self.verify is None or name is None:
            return ""

        def repeats(trial: Trial, **changed: object) -> bool:
            case = replace(trial.case, inputs=trial.case.inputs | changed)
            again = try_out(function, case, trial.expected).numbers
            return again is None or trial.numbers is None or agree(again, trial.numbers)

        if not all(map(repeats, trials)):
            return f"The same `{name}` gives different results. Draw only from `{name}`."
        other = np.random.default_rng(12345) if name == "rng" else 12345
        if all(repeats(trial, **{name: other}) for trial in trials):
            return f"Another `{name}` gives the same results, so every start would be the same."
        return _left_out(function, trials[0]) if name == "rng" else ""


def _left_out(function: Function, trial: Trial) -> str:
    """Where rows are drawn at random, each must have its chance."""
    rows = {tuple(row) for row in np.atleast_2d(trial.case.inputs.get("X", []))}
    drawn: set[tuple[float, ...]] = set()
    for seed in range(DRAWS):
        inputs = trial.case.inputs | {"rng": np.random.default_rng(seed)}
        numbers = try_out(function, replace(trial.case, inputs=inputs), trial.expected).numbers
        drawn |= set() if numbers is None else set(map(tuple, np.atleast_2d(numbers)))
        if not drawn < rows:
            return ""
    return (
        f"In {DRAWS} draws from {len(rows)} different rows, your function only ever picks from "
        f"the same {len(drawn)}. Every row should have its chance."
    )


def _typical_failure(trials: list[Trial]) -> Trial:
    """Return the smallest trial that fails in the commonest way, rather than by some accident."""
    failed = [trial for trial in trials if not trial.right]
    # Special cases come last: they are worth explaining once the usual ones work.
    failed = [trial for trial in failed if not trial.case.trap] or failed[:1]
    sound = [t for t in failed if _standing(t) == 2 and np.isfinite(np.array(t.numbers)).all()]
    return sound[0] if 2 * len(sound) > len(failed) else failed[0]


def _standing(trial: Trial) -> int:
    """Count the hurdles that a result clears: it is numbers, and has the right shape."""
    return 0 if trial.numbers is None else 1 + (trial.numbers.shape == trial.expected.shape)
