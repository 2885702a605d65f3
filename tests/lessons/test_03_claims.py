import numpy as np
import pytest

from fcm_teach import objective, update_centers


def test_the_best_center_on_the_line_is_three(lesson):
    at = lesson("The bottom is where the slope")
    assert at.v[at.total.argmin()] == pytest.approx(3)
    assert np.gradient(at.total, at.v)[1:-1] == pytest.approx(
        -2 * (4.5 - 1.5 * at.v[1:-1]), abs=1e-8
    )
    assert lesson("If you guessed 4.5").printed.split()[-1] == "4.5"
    assert lesson("halfway between them").result.ravel().tolist() == [3, 9]


@pytest.mark.parametrize("m", [1.3, 2, 3.5])
def test_the_written_updates_are_the_packages(lesson, m):
    at, rng = lesson("same as the loops"), np.random.default_rng(0)
    problem = rng.normal(size=(7, 4)), rng.dirichlet([1] * 3, 7), m
    assert at.centers_loops(*problem) == pytest.approx(update_centers(*problem))
    assert at.centers_vectorized(*problem) == pytest.approx(update_centers(*problem))


def test_hard_memberships_give_plain_means(lesson):
    lesson("it is the plain mean of the cluster's points")
    assert update_centers([[0], [2], [9]], np.eye(2)[[0, 0, 1]], 3).tolist() == [[1], [9]]


def test_squaring_brings_the_center_nearer_its_own_points(lesson):
    at = lesson("the center settles among its own points")
    own = at.X[at.classes == 0].mean(axis=0)
    plain, squared = (np.linalg.norm(at.centers_vectorized(at.X, at.U, m)[0] - own) for m in (1, 2))
    assert squared < plain / 2


def test_the_bowl_is_round_and_the_optimizer_finds_its_bottom(lesson):
    at = lesson("They are circles, as step 5 promised")
    assert at.found == pytest.approx(at.V, abs=1e-4)
    assert 24 <= at.minimize(at.J_at, at.path[0]).nfev < 200  # "dozens of times"
    for move in np.random.default_rng(0).normal(size=(5, 2)):
        extra = at.J_of_first(at.V[0] + move) - objective(at.X, at.U, at.V, 2)
        assert extra == pytest.approx(move @ move * (at.U[:, 0] ** 2).sum())


def test_one_stray_point_drags_every_center_out(lesson):
    at = lesson("drags every center out of its cluster")
    assert (at.V_typo - at.V)[:, 0] == pytest.approx(4, abs=0.2)
    for k in range(3):
        assert at.V_typo[k, 0] > at.X[at.classes == k, 0].max()


def test_in_a_whole_run_the_stray_point_captures_one_center(lesson):
    at = lesson("captures one center for itself, and the other two return to the data")
    *others, captured = np.sort(at.whole_run.cluster_centers_[:, 0])
    assert captured == pytest.approx(400, abs=0.1)
    assert at.X[:, 0].min() < min(others) <= max(others) < at.X[:, 0].max()
    assert len(set(at.whole_run.labels_[:-1])) == 2
    assert f"row {len(at.X)} of X" in str(at.caught[0].message)
