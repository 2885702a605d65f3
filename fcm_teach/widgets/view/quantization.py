"""Color quantization for the stills. A palette halves the size of their PNG files."""

import numpy as np
from PIL import Image

from ...core.checks import Array

PALETTE_SIZE = 256


def quantize_colors(rgba: Array) -> Image.Image:
    """Convert an opaque `(height, width, 4)` uint8 array to a palette image.

    Each palette entry is the color that has the largest error so far, weighted by its pixel count,
    so filled areas keep their exact color. Pillow's methods drop or tint a pale shading.
    """
    codes, inverse, counts = np.unique(
        rgba.view(np.uint32).ravel(), return_inverse=True, return_counts=True
    )
    colors = codes.view(np.uint8).reshape(-1, 4)[:, :3]
    channels = np.ascontiguousarray(colors.T, dtype=np.int32)
    weights = np.sqrt(counts)  # The root leaves entries for the colors of small markers.
    squared_errors = np.full(len(colors), 3 * 256**2)
    indices, palette = np.zeros(len(colors), np.uint8), []
    for index in range(min(PALETTE_SIZE, len(colors))):
        worst = np.argmax(weights * squared_errors)
        palette += colors[worst].tolist()
        squared_distances = ((channels - channels[:, [worst]]) ** 2).sum(axis=0)
        indices[squared_distances < squared_errors] = index
        squared_errors = np.minimum(squared_errors, squared_distances)
    image = Image.fromarray(indices[inverse].reshape(rgba.shape[:2]))
    image.putpalette(palette)
    return image
