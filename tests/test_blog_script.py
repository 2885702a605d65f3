import numpy as np
import pytest
from sklearn.metrics import normalized_mutual_info_score

from fcm_teach import blog_script, datasets
from tests.core.examples import T, assert_close
from tests.data.reference import BLOG_RUNS

X, y = datasets.iris()
START = blog_script.random_start(150, 3, seed=0)


@pytest.mark.parametrize(
    ("name", "refresh"),
    [
        ("as_posted", "never"),
        ("refreshed_by_alias", "alias"),
        ("refreshed_by_copy", "copy"),
        ("refreshed_by_copy_cap_lifted", "copy"),
    ],
)
def test_the_original_scripts_four_runs(name, refresh):
    expected = BLOG_RUNS[name]
    run = blog_script.run(X, START, refresh=refresh, max_iter=expected["max_iter"])
    assert_close(run.dist, expected["dist"], 1e-10)
    assert_close(run.centers, expected["centers"], 1e-10)
    assert_close(normalized_mutual_info_score(y, run.u.argmax(axis=1)), expected["nmi"], 1e-10)


def test_as_posted_dist_is_the_distance_from_the_start_while_the_true_step_shrinks():
    start = START.copy()
    run = blog_script.run(X, start)
    assert np.array_equal(start, START)
    assert np.array_equal(run.history[-1], run.u)
    assert_close(run.dist, np.abs(run.history - START).max(axis=(1, 2)))
    assert_close(run.steps, BLOG_RUNS["refreshed_by_copy"]["dist"], 1e-10)


def test_a_point_on_a_center_gives_no_nan():
    assert blog_script.run([[0], [4]], np.eye(2)).u.tolist() == [[1, 0], [0, 1]]


@pytest.mark.parametrize("setting", [{"refresh": "always"}, {"threshold": -1}, {"max_iter": 0}])
def test_a_bad_setting_is_named(setting):
    with pytest.raises(ValueError, match=f"{next(iter(setting))} must be"):
        blog_script.run(T, np.full((4, 2), 0.5), **setting)
