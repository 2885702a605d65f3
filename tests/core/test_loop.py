from dataclasses import FrozenInstanceError
from itertools import pairwise

import numpy as np
import pytest

from fcm_teach.core import (
    FunctionSteps,
    FuzzySteps,
    converge,
    iterate,
    trace,
    update_centers,
    update_memberships,
)
from tests.core import examples
from tests.core.examples import B_START, B, T, assert_close


@pytest.mark.parametrize("m", [1.5, 2])
def test_each_state_holds_one_half_step_of_the_textbook(m):
    states = trace(FuzzySteps(B, m), centers=B_START, tol=0, max_iter=3)
    assert [state.iteration for state in states] == [0, 1, 1, 2, 2, 3, 3]
    assert states[0].change == np.inf
    V, U = B_START, examples.textbook_memberships(B, B_START, m)
    for index, state in enumerate(states[1:]):
        before = U
        if index % 2:
            U = examples.textbook_memberships(B, V, m)
        else:
            V = examples.textbook_centers(B, U, m)
        assert state.step == ("centers", "memberships")[index % 2]
        assert_close(state.centers, V)
        assert_close(state.memberships, U)
        assert_close(state.change, np.abs(U - before).max())
        assert state.objective == pytest.approx(examples.textbook_objective(B, U, V, m), rel=1e-12)


def test_a_start_from_memberships_is_copied_and_begins_with_the_centers():
    U = examples.textbook_memberships(B, B_START, 2)
    start = np.asfortranarray(U)
    first = next(iterate(FuzzySteps(B, 2), memberships=start))
    start[:] = 0
    assert (first.iteration, first.step) == (1, "centers")
    assert_close(first.centers, examples.textbook_centers(B, U, 2))
    assert_close(first.memberships, U)


def test_the_loop_stops_at_the_first_step_within_tol():
    states = trace(FuzzySteps(B, 3), centers=B_START, tol=1e-7)
    changes = [state.change for state in states[::2]]
    assert changes[-1] <= 1e-7 < min(changes[:-1])
    assert [state for state in states if state.converged] == states[-1:]


def test_tol_zero_runs_to_max_iter_even_when_nothing_moves():
    end = converge(FuzzySteps([[0], [4]], 2), centers=[[0], [4]], tol=0, max_iter=7)
    assert (end.iteration, end.step, end.change, end.converged) == (7, "memberships", 0, False)


def test_states_cannot_be_changed():
    state = converge(FuzzySteps(B, 2), centers=B_START)
    with pytest.raises(FrozenInstanceError):
        state.iteration = 0
    for array in (state.centers, state.memberships):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0


def test_a_center_that_no_point_belongs_to_stays_where_it_is():
    end = converge(FuzzySteps(T, 1.001), centers=[[0], [10], [500]])
    assert_close(end.centers, [[0.5], [9.5], [500]])


def test_a_starting_cluster_whose_members_have_no_weight_is_refused():
    steps = FuzzySteps(T, 2, sample_weight=[1, 1, 0, 0])
    with pytest.raises(ValueError, match="Cluster 1 is empty"):
        converge(steps, memberships=[[1, 0], [1, 0], [0, 1], [0, 1]])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({}, "either centers= or memberships="),
        ({"centers": T, "memberships": T}, "not from both"),
        ({"centers": T, "tol": -1}, "tol must be"),
        ({"centers": T, "max_iter": 0}, "max_iter must be"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        trace(FuzzySteps(T, 2), **arguments)


def test_a_learners_functions_run_the_same_loop_even_if_they_reuse_and_spoil_arrays():
    buffer = np.empty((len(B), 3))

    def centers(X, U, m):
        V = update_centers(X, U, m)
        X[:], U[:] = 0, 0
        return V.tolist()

    def memberships(X, V, m):
        buffer[:] = update_memberships(X, V, m)
        X[:], V[:] = 0, 0
        return buffer

    theirs = trace(FunctionSteps(B.copy(), 1.7, centers, memberships), centers=B_START)
    ours = trace(FuzzySteps(B, 1.7), centers=B_START)
    for one, other in zip(theirs, ours, strict=True):
        assert_close(one.memberships, other.memberships)
        assert one.objective == pytest.approx(other.objective)
    assert all(after.objective < before.objective for before, after in pairwise(theirs[:5]))


@pytest.mark.parametrize(
    ("centers", "memberships", "cause"),
    [
        (lambda X, U, m: X[:2], update_memberships, "update_centers answered for 2 clusters"),
        (update_centers, lambda X, V, m: X * 0 + 0.5, "update_memberships answered for 2"),
        (update_centers, lambda X, V, m: update_memberships(X, V, m).T, "transposed"),
    ],
)
def test_a_learners_wrong_shape_is_named(centers, memberships, cause):
    with pytest.raises(ValueError, match=cause):
        trace(FunctionSteps(B, 2, centers, memberships), centers=B_START)
