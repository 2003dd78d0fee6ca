"""Put boxes in reading order, even when the lines of writing are tilted."""

import numpy as np

from ..core.arrays import Matrix

MAX_SLOPE = 0.6


def lines_of(boxes: Matrix) -> list[list[int]]:
    """For (n, 4) boxes, the indices in each line from left to right, with the top line first."""
    x, y = ((boxes[:, :2] + boxes[:, 2:]) / 2).T
    heights = boxes[:, 3] - boxes[:, 1]
    slope = _slope(x, y)
    along, level = x + slope * y, y - slope * x
    lines: list[list[int]] = []
    for index in map(int, np.argsort(along)):
        # Only a line's last few digits count, so that it can bend.
        misses = [
            abs(level[index] - level[line[-2:]].mean()) / heights[[index, *line[-2:]]].max()
            for line in lines
        ]
        if misses and min(misses) < 0.7:
            lines[int(np.argmin(misses))].append(index)
        else:
            lines.append([index])
    return sorted(lines, key=lambda line: level[line].mean())


def _slope(x: Matrix, y: Matrix) -> float:
    """The usual slope from a point to its nearest neighbour on the right."""
    right, down = x - x[:, None], y - y[:, None]
    distance = np.where(np.abs(down) < MAX_SLOPE * right, np.hypot(right, 2 * down), np.inf)
    (points,) = np.nonzero(np.isfinite(distance.min(axis=1)))
    nearest = points, distance[points].argmin(axis=1)
    return float(np.median(down[nearest] / right[nearest])) if 2 * len(points) >= len(x) else 0.0
