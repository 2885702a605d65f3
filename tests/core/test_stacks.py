"""Tables that are fitted side by side get what each would get alone."""

import numpy as np
import pytest

from fcm_teach.core import FuzzySteps, adjusted_rand_index, converge, random_memberships
from fcm_teach.core.fast.stacks import StackSteps
from fcm_teach.datasets import five_blobs


@pytest.mark.parametrize(("d", "c", "m"), [(1, 2, 2), (2, 6, 1.3), (30, 3, 3)])
def test_each_table_follows_its_own_plain_run(d, c, m):
    rng = np.random.RandomState(0)
    stack = rng.randn(4, 25, d) * rng.uniform(0.01, 100, (4, 1, 1)) + 1e4 * rng.randn(4, 1, d)
    starts = random_memberships(100, c, seed=1)
    together = converge(StackSteps(stack, m), memberships=starts, tol=0, max_iter=6).memberships
    for X, start, U in zip(stack, np.split(starts, 4), np.split(together, 4), strict=True):
        alone = converge(FuzzySteps(X, m), memberships=start, tol=0, max_iter=6)
        assert np.allclose(U, alone.memberships, rtol=0, atol=1e-7)


def test_a_code_for_a_missing_value_does_not_blur_the_other_rows():
    X = np.vstack([[1e13, 0], five_blobs()[0]])
    start = random_memberships(len(X), 3, seed=0)
    start[:, 0] = np.arange(len(X)) == 0
    start[0, 1:] = 0
    together = converge(StackSteps(X[None], 2), memberships=start).memberships
    assert np.allclose(
        together, converge(FuzzySteps(X, 2), memberships=start).memberships, atol=1e-4
    )


def test_the_seeds_fall_one_in_each_distant_group():
    groups = np.repeat(np.arange(5), [60, 20, 10, 5, 5])
    rng = np.random.RandomState(0)
    stack = rng.randn(30, 100, 2) + 100 * np.column_stack([groups, groups**2])
    labels = StackSteps(stack, 2).first_memberships(5, rng).argmax(axis=1)
    assert {adjusted_rand_index(groups, each) for each in np.split(labels, 30)} == {1}


def test_the_seeds_differ_between_equal_tables():
    stack = np.array([five_blobs()[0]] * 8)
    U = StackSteps(stack, 2).first_memberships(3, np.random.RandomState(0))
    assert len({each.tobytes() for each in np.split(U, 8)}) == 8
