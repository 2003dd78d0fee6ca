"""Newton's method, run to the optimum. This is the solver that is tuned for speed.

`steps` is the method itself. `objective` is the cost of `core.cost` rearranged to save work,
`hessian` finds each step, and `design` prepares the samples once for all of that.
"""

import numpy as np

from ...arrays import Matrix, Vector
from ..common import Descent, Minimise, Terms


def prepare(X: Matrix, terms: Terms) -> Minimise:
    from .design import TYPICAL_CURVATURE, Design  # not needed to start the window
    from .hessian import Hessian
    from .steps import newton

    design, weights = Design.of(X, terms.lam, terms.watch), terms.weights
    curvature = (TYPICAL_CURVATURE * weights).astype(design.X.dtype)
    shared = Hessian.of(design, terms).factorise(curvature)  # serves every class's first steps

    def minimise(y: Vector) -> Descent:
        start = np.zeros(design.X.shape[1])  # the best that an intercept alone can do
        start[0] = np.log(weights[y].sum() / weights[~y].sum())
        return newton(design, y, terms, start, shared)[0]

    return minimise
