"""The methods of `core`, as scikit-learn estimators."""

from ..core.collapse import CollapseWarning
from ..core.fitting.gustafson_kessel import ShrinkageWarning
from ..core.fitting.shape_check import ShapeWarning
from ..core.outliers import OutlierWarning
from .entropy import EntropyCMeans
from .fuzzy_c_means import FuzzyCMeans
from .gath_geva import GathGeva
from .partial_distances import PartialDistanceFCM
from .spatial import SpatialFCM
from .variants import GustafsonKessel, NoiseClustering, PossibilisticCMeans
from .weighted import WeightedDistanceFCM

__all__ = [
    "CollapseWarning",
    "EntropyCMeans",
    "FuzzyCMeans",
    "GathGeva",
    "GustafsonKessel",
    "NoiseClustering",
    "OutlierWarning",
    "PartialDistanceFCM",
    "PossibilisticCMeans",
    "ShapeWarning",
    "ShrinkageWarning",
    "SpatialFCM",
    "WeightedDistanceFCM",
]
