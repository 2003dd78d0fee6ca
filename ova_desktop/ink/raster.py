"""Scale and centre ink that is already an image."""

import numpy as np

from ..core.arrays import SIDE, Matrix
from .strokes import BOX, Framing, centre_of_mass


def resample(image: Matrix, framing: Framing) -> Matrix:
    """The 20×20 view of an image of any size. Each cell averages the pixels that it covers."""

    def weights(pixels: int, offset: float) -> Matrix:
        edges = np.arange(pixels + 1) * framing.zoom + offset
        covered = (edges - np.arange(SIDE)[:, None]).clip(0, 1)
        return np.diff(covered, axis=1)

    (height, width), (x, y) = image.shape, framing.offset
    return np.asarray(weights(height, y) @ image @ weights(width, x).T)


def frame(image: Matrix) -> tuple[Matrix, Framing]:
    """The image's ink, of which there must be some, framed like the training digits."""
    rows, columns = np.nonzero(image > 0.3 * image.max())
    zoom = BOX / (max(np.ptp(rows), np.ptp(columns)) + 1)
    x, y = SIDE / 2 - zoom * centre_of_mass(image)
    framing = Framing(float(zoom), (float(x), float(y)))
    return resample(image, framing), framing
