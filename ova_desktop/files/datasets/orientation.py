"""Files do not say which way up their images are, so the bundled model reads some and tells."""

from functools import cache

import numpy as np

from ...core.arrays import Images, Vector
from ..bundled import DEFAULT_MODEL
from ..model import Model, read_model

LOOKED_AT = 200
CONVINCING = 6.0  # the gain in log-likelihood that overrules a format's usual order


@cache
def _judge() -> Model:
    return read_model(DEFAULT_MODEL)


def _some(count: int) -> Vector:
    return np.random.default_rng(0).permutation(count)[:LOOKED_AT]


def has_light_paper(images: Images) -> bool:
    some = images[_some(len(images))]
    return bool(np.median([some[:, 0], some[:, -1], some[:, :, 0], some[:, :, -1]]) > 0.5)


def likeliest(
    images: Images, labellings: list[Vector], usually_by_column: bool
) -> tuple[bool, Vector | None]:
    """Whether the images need transposing, and which of the possible labellings fits them."""
    rows = _some(len(images))
    options: list[tuple[float, bool, Vector | None]] = []
    for by_column in (usually_by_column, not usually_by_column):
        scores = _judge().scores(images[rows].transpose(0, 2, 1) if by_column else images[rows])
        handicap = 0 if by_column == usually_by_column else CONVINCING + 0.2 * len(rows)
        # How much the images look like any digit counts too, in case the labels are wrong.
        likelihood = -np.logaddexp(0, -scores.max(axis=1)).sum() - handicap
        if not labellings:
            options.append((likelihood + handicap / 2, by_column, None))
        for labels in labellings:
            agreed = np.sum(scores.argmax(axis=1) == labels[rows])
            options.append((likelihood + 4 * agreed, by_column, labels))
    return max(options, key=lambda option: option[0])[1:]


def warning_about(images: Images, labels: Vector | None) -> str:
    """A warning if the images do not read as the digits that they should be, or else ""."""
    rows = _some(len(images))
    scores = _judge().scores(images[rows])
    if labels is None:
        if np.mean(scores.max(axis=1) > 0) < 0.7:
            return "Many images do not look like digits: they may be on their side or inverted."
    elif np.mean(scores.argmax(axis=1) == labels[rows]) < 0.6:
        return (
            "Many images do not look like their labels: they may be on their side or inverted, "
            "or the labels may be wrong."
        )
    return ""
