"""The mathematics, with NumPy alone. Start reading at `updates`, then `loop` and `methods`."""

from .agreement import adjusted_rand_index, normalized_mutual_information
from .collapse import collapse_threshold
from .grid import Grid
from .loop import converge, iterate, trace
from .methods.entropy import EntropySteps
from .methods.fcm import FuzzySteps
from .methods.functions import FunctionSteps
from .methods.gath_geva import GathGevaSteps
from .methods.gaussian_mixture import GaussianMixtureSteps
from .methods.gustafson_kessel import GustafsonKesselSteps
from .methods.k_means import KMeansSteps
from .methods.noise import NoiseSteps
from .methods.partial_distances import PartialDistanceSteps
from .methods.possibilistic import PossibilisticSteps
from .methods.spatial import SpatialSteps
from .methods.weighted import WeightedSteps, weight_factors, weighted_distances
from .row_scaling import scale_rows
from .starts import kmeans_plus_plus, random_memberships
from .state import State
from .updates import (
    membership_rule,
    objective,
    squared_distances,
    update_centers,
    update_memberships,
)

__all__ = [
    "EntropySteps",
    "FunctionSteps",
    "FuzzySteps",
    "GathGevaSteps",
    "GaussianMixtureSteps",
    "Grid",
    "GustafsonKesselSteps",
    "KMeansSteps",
    "NoiseSteps",
    "PartialDistanceSteps",
    "PossibilisticSteps",
    "SpatialSteps",
    "State",
    "WeightedSteps",
    "adjusted_rand_index",
    "collapse_threshold",
    "converge",
    "iterate",
    "kmeans_plus_plus",
    "membership_rule",
    "normalized_mutual_information",
    "objective",
    "random_memberships",
    "scale_rows",
    "squared_distances",
    "trace",
    "update_centers",
    "update_memberships",
    "weight_factors",
    "weighted_distances",
]
