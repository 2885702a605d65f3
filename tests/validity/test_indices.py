import numpy as np
import pytest
from scipy.spatial.distance import pdist
from sklearn.metrics import silhouette_samples, silhouette_score
from sklearn.metrics.pairwise import nan_euclidean_distances

from fcm_teach import (
    CollapseWarning,
    FuzzyCMeans,
    PartialDistanceFCM,
    datasets,
    update_memberships,
    validity,
)
from tests.core.examples import B_START, B, T, assert_close, blobs
from tests.core.memory import peak_bytes
from tests.data.reference import R_CASES, r_case

CRISP, FLAT = np.array([[1, 0], [1, 0], [0, 1], [0, 1]]), np.full((4, 2), 0.5)


def all_indices(X, U, V, m):
    return {
        "partition_coefficient": validity.partition_coefficient(U),
        "modified_partition_coefficient": validity.modified_partition_coefficient(U),
        "partition_entropy_ln": validity.partition_entropy(U),
        "xie_beni_exponent_m": validity.xie_beni(X, U, V, m),
        "fukuyama_sugeno_data_mean": validity.fukuyama_sugeno(X, U, V, m),
        "fuzzy_silhouette_euclidean": validity.fuzzy_silhouette(X, U),
    }


@pytest.mark.parametrize("name", [name for name in R_CASES if "indices" in R_CASES[name]])
def test_the_indices_match_r(name):
    case, X = r_case(name)
    V, m = case["centers"], case["m"]
    ours = all_indices(X, update_memberships(X, V, m), V, m)
    assert ours == pytest.approx(case["indices"], rel=0, abs=1e-8)


@pytest.mark.filterwarnings("error")
def test_crisp_and_flat_memberships():
    assert validity.partition_entropy(CRISP) == 0
    assert validity.partition_coefficient(CRISP) == 1
    assert validity.partition_coefficient(FLAT) == 0.5
    assert validity.modified_partition_coefficient(FLAT) == 0
    assert validity.partition_entropy(FLAT) == pytest.approx(np.log(2))
    assert validity.fuzzy_silhouette(T, FLAT) == 0
    assert validity.xie_beni(T, FLAT, [[5], [5]], 2) == np.inf


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("scale", "shift"), [(1e-150, 0), (1e-7, 0), (1e150, 0), (1, 1e9)])
def test_scale_and_shift_change_no_index(scale, shift):
    U = update_memberships(B, B_START, 2)
    moved = all_indices(B * scale + shift, U, B_START * scale + shift, 2)
    moved["fukuyama_sugeno_data_mean"] /= scale**2
    assert moved == pytest.approx(all_indices(B, U, B_START, 2), rel=1e-5)


def test_one_cluster_is_refused_where_an_index_compares_clusters():
    U = np.ones((4, 1))
    with pytest.raises(ValueError, match="at least two clusters"):
        validity.modified_partition_coefficient(U)
    with pytest.raises(ValueError, match="at least two clusters"):
        validity.xie_beni(T, U, [[5]], 2)
    with pytest.raises(ValueError, match="at least two clusters"):
        validity.fuzzy_silhouette(T, U)


def test_the_silhouette_over_many_tiles_with_a_singleton_and_an_empty_cluster():
    X, _ = blobs([[0, 0], [3, 0], [50, 50]], [400, 300, 1], 1)
    X[300:350] = X[:50]
    U = update_memberships(X, [[0, 0], [-90, 0], [3, 0], [50, 50]], 2)
    ranked = np.sort(U, axis=1)
    silhouettes = silhouette_samples(X, U.argmax(axis=1), metric="minkowski", p=2)
    expected = np.average(silhouettes, weights=ranked[:, -1] - ranked[:, -2])
    assert_close(validity.fuzzy_silhouette(X, U), expected, 1e-10)


def test_the_silhouette_tells_close_groups_apart_beside_a_far_one():
    X, y = blobs([[0, 0], [3, 0], [1e9, 0]], [150, 150, 400], 0.01)
    assert validity.fuzzy_silhouette(X, np.eye(3)[y]) == pytest.approx(0.9974, abs=3e-4)


def test_the_silhouettes_memory_is_linear():
    X, y = blobs([[0, 0], [3, 0]], 4000, 1)
    U = np.eye(2)[y]
    assert peak_bytes(lambda: validity.fuzzy_silhouette(X, U)) < 400 * len(X)


def test_a_silhouette_that_would_take_hours_is_refused():
    with pytest.raises(ValueError, match=r"at most 500,000.*random sample"):
        validity.fuzzy_silhouette(np.zeros((500_001, 1)), np.full((500_001, 2), 0.5))


def test_a_sweep_lists_the_indices_of_each_fit():
    X = datasets.five_blobs()[0]
    table = validity.sweep(X, [4, 5, 6], m=1.8)
    model = FuzzyCMeans(5, m=1.8, random_state=0).fit(X)
    indices = all_indices(X, model.memberships_, model.cluster_centers_, 1.8)
    assert table.loc[5].tolist() == pytest.approx([1.8, model.objective_, *indices.values()])
    assert set(validity.best_counts(table).values()) == {5}


@pytest.mark.parametrize(("spread", "usual"), [(1, True), (8, False)])
def test_sweep_uses_the_default_fits_m_while_no_centers_merge(spread, usual):
    X = datasets.wide_blobs(30, 4, spread, n=200)[0]
    m = FuzzyCMeans(4, random_state=0).fit(X).m_
    assert (m == 2) == usual
    for counts in ([4], [2, 3], [2, 3, 4]):
        assert set(validity.sweep(X, counts)["m"]) == {m}


@pytest.mark.filterwarnings("error")
def test_sweep_lowers_m_until_no_centers_merge_at_any_count():
    X, counts = datasets.wine()[0], [3, 5, 8]
    assert validity.sweep(X, counts, m=[2])["distinct"].tolist() != counts
    table = validity.sweep(X, counts)
    (m,) = set(table["m"])
    assert validity.sweep(X, counts, m=[m])["distinct"].tolist() == counts
    assert table["Xie-Beni"].max() < 100


def test_indices_use_partial_distances_for_missing_values():
    X = np.tile(blobs([[0, 0], [6, 0], [0, 6], [6, 6]], 40, 0.7)[0], 2)
    X[:, 1:][np.random.default_rng(0).random((160, 3)) < 0.25] = np.nan
    table = validity.sweep(X, range(2, 7))
    favorites = validity.best_counts(table)
    assert favorites["Xie-Beni"] == favorites["fuzzy silhouette"] == 4

    model = PartialDistanceFCM(4, m=2, random_state=0).fit(X)
    U, V = model.memberships_, model.cluster_centers_
    separation = pdist(V, "sqeuclidean").min()
    assert validity.xie_beni(X, U, V, 2) == pytest.approx(model.objective_ / 160 / separation)
    center_scatter = (U**2 * (~np.isnan(X) @ ((V - np.nanmean(X, axis=0)) ** 2).T)).sum()
    assert validity.fukuyama_sugeno(X, U, V, 2) == pytest.approx(model.objective_ - center_scatter)
    expected = silhouette_score(nan_euclidean_distances(X), model.labels_, metric="precomputed")
    assert validity.fuzzy_silhouette(X, np.eye(4)[model.labels_]) == pytest.approx(expected)


@pytest.mark.parametrize(
    "index",
    [
        validity.partition_coefficient,
        validity.modified_partition_coefficient,
        validity.partition_entropy,
    ],
)
def test_indices_reject_a_transposed_membership_matrix(index):
    U = FuzzyCMeans(3, random_state=0).fit(B).memberships_
    with pytest.raises(ValueError, match=r"n_clusters.*transposed"):
        index(U.T)
    assert index(U[:2]) == pytest.approx((index(U[:1]) + index(U[1:2])) / 2)


def test_a_sweep_keeps_a_small_cluster():
    X, y = blobs([[0, 0], [10, 0]], [1000, 20], 1)
    m = validity.sweep(X, [2, 3])["m"].iloc[0]
    assert np.array_equal(FuzzyCMeans(2, m=m, random_state=0).fit_predict(X), y)


def test_a_sweep_of_noise_says_so():
    with pytest.warns(CollapseWarning, match="No structure was found"):
        table = validity.sweep(np.random.RandomState(0).normal(size=(300, 17)), [2, 3])
    assert table["modified coefficient"].max() < 0.01


def test_the_partition_coefficient_favors_two():
    table = validity.sweep([[0], [1], [4], [5], [100], [101]], [2, 3])
    assert validity.best_counts(table)["partition coefficient"] == 2


@pytest.mark.parametrize("counts", [5, [], [1, 2]])
def test_a_sweep_needs_counts_of_two_or_more(counts):
    with pytest.raises(ValueError, match="counts of 2 or more"):
        validity.sweep(B, counts)
