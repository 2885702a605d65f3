import numpy as np
import pytest
from sklearn.metrics import silhouette_samples

from fcm_teach import FuzzyCMeans, datasets, objective, update_centers, update_memberships, validity
from fcm_teach.core import collapse_threshold
from fcm_teach.core.fitting import Search
from fcm_teach.core.fitting.fuzzifier import candidates


def test_j_falls_with_every_center_and_bends_at_three(lesson):
    drops = -np.diff(lesson("There is an elbow at 3").table["J"])
    assert drops.min() > 0
    assert drops[0] > 5 * drops[1]


def test_the_written_indices_are_the_packages(lesson):
    at = lesson("the bottom shrinks a lot")
    assert at.coefficient == pytest.approx(validity.partition_coefficient(at.U))
    assert at.entropy == pytest.approx(validity.partition_entropy(at.U))
    assert at.xie_beni == pytest.approx(validity.xie_beni(at.X, at.U, at.V, 2))
    modified = (at.coefficient - 1 / 3) / (1 - 1 / 3)
    assert modified == pytest.approx(validity.modified_partition_coefficient(at.U))
    assert at.table["Xie-Beni"][4] > 5 * at.table["Xie-Beni"][3]


def test_the_written_silhouette_is_scikit_learns(lesson):
    at = lesson("point 0: a =")
    assert (at.b - at.a) / at.b == pytest.approx(silhouette_samples(at.X, at.fit.labels_)[0])


def test_the_indices_agree_on_clear_data(lesson):
    assert set(validity.best_counts(lesson("On clear data they agree").table).values()) == {3}


def test_most_indices_say_two_and_show_five_second(lesson):
    table = lesson("show 5 only as a second peak or dip").five_table
    assert sorted(validity.best_counts(table).values()) == [2, 2, 2, 2, 2, 5]
    assert set(validity.best_counts(table.drop(2)).values()) == {5}


def test_the_partition_coefficient_leans_toward_two(lesson):
    at = lesson("It prefers 2 both times")
    for table in (at.noise_table, at.iris_table):
        assert (np.diff(table["partition coefficient"]) < 0).all()


def test_digits_collapse_to_the_mean_at_m_two(lesson):
    at = lesson("all ten centers are the same smudge")
    assert np.abs(at.at_two.cluster_centers_ - at.digits.mean(axis=0)).max() < 0.01
    at = lesson("The same data at m = 1.2")
    assert at.adjusted_rand_score(at.truth, at.lower.labels_) > 0.6


def test_one_iteration_multiplies_a_nudge_as_derived(lesson):
    lesson("**Step 3. Centers.**")
    rng, m = np.random.default_rng(0), 1.7
    X, V = rng.normal(size=(50, 5)) * [3, 2, 1, 1, 1], 1e-6 * rng.normal(size=(3, 5))
    X, V = X - X.mean(axis=0), V - V.mean(axis=0)
    Z = X / np.linalg.norm(X, axis=1, keepdims=True)
    predicted = 2 * m / (m - 1) * V @ (Z.T @ Z / 50)
    assert update_centers(X, update_memberships(X, V, m), m) == pytest.approx(predicted, abs=1e-11)


def test_the_written_threshold_is_the_packages(lesson):
    at = lesson("Digits should collapse above about 1.43, and the other two are safe")
    for X in (at.digits, datasets.wine()[0], datasets.iris()[0]):
        assert at.threshold(X) == pytest.approx(collapse_threshold(X))
    assert round(at.threshold(at.digits), 2) == 1.43
    assert min(at.threshold(datasets.wine()[0]), at.threshold(datasets.iris()[0])) > 2


def test_a_nudge_dies_just_above_the_threshold_and_good_centers_a_little_later(lesson):
    at = lesson("it drops to zero just where $m^*$ says")
    nudged, good = map(np.array, at.apart.values())
    above = at.ms > at.threshold(at.digits)
    assert nudged[~above].min() > 1 > 0.01 > nudged[above].max()
    assert good[above][0] > 1 > 0.01 > good[at.ms > 1.64].max()


def test_auto_is_level_with_k_means_on_digits(lesson):
    at = lesson("brings FCM level with k-means")
    assert at.ours == pytest.approx(at.hard, abs=0.02)
    assert at.auto.m_ == round((1 + at.threshold(at.digits)) / 2, 2)
    assert at.printed.splitlines()[1].endswith("ARI 1.00   (k-means: 1.00)")
    assert "m = 2.00" in at.printed.splitlines()[0]


@pytest.mark.parametrize("m", [2, 3])
def test_j_falls_with_c_even_when_every_center_is_the_mean(lesson, m):
    X = lesson("shorter distances are not the only reason").X
    two, four = (objective(X, np.full((len(X), c), 1 / c), [X.mean(axis=0)] * c, m) for c in (2, 4))
    assert four / two == pytest.approx(2.0 ** (1 - m))


def test_noise_columns_make_distances_alike_and_the_true_centers_meet(lesson):
    at = lesson("the centers leave their clusters and meet")
    narrow, wide = at.runs[2], at.runs[32]
    assert np.abs(narrow[-1].centers - narrow[0].centers).max() < 0.1
    assert np.abs(wide[-1].centers - at.wide.mean(axis=0)).max() < 0.01
    assert at.far.max() / at.far.min() < 1.3
    assert narrow[0].memberships[at.point].max() > 0.9
    assert wide[0].memberships.max(axis=1).mean() < 0.5


def test_auto_lowers_m_as_described(lesson):
    at = lesson("The first is to 1.7, or to halfway between $m^*$ and 1 if that is lower")
    for X, first in (datasets.iris()[0], 1.7), (at.digits, (1 + at.threshold(at.digits)) / 2):
        tried = list(candidates(Search.of(X, 3, seed=0)))
        assert tried[:2] == pytest.approx([2, first], abs=0.005)
        assert (np.diff(tried) < 0).all()


def test_auto_lowers_m_for_a_lost_group_though_no_centers_merge(lesson):
    at = lesson("If two centers merge, or a group that k-means finds is lost")
    X, y = datasets.unequal_sizes(1000, 30)
    assert np.ptp(FuzzyCMeans(2, m=2, random_state=0).fit(X).cluster_centers_[:, 0]) > 1
    auto = FuzzyCMeans(2, random_state=0).fit(X)
    assert auto.m_ < 2
    assert at.adjusted_rand_score(y, auto.labels_) > 0.9


def test_auto_does_not_make_noise_look_crisp(lesson):
    at = lesson("Finding none, it stays at 2 and tells you")
    noise = np.random.default_rng(0).normal(size=(300, 20))
    assert at.threshold(noise) < 2
    crisp = FuzzyCMeans(3, m=1.02, n_init=1, random_state=0).fit(noise)
    assert crisp.memberships_.max(axis=1).mean() > 0.8
    with pytest.warns(UserWarning, match="No structure was found"):
        assert FuzzyCMeans(3, random_state=0).fit(noise).m_ == 2


def test_warning_names_an_informative_column_among_uninformative_ones(lesson):
    at = lesson("many uninformative columns outweigh it, the warning names that column")
    Z = (at.wide - at.wide.mean(axis=0)) / at.wide.std(axis=0)
    with pytest.warns(UserWarning, match="Column [01] of X has separate groups"):
        FuzzyCMeans(3, random_state=0).fit(Z)
    without_idle = FuzzyCMeans(3, random_state=0).fit(Z[:, :2])
    assert at.adjusted_rand_score(at.classes, without_idle.labels_) > 0.95
