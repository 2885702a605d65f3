import numpy as np
import pytest

from fcm_teach import FuzzyCMeans, GustafsonKessel
from tests.core.examples import blobs
from tests.core.memory import peak_bytes
from tests.estimators.methods import each_method

N = 150_000


def separate_groups(n, d, c, dtype=float):
    places = 40 + 20 * np.arange(c)[:, None]
    return blobs(places * np.ones(d), n // c, 2)[0].astype(dtype)


@pytest.mark.parametrize(
    ("d", "c", "dtype", "weighted", "settings"),
    [
        (16, 10, float, False, {}),
        (16, 2, float, False, {}),
        (2, 2, float, True, {}),
        (16, 2, np.float32, False, {}),
        (3, 4, np.uint8, False, {"m": 1.5}),
        (4, 3, float, True, {"init": "random"}),
    ],
)
def test_a_fit_stays_under_one_copy_of_x_and_two_membership_matrices(
    d, c, dtype, weighted, settings
):
    X = separate_groups(N, d, c, dtype)
    w = np.ones(N) if weighted else None
    model = FuzzyCMeans(c, n_init=2, random_state=0, **settings)
    assert peak_bytes(lambda: model.fit(X, sample_weight=w)) < X.nbytes + 2 * 8 * N * c


def test_predicting_makes_no_copy_of_x():
    X = separate_groups(N, 16, 10)
    model = FuzzyCMeans(10, n_init=1, random_state=0).fit(X[::100])
    assert peak_bytes(lambda: model.predict(X)) < X.nbytes / 4


@each_method
def test_a_job_too_large_is_refused_at_once_with_its_size(method):
    X = np.arange(1e6)[:, None]

    def refused():
        with pytest.raises(MemoryError, match=r"500,000 clusters to 1,000,000 rows.* [\d,.]+ GB"):
            method(500_000).fit(X)

    assert peak_bytes(refused) < X.nbytes


def test_gustafson_kessel_counts_its_covariances():
    with pytest.raises(MemoryError, match="200,000 columns"):
        GustafsonKessel(2).fit(np.eye(3, 200_000))
