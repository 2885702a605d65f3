import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from fcm_teach import FuzzyCMeans, WeightedDistanceFCM, datasets
from fcm_teach.core import WeightedSteps, converge
from tests.core.examples import assert_close
from tests.estimators.methods import fit


def test_wine_scores_well_from_any_seed():
    X, y = datasets.wine()
    for seed in range(30):
        model = fit(WeightedDistanceFCM, X, 3, random_state=seed)
        assert adjusted_rand_score(y, model.labels_) > 0.85


@pytest.mark.parametrize("power", [1, 2])
def test_the_default_start_is_converged_fcm(power):
    X = datasets.three_blobs()[0]
    start = fit(FuzzyCMeans, X, 3).cluster_centers_
    end = converge(WeightedSteps(X, 2, power), centers=start)
    model = fit(WeightedDistanceFCM, X, 3, power=power)
    assert_close(model.memberships_, end.memberships)
    assert np.array_equal(model.labels_, end.memberships.argmax(axis=1))
    assert (model.objective_, model.n_iter_) == (end.objective, end.iteration)


def test_power_zero_is_fcm():
    X = datasets.iris()[0]
    weighted = fit(WeightedDistanceFCM, X, 3, power=0)
    assert_close(weighted.memberships_, fit(FuzzyCMeans, X, 3).memberships_, 1e-5)


@pytest.mark.filterwarnings("ignore::UserWarning", "error::RuntimeWarning")
@pytest.mark.parametrize("init", ["fcm", "k-means++", "random"])
@pytest.mark.parametrize("m", [1.01, 2, 6])
def test_never_nan_long_after_the_memberships_harden(init, m):
    model = WeightedDistanceFCM(6, m=m, init=init, n_init=1, tol=0, max_iter=150, random_state=0)
    model.fit(datasets.butterfly()[0])
    assert np.isfinite(model.cluster_centers_).all()
    assert_close(model.memberships_.sum(axis=1), 1)
    assert not np.isnan(model.objective_)
