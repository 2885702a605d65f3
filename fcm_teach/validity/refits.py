"""Fitting copies of a user's estimator, as both tests do many times over."""

import inspect
import warnings
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..core.checks import Array, Seed, check_count, check_data, check_table
from ..core.starts import generator

SAMPLE_ROWS, SAMPLE_ROWS_PER_CLUSTER = 2000, 50
# Only the labels are read, and they settle long before the memberships do.
TOL = 1e-3

# Pairs each table with its labels. It may take the tables one at a time, or all at once.
ClusterEach = Callable[[Iterable[Array]], Iterable[tuple[Array, Array]]]


class Refits:
    """The data, the model's clusters of them, and more fits like the model's. It is not changed.

    A model that was fitted to X gives its own `labels`. Otherwise a copy is fitted, to a sample if
    X is large, and then `X` is that sample.
    """

    def __init__(self, X: ArrayLike, model: Any, seed: Seed) -> None:
        self.n_clusters = _check_model(model)
        # Whether gaps are allowed is for the model to say.
        self.X, self.rng = (
            check_table(X, "X", "(n_samples, n_features)", gaps=True),
            generator(seed),
        )
        self.most_rows = max(SAMPLE_ROWS, SAMPLE_ROWS_PER_CLUSTER * self.n_clusters)
        if not _was_fitted_to(model, X):
            if not model.__sklearn_tags__().input_tags.allow_nan:
                check_data(self.X, as_float=False)  # now, since a sample could miss the gap
            self.X = self.sample(self.X)
            own_seed = model.get_params().get("random_state")
            seeding = {"random_state": self._seed()} if own_seed is None else {}
            model = _copy(model, verbose=False, **seeding).fit(self.X)
        self.model, self.labels = model, np.asarray(model.labels_)

    def sample(self, X: Array) -> Array:
        if len(X) <= self.most_rows:
            return X
        return X[self.rng.choice(len(X), self.most_rows, replace=False)]

    def cluster_each(
        self, tables: Iterable[Array], **changes: Any
    ) -> Iterable[tuple[Array, Array]]:
        return ((X, self.labels_of(X, **changes)) for X in tables)

    def labels_of(self, X: Array, **changes: Any) -> Array:
        """Cluster other rows, from fresh starts, and with whatever "auto" chose for the model."""
        given = self.model.get_params()
        settings = {
            name: getattr(self.model, f"{name}_", value)
            for name, value in given.items()
            if isinstance(value, str) and value == "auto"
        }
        if hasattr(self.model, "norm_matrices_"):
            settings = {}  # Gustafson–Kessel's "auto" also picks its start, so it must stay.
        # Given centers suit the user's rows, and would hold every refit to the same answer.
        if not isinstance(given.get("init", ""), str):
            settings["init"] = "k-means++"
        settings |= {"tol": TOL, "verbose": False, "random_state": self._seed()} | changes
        copy = _copy(self.model, **settings)
        copy._advises = False
        # Centers that merge, or settle slowly, are to be expected in data with no clusters.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            return copy.fit(X).labels_

    def _seed(self) -> int:
        return int(self.rng.random() * 2**32)


def rounds(count: int, name: str, verbose: bool) -> Iterable[int]:
    """Count to `count`, with a progress bar if `verbose`."""
    if not verbose:
        return range(count)
    from tqdm.auto import trange  # in a notebook, this imports ipywidgets

    return trange(count, desc=name, leave=False)


def _check_model(model: Any) -> int:
    """Return the model's number of clusters."""
    if isinstance(model, type) or not (hasattr(model, "fit") and hasattr(model, "n_clusters")):
        found = f"the class {model.__name__}" if isinstance(model, type) else type(model).__name__
        raise TypeError(
            f"model must be an estimator with n_clusters, such as FuzzyCMeans(3), not {found}. "
            "The data come first, and the model second."
        )
    if "mask" in inspect.signature(model.fit).parameters:
        raise TypeError(
            f"{type(model).__name__} looks at each pixel's neighbors, and rows that are drawn at "
            "random have none. Pass FuzzyCMeans, and a table with a row for each pixel."
        )
    if check_count(model.n_clusters, "n_clusters") < 2:
        raise ValueError("There is nothing to test in one cluster. Give the model 2 or more.")
    return int(model.n_clusters)


def _was_fitted_to(model: Any, X: Any) -> bool:
    if not (hasattr(model, "labels_") and hasattr(model, "predict")):
        return False
    shape = len(model.labels_), getattr(model, "n_features_in_", None)
    # scikit-learn warns if only one of the two tables has column names.
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        return (
            shape == np.shape(X)
            and len(model.cluster_centers_) == model.n_clusters
            and np.array_equal(model.predict(X), model.labels_)
        )


def _copy(model: Any, **changes: Any) -> Any:
    """Return an unfitted copy, with those of the changes that it has parameters for."""
    from sklearn.base import clone  # here, so that the indices need NumPy alone

    known = model.get_params()
    return clone(model).set_params(**{name: changes[name] for name in changes if name in known})
