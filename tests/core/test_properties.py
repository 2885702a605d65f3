from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from fcm_teach import core
from tests.core.examples import assert_close, random_problem

seeded = settings(max_examples=30, derandomize=True, database=None, deadline=None)
problems = st.integers(0, 10**6).map(random_problem)
fuzzifiers = st.sampled_from([1.001, 1.1, 1.5, 2, 3, 20, 200])
# Each makes a method for data whose unit of length is `unit`.
METHODS = {
    "fcm": lambda X, m, unit: core.FuzzySteps(X, m),
    "weighted": lambda X, m, unit: core.WeightedSteps(X, m, 1),
    "noise": lambda X, m, unit: core.NoiseSteps(X, m, 3 * unit),
    "possibilistic": lambda X, m, unit: core.PossibilisticSteps(X, m, 4 * unit**2),
    "gustafson-kessel": lambda X, m, unit: core.GustafsonKesselSteps(X, m),
}


@st.composite
def grids(draw):
    """Draw points and centers on a coarse grid, so that ties and zero distances are common."""
    d, coordinates = draw(st.integers(1, 3)), st.integers(-3, 3).map(float)
    X = draw(arrays(float, (draw(st.integers(1, 12)), d), elements=coordinates))
    return X, draw(arrays(float, (draw(st.integers(1, 4)), d), elements=coordinates))


def few_steps(steps, centers):
    return core.trace(steps, centers=centers, tol=0, max_iter=3)


def assert_never_rises(states, slack=0.0):
    for before, after in pairwise(state.objective for state in states):
        assert after <= before * (1 + 1e-10) + slack


@seeded
@given(grids(), fuzzifiers, st.sampled_from(["fcm", "weighted", "gustafson-kessel"]))
def test_rows_sum_to_one(grid, m, method):
    X, V = grid
    states = few_steps(METHODS[method](X, m, 1), V)
    for U in [core.update_memberships(X, V, m), *(state.memberships for state in states)]:
        assert U.min() >= 0
        assert_close(U.sum(axis=1), 1)


@seeded
@given(grids(), fuzzifiers)
def test_j_never_rises_in_fcm(grid, m):
    assert_never_rises(few_steps(core.FuzzySteps(grid[0], m), grid[1]), slack=1e-25)


@seeded
@given(problems, st.sampled_from(["fcm", "noise", "possibilistic", "gustafson-kessel"]))
def test_every_descent_method_descends(problem, method):
    X, m, V = problem
    assert_never_rises(few_steps(METHODS[method](X, m, 1), V))


@pytest.mark.parametrize("method", METHODS)
@settings(seeded, max_examples=12)
@given(problems, st.floats(-1e3, 1e3), st.integers(-100, 100), st.integers(0, 99))
def test_results_follow_permutation_shift_and_scale(method, problem, shift, exponent, seed):
    X, m, V = problem
    rng, unit = np.random.RandomState(seed), 10.0**exponent
    rows, columns, clusters = map(rng.permutation, [*X.shape, len(V)])

    def moved(points):
        return (points[:, columns] + shift) * unit

    plain = few_steps(METHODS[method](X, m, 1), V)[-1]
    other = few_steps(METHODS[method](moved(X[rows]), m, unit), moved(V[clusters]))[-1]
    assert_close(other.memberships, plain.memberships[rows][:, clusters], 1e-6)
    assert_close(other.centers / unit, moved(plain.centers[clusters]) / unit, 1e-6)
    assert other.objective / unit**2 == pytest.approx(plain.objective, rel=1e-5)


@seeded
@given(problems)
def test_power_zero_is_fcm(problem):
    X, m, V = problem
    fcm, weighted = few_steps(core.FuzzySteps(X, m), V), few_steps(core.WeightedSteps(X, m, 0), V)
    for one, other in zip(fcm, weighted, strict=True):
        assert_close(other.memberships, one.memberships, 1e-9)
        assert other.objective == pytest.approx(one.objective, rel=1e-9)
