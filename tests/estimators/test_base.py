"""The estimators as scikit-learn users meet them."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from fcm_teach import FuzzyCMeans, PossibilisticCMeans, WeightedDistanceFCM, datasets
from tests.core import examples
from tests.core.examples import B_CLASSES, B_START, B, assert_close
from tests.estimators.methods import each_method, each_predictor, fit

# KMeans fails this one too: weights change which random starts are drawn.
AS_FOR_KMEANS = {"check_sample_weight_equivalence_on_dense_data": "the starts are random"}


@each_method
@pytest.mark.filterwarnings("ignore")
def test_scikit_learns_own_checks(method):
    results = check_estimator(method(n_init=1), expected_failed_checks=AS_FOR_KMEANS)
    assert sum(result["status"] == "passed" for result in results) > 35


@each_method
def test_pipelines_and_pickles(method):
    pipeline = make_pipeline(StandardScaler(), method(3, random_state=0))
    labels = pipeline.fit_predict(B * [1, 1000])
    assert (labels == np.array([0, 2, 1])[B_CLASSES]).mean() > 0.9
    copy = pickle.loads(pickle.dumps(pipeline))
    assert np.array_equal(copy[-1].memberships_, pipeline[-1].memberships_)
    if hasattr(method, "predict"):
        assert np.array_equal(copy.predict(B * [1, 1000]), labels)


@each_predictor
@pytest.mark.filterwarnings("ignore::fcm_teach.CollapseWarning")
def test_grid_search(method):
    folds = [(np.arange(0, 60, 2), np.arange(1, 60, 2))]
    grid = GridSearchCV(
        method(random_state=0), {"n_clusters": [2, 3]}, scoring="adjusted_rand_score", cv=folds
    )
    assert grid.fit(B, B_CLASSES).best_params_ == {"n_clusters": 3}


@each_predictor
def test_predictions_on_the_training_data_repeat_the_fit(method):
    X = datasets.iris()[0]
    model = fit(method, X, 3, m=1.7)
    assert_close(model.predict_memberships(X), model.memberships_)
    assert_close(model.predict_memberships(X[77:78]), model.memberships_[77:78])
    assert np.array_equal(model.predict(X), model.labels_)
    assert model.score(X) == pytest.approx(-model.objective_)


def test_transform_gives_plain_distances():
    model = fit(FuzzyCMeans, B, 3)
    assert_close(model.transform(B) ** 2, examples.textbook_distances(B, model.cluster_centers_))


@each_predictor
def test_column_names_are_checked_and_given(method):
    frame = pd.DataFrame(B, columns=["a", "b"])
    model = fit(method, frame, 3).set_output(transform="pandas")
    assert model.transform(frame).columns[2] == f"{method.__name__.lower()}2"
    with pytest.raises(ValueError, match="same order"):
        model.predict(frame[["b", "a"]])


@each_method
@pytest.mark.parametrize("unit", [1, 1e-100, 1e100])
def test_weights_are_repeats_and_zero_leaves_a_row_out(method, unit):
    X, w = np.vstack([B, [500, 500]]), np.append(np.arange(60) % 4, 0)
    repeated = fit(method, np.repeat(X, w, axis=0), 3, tol=1e-10)
    weighted = fit(method, X, 3, w * unit, tol=1e-10)
    assert_close(weighted.cluster_centers_, repeated.cluster_centers_, 1e-7)
    assert_close(np.repeat(weighted.memberships_, w, axis=0), repeated.memberships_, 1e-7)
    if unit == 1:
        assert weighted.objective_ == pytest.approx(repeated.objective_)


@each_method
def test_a_seed_repeats_everything_and_other_seeds_keep_the_order(method):
    first, again = fit(method, B, 4, tol=1e-4), fit(method, B, 4, tol=1e-4)
    assert np.array_equal(first.memberships_, again.memberships_)
    for seed in (1, 2, np.random.default_rng(3), np.random.RandomState(4)):
        assert_close(fit(method, B, 3, random_state=seed).cluster_centers_[:, 0], [0, 2, 5], 0.4)


@each_method
def test_the_order_of_given_centers_is_kept(method):
    model = fit(method, B, 3, init=B_START[::-1])
    assert model.memberships_.argmax(axis=1).tolist() == (2 - B_CLASSES).tolist()


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ({"n_clusters": 0}, "n_clusters must be"),
        ({"n_clusters": 2.5}, "n_clusters must be"),
        ({"n_init": 0}, "n_init must be"),
        ({"max_iter": 0}, "max_iter must be"),
        ({"tol": -1}, "tol must be"),
        ({"random_state": "a"}, "random_state must be"),
        ({"init": "kmeans"}, "init must be one of"),
        ({"init": B_START[:2]}, "init has 2 centers"),
        ({"init": B_START.T}, "transposed"),
    ],
)
def test_a_bad_setting_is_named_and_leaves_an_earlier_fit_whole(setting, cause):
    model = fit(FuzzyCMeans, B, 3)
    with pytest.raises(ValueError, match=cause):
        model.set_params(**setting).fit(B[::2])
    assert np.array_equal(model.predict(B), model.labels_)


def test_predicting_needs_a_fit_and_a_rule_for_new_points():
    with pytest.raises(NotFittedError):
        FuzzyCMeans().predict_memberships(B)
    assert not hasattr(WeightedDistanceFCM(), "predict")


@pytest.mark.parametrize("method", [FuzzyCMeans, PossibilisticCMeans])
def test_progress_is_shown_only_when_asked_for_and_changes_nothing(method, capsys):
    X, _ = examples.blobs(B_START * 3, 800, 1)
    quiet = fit(method, X, 3)
    assert capsys.readouterr() == ("", "")
    assert np.array_equal(fit(method, X, 3, verbose=True).memberships_, quiet.memberships_)
    shown = capsys.readouterr().err
    assert "10/10" in shown
    assert "iterations" in shown
