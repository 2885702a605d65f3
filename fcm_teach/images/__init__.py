"""Segment an image: cluster its pixels by color, or by whatever bands it has."""

from .display import preview
from .load import load_image
from .nifti import save_labels
from .segmentation import Segmentation, segment

__all__ = ["Segmentation", "load_image", "preview", "save_labels", "segment"]
