"""Fuzzy c-means, written to be read: the package behind the course's notebooks.

Names load when first used, so that `import fcm_teach` costs almost nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .core import (
        objective,
        update_centers,
        update_memberships,
        weight_factors,
        weighted_distances,
    )
    from .estimators import (
        CollapseWarning,
        EntropyCMeans,
        FuzzyCMeans,
        GathGeva,
        GustafsonKessel,
        NoiseClustering,
        OutlierWarning,
        PartialDistanceFCM,
        PossibilisticCMeans,
        ShapeWarning,
        ShrinkageWarning,
        SpatialFCM,
        WeightedDistanceFCM,
    )
    from .tables import load_table, save_memberships

__version__ = "0.2.0"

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
    "load_table",
    "objective",
    "save_memberships",
    "update_centers",
    "update_memberships",
    "weight_factors",
    "weighted_distances",
]

_MODULES = (
    "blog_script core datasets estimators exercises images plots tables upload validity widgets"
)


def __getattr__(name: str) -> Any:
    if name in _MODULES.split():
        return import_module(f".{name}", __name__)
    if name in __all__:
        for home in ("core", "estimators", "tables"):  # the lightest first
            module = import_module(f".{home}", __name__)
            if name in module.__all__:
                return globals().setdefault(name, getattr(module, name))
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted([*__all__, *_MODULES.split()])
