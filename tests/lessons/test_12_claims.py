import numpy as np
import pytest

from fcm_teach import CollapseWarning, FuzzyCMeans, datasets, validity
from fcm_teach.core.separation import compute_binomial_p_value
from fcm_teach.widgets.explorers.chance import Chance


def test_the_noise_scores_higher(lesson):
    at = lesson("the noise scores higher on both indices")
    wine, noise = (fit.memberships_ for fit in at.fits.values())
    assert validity.partition_coefficient(noise) > validity.partition_coefficient(wine)
    assert validity.fuzzy_silhouette(at.noise, noise) > validity.fuzzy_silhouette(at.wine, wine)


def test_noise_of_fifty_columns_collapses(lesson):
    lesson("noise with fifty")
    with pytest.warns(CollapseWarning):
        model = FuzzyCMeans(3, m=2).fit(np.random.RandomState(0).uniform(size=(178, 50)))
    assert model.memberships_ == pytest.approx(1 / 3, abs=0.01)


def test_the_tiny_example_is_the_formula(lesson):
    at = lesson("def tightness")
    assert at.share_left(at.points[:, None], np.array([0, 0, 1, 1])) == pytest.approx(4 / 104)


def test_shuffling_finds_clusters_in_a_correlation(lesson):
    at = lesson("would find clusters in a mere correlation")
    assert at.tightness(at.cloud, 2) < 0.6 * at.tightness(at.shuffled, 2)


def test_the_lookalikes_agree_with_iris_which_beats_them_all(lesson):
    at = lesson("Iris is tighter than all 48")
    for copy in at.bell, at.box:
        assert np.cov(copy.T) == pytest.approx(np.cov(at.iris.T))
    assert at.ours < at.chance["box"].min()
    assert at.chance["box"].max() < at.chance["bell"].min()


def test_the_noise_is_tighter_than_the_wine_but_not_than_chance(lesson):
    at = lesson("no tighter than its own look-alikes")
    wine, noise = at.test(at.wine, 3), at.test(at.noise, 3)
    assert (noise.share < wine.share, wine.found, noise.found) == (True, True, False)


def test_triangle_is_tighter_than_chance_with_a_cluster_in_each_corner(lesson):
    at = lesson("The triangle passes")
    assert at.test(at.soils, 3).p_value <= 0.05
    assert len(set(at.cluster(at.soils, 3)[at.soils.argmax(axis=0)])) == 3


def test_window_counts_show_a_gap_in_iris_only(lesson):
    at = lesson("Luck can explain the triangle's counts, but not those of Iris")
    (iris_middle, iris_peak), (triangle_middle, triangle_peak) = (
        (middle, min(left, right)) for left, middle, right in at.counts.values()
    )
    assert iris_middle < 0.3 * iris_peak
    assert 0.7 * triangle_peak < triangle_middle < triangle_peak
    assert compute_binomial_p_value(iris_middle, iris_peak) < 0.001
    assert compute_binomial_p_value(triangle_middle, triangle_peak) == pytest.approx(at.p_gap)
    assert at.p_gap > 0.05


def test_projection_puts_the_two_means_at_zero_and_one(lesson):
    at = lesson("def count_windows")
    lesson("which is 0 at the mean of cluster $j$, and 1 at the mean of cluster $k$")
    labels = at.cluster(at.iris, 2)
    positions = at.project(at.iris, labels, 0, 1)
    assert [positions[labels == k].mean() for k in (0, 1)] == pytest.approx([0, 1])


def test_each_table_has_a_different_outcome(lesson):
    at = lesson("We have one table for each outcome")
    assert [at.test(X, 3).outcome for X in (at.wine, at.soils, at.noise)] == [
        "separate clusters",
        "one cloud of an unusual shape",
        "no evidence",
    ]


def test_false_alarms_need_the_gap_test_to_stay_within_the_level(lesson):
    results = lesson("The first test alone raises a false alarm nearly every time").results
    assert sum(result.p_value <= 0.05 for result in results) >= 17
    assert sum(result.found for result in results) <= 1


def test_overlapping_groups_are_missed_and_the_ring_is_one_cloud(lesson):
    at = lesson("The groups beat the bell")
    groups = at.test(at.groups, 2)
    assert groups.p_values["bell"] <= 0.05 < groups.p_values["box"]
    assert not groups.separated_pairs
    assert at.test(at.ring, 3).outcome == "one cloud of an unusual shape"


def test_iris_has_one_gap_at_every_count(lesson):
    printed = lesson("len(result.separated_pairs)").printed
    assert printed.count("separate clusters, with a gap in 1 pair") == 5


def test_the_halves_come_back_worst(lesson):
    at = lesson("The two halves of one group come back worst")
    truth = datasets.three_blobs(spread=0.7)[1]
    groups = [np.bincount(truth[at.labels == k]).argmax() for k in range(4)]
    first, second, *whole = at.scores.mean(axis=0).argsort()
    assert groups[first] == groups[second]
    for rows, scores in zip(at.draws, at.scores, strict=True):
        new = at.cluster(at.blobs[rows], 4)
        homes = [np.bincount(truth[rows][new == k]).argmax() for k in range(4)]
        assert all((scores[k] < 0.85) <= (homes.count(groups[k]) == 2) for k in whole)


def test_the_cloud_is_as_stable_as_the_wines_and_not_real(lesson):
    at = lesson("it is as stable as the wines")
    assert at.stability(at.cloud, 2)["jaccard"].min() >= at.stability(at.wine, 3)["jaccard"].min()
    assert not at.result.found


def test_the_explorers_task_can_be_done(lesson):
    lesson("How many are stable? Which is tighter than chance, and what is its outcome?")
    scene = Chance(None)

    def verdicts(form, gap):
        scene.form.set(form)
        scene.gap.set(gap)
        scene.changed(scene.gap)
        return scene.test.outcome, scene.jaccard.min() > 0.75

    assert [verdicts("round", gap)[0] for gap in (4, 2.5)] == ["separate clusters", "no evidence"]
    assert verdicts("round", 0) == verdicts("long", 0) == ("no evidence", True)
    assert verdicts("a ring", 0) == ("one cloud of an unusual shape", True)


def test_the_grid(lesson):
    at = lesson("Every row is highest at the lowest m. Every column is highest at c = 3")
    assert set(at.crispness.idxmax(axis=1)) == {1.3}
    assert set(at.crispness.idxmax()) == {3}
    assert (at.distinct[2] < at.distinct.index).tolist() == [False, False, True, True, True]
