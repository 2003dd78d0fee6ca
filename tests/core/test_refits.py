import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ova_desktop import Watch
from ova_desktop.core.problem import Problem
from ova_desktop.core.refits import Refits
from ova_desktop.core.settings import Settings

from .. import peers


@pytest.fixture(scope="module", params=["pixels", "strokes"])
def problem(some, request):
    return Problem.of([some], request.param, Watch())


@settings(max_examples=8)
@given(st.floats(-3, 3), st.lists(st.floats(-1.5, 1.5), min_size=4, max_size=8))
def test_a_refit_is_at_the_optimum_whatever_came_before(problem, start, moves):
    refits = Refits(problem)
    for lam in 10 ** np.cumsum([start, *np.power(moves, 3)]).clip(-5, 4):
        warm, cold = (each.fit(Settings(lam=lam), Watch()) for each in (refits, problem))
        reached, best = (peers.costs(fit.theta, problem.X, problem.y, lam) for fit in (warm, cold))
        assert reached == pytest.approx(best, rel=1e-5)


def test_a_refit_starts_close(problem):
    refits = Refits(problem)
    fits = [refits.fit(Settings(lam=lam), Watch()) for lam in np.geomspace(0.1, 0.5, 6)]
    assert fits[-1].iterations.max() <= 2 < fits[0].iterations.min()


def test_samples_that_are_left_out_leave_no_trace(problem):
    refits, options = Refits(problem), Settings(lam=0.3)
    refits.fit(options, Watch())
    warm = refits.fit_without(np.arange(100), options, Watch())
    cold = problem.fit(options, Watch(), slice(100, None))
    assert problem.scores(warm, slice(100)) == pytest.approx(
        problem.scores(cold, slice(100)), abs=0.02
    )
