import numpy as np
import pytest

from fcm_teach.core import GustafsonKesselSteps, converge
from tests.core import examples
from tests.core.examples import B_START, B, assert_close


@pytest.mark.parametrize("from_centers", [True, False])
def test_one_step_takes_each_covariance_about_the_new_center(from_centers):
    m, w = 1.7, np.arange(len(B)) % 3
    U = examples.textbook_memberships(B, B_START, m)
    V = examples.textbook_centers(B, U, m, w)
    D = np.empty_like(U)
    for k, offsets in enumerate(B - V[:, None]):
        F = np.cov(B.T, aweights=w * U[:, k] ** m, ddof=0)
        D[:, k] = np.sqrt(np.linalg.det(F)) * (offsets @ np.linalg.inv(F) * offsets).sum(axis=1)

    start = {"centers": B_START} if from_centers else {"memberships": U}
    end = converge(GustafsonKesselSteps(B, m, sample_weight=w), **start, max_iter=1)
    assert_close(end.centers, V)
    assert_close(end.memberships, examples.textbook_rule(D, m))
