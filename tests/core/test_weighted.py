import numpy as np
import pytest

from fcm_teach.core import WeightedSteps, converge, trace, weight_factors, weighted_distances
from tests.core import examples
from tests.core.examples import B_START, B, assert_close


def test_the_papers_worked_example():
    in_z = np.array([0.1, 0.3, 0.6, 0.2])
    W = weight_factors(np.column_stack([1 - in_z, in_z]))
    assert_close(W[:, 1], [1 / 12, 1 / 4, 1 / 2, 1 / 6])
    assert_close(weighted_distances([[10], [4], [2], [8]], W[:, 1:]).ravel(), [120, 16, 4, 48])


@pytest.mark.filterwarnings("error")
def test_no_share_means_infinitely_far_except_on_the_center():
    assert weighted_distances([[3, 0]], [[0, 0]]).tolist() == [[np.inf, 0]]


def test_bad_arguments_name_their_cause():
    with pytest.raises(ValueError, match=r"shape \(1, 2\), but W has shape \(2, 1\)"):
        weighted_distances([[1, 2]], [[1], [2]])
    with pytest.raises(ValueError, match="negative"):
        weighted_distances([[-1]], [[1]])
    with pytest.raises(ValueError, match="power must be"):
        WeightedSteps(B, 2, -1)


@pytest.mark.parametrize(("m", "power"), [(2, 2), (2, 1), (3, 2), (1.5, 0.5)])
def test_steps_and_objective_follow_the_definition(m, power):
    X, U = B[12:], examples.textbook_memberships(B[12:], B_START, m)
    for state in trace(WeightedSteps(X, m, power), memberships=U, tol=0, max_iter=3)[1::2]:
        V = examples.textbook_centers(X, U, m)
        D = examples.textbook_distances(X, V)
        U = examples.textbook_rule(D / weight_factors(U) ** power, m)
        assert_close(state.centers, V)
        assert_close(state.memberships, U)
        assert state.objective == pytest.approx((U**m * D / weight_factors(U) ** power).sum())


def test_the_objective_holds_long_after_the_memberships_underflow():
    end = converge(WeightedSteps(B, 2, 2), centers=B_START, tol=0, max_iter=400)
    assert np.isin(end.memberships, [0, 1]).all()
    D = examples.textbook_distances(B, end.centers)
    assert end.objective == pytest.approx(end.memberships.sum(axis=0) ** 2 @ D.sum(axis=0))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("m", [1.001, 2, 1000])
@pytest.mark.parametrize("power", [0, 1, 2, 50])
def test_never_nan_with_points_on_centers_and_a_center_that_loses_every_point(m, power):
    X, start = [[0], [0], [1], [9], [10]], [[0], [0], [9], [1e6]]
    for state in trace(WeightedSteps(X, m, power), centers=start, tol=0, max_iter=20):
        assert np.isfinite(state.centers).all()
        assert_close(state.memberships.sum(axis=1), 1)
        assert not np.isnan(state.objective)
