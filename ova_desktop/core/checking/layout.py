"""Work out how a student's all_theta is laid out, by which reading fits the course's digits."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from ..arrays import DIGITS, SIDE, Matrix
from ..dataset import Dataset
from ..one_vs_all import scores

PIXELS = SIDE**2
SHAPES = [(10, PIXELS + 1), (PIXELS + 1, 10), (10, PIXELS), (PIXELS, 10)]


@dataclass(frozen=True, eq=False)
class Weights:
    theta: Matrix  # as ours are: 10×401, the digit 0 first, intercept first, pixels by row
    layout: str  # what was found, as a sentence


def arrange(matrix: Matrix, digits: Dataset) -> Weights:
    """`matrix` has one of the SHAPES. Where the digits cannot tell, the course's is taken."""
    rows = np.asarray(matrix if len(matrix) == len(DIGITS) else matrix.T, float)
    X, labels = digits.images[::5].reshape(-1, PIXELS).astype(float), digits.known_labels[::5]
    has_intercept = rows.shape[1] > PIXELS
    rows = rows if has_intercept else np.pad(rows, ((0, 0), (1, 0)))

    def as_ours(by_column: bool, intercept_last: bool, shift: int) -> Matrix:
        theta = np.roll(rows, (shift, int(intercept_last)), axis=(0, 1))
        if by_column:
            theta[:, 1:] = (
                theta[:, 1:].reshape(-1, SIDE, SIDE).transpose(0, 2, 1).reshape(-1, PIXELS)
            )
        return theta

    def agreement(by_column: bool, intercept_last: bool, shift: int) -> float:
        """How well the scores follow the labels, whatever their size, offset and sign."""
        theta = np.nan_to_num(as_ours(by_column, intercept_last, shift)).clip(-1e50, 1e50)
        z = scores(theta, X)
        z = (z - z.mean(axis=0)) / (z.std(axis=0) + 1e-12)
        return round(abs(float(z[np.arange(len(z)), labels].mean())), 1)

    # Every shift of the rows is tried, so that wrong labels do not hide the order of the pixels.
    readings = product((True, False), (False, True)[: 1 + has_intercept], np.roll(DIGITS, -1))
    by_column, intercept_last, shift = max(readings, key=lambda reading: agreement(*reading))
    if agreement(by_column, intercept_last, shift) < 0.7:
        by_column, intercept_last, shift = True, False, 1
        found = "The course’s digits cannot tell its layout, so the course’s own is assumed"
    else:
        found = "Its layout"
    zero_last = 1 <= shift <= 5  # the nearer of the two usual orders; any other shift is a fault
    facts = [
        "×".join(map(str, matrix.shape))
        + f", a {'row' if len(matrix) == 10 else 'column'} for each digit",
        f"the digit 0 {'last' if zero_last else 'first'}",
        f"pixels by {'column' if by_column else 'row'}",
        *["the intercept last"] * intercept_last,
        *["no intercept"] * (not has_intercept),
    ]
    return Weights(
        as_ours(by_column, intercept_last, int(zero_last)), f"{found}: {', '.join(facts)}."
    )
