import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ova_desktop import Cancelled, InputError, Watch, fit_one_vs_all, train
from ova_desktop.core.cost import cost, gradient, sigmoid
from ova_desktop.core.solvers import SOLVERS
from ova_desktop.core.solvers.common import Terms
from ova_desktop.core.solvers.newton.objective import Objective

from .. import peers

seeds = st.integers(0, 2**32 - 1)

# λ: the training accuracy and each digit's cost, from scikit-learn at tolerance 1e-12.
OPTIMA = {
    0.01: (0.9744, [0.002502994, 0.004334473, 0.037937287, 0.047189799, 0.018917084,
        0.040969349, 0.006509171, 0.018432659, 0.070562917, 0.06099653]),
    0.1: (0.9646, [0.008567845, 0.013114658, 0.050801877, 0.057601685, 0.033064912,
        0.054456085, 0.01825591, 0.03064138, 0.078448972, 0.071185361]),
    1: (0.9446, [0.020147539, 0.026960076, 0.068441918, 0.071705853, 0.052050242,
        0.076858131, 0.034786129, 0.046724334, 0.09274594, 0.089310585]),
    10: (0.9186, [0.043533052, 0.049197426, 0.097367091, 0.096922949, 0.082842059,
        0.117386661, 0.06051395, 0.072748836, 0.120462464, 0.122705243]),
    100: (0.8822, [0.095899477, 0.104756108, 0.15653568, 0.153677119, 0.148966079,
        0.193937812, 0.122158939, 0.13157697, 0.180812787, 0.188019229]),
}  # fmt: skip
PUBLISHED_BFGS = [0.011179, 0.016092, 0.057727, 0.063839, 0.039164,
    0.062603, 0.023639, 0.036296, 0.084091, 0.077913]  # fmt: skip
DESCENT = [0.029415, 0.033197, 0.079919, 0.083289, 0.062099,
    0.091293, 0.042554, 0.055343, 0.113089, 0.104388]  # fmt: skip


def random_problem(seed, m=60, n=5, classes=3):
    rng = np.random.default_rng(seed)
    y = np.arange(m) % classes
    return rng.normal(size=(m, n)) + 0.5 * rng.normal(size=(classes, n))[y], y


def one_question(seed, lam):
    """θ, and the other arguments of `cost` and `gradient`."""
    X, y = random_problem(seed)
    rng = np.random.default_rng(seed)
    return rng.normal(size=6), (np.c_[np.ones(len(X)), X], y == 0, lam, rng.uniform(0.5, 2, len(X)))


@given(seeds, st.floats(0, 10))
def test_the_cost_is_the_courses_formula(seed, lam):
    theta, (X, y, *_) = one_question(seed, lam)
    h = sigmoid(X @ theta)
    textbook = np.mean(-1.0 * y * np.log(h) - (1 - y) * np.log(1 - h)) + lam / 120 * sum(
        theta[1:] ** 2
    )
    assert cost(theta, X, y, lam) == pytest.approx(textbook)


@given(seeds, st.floats(0, 10))
def test_the_gradient_matches_finite_differences(seed, lam):
    theta, args = one_question(seed, lam)
    untouched, h = theta.copy(), 1e-6
    slopes = [(cost(theta + d, *args) - cost(theta - d, *args)) / (2 * h) for d in h * np.eye(6)]
    assert gradient(theta, *args) == pytest.approx(slopes, abs=1e-7)
    assert (theta == untouched).all()


@given(seeds, st.floats(0, 10))
def test_newtons_arithmetic_gives_the_same_cost_and_gradient(seed, lam):
    theta, args = one_question(seed, lam)
    tuned, z, h = Objective(*args), args[0] @ theta, 1e-6
    error, curvature = tuned.derivatives(z)
    assert tuned.cost(theta, z) == pytest.approx(cost(theta, *args))
    assert tuned.gradient(theta, error) == pytest.approx(gradient(theta, *args))
    bends = (tuned.derivatives(z + h)[0] - tuned.derivatives(z - h)[0]) / (2 * h)
    assert curvature == pytest.approx(bends, abs=1e-7)


def test_the_cost_is_finite_for_a_confident_mistake():
    assert cost(np.array([-5000.0]), np.ones((1, 1)), np.ones(1), 0) == pytest.approx(5000)


@pytest.mark.parametrize("lam", OPTIMA)
def test_newton_reaches_the_optimum_on_the_course_digits(digits, pixels, lam):
    accuracy, costs = OPTIMA[lam]
    fit = fit_one_vs_all(pixels, digits.labels, lam)
    assert peers.costs(fit.theta, pixels, digits.labels, lam) == pytest.approx(costs, rel=1e-5)
    assert fit.costs == pytest.approx(costs, rel=1e-5)
    assert np.mean(fit.predict(pixels) == digits.labels) == pytest.approx(accuracy)
    assert fit.converged.all()


@pytest.mark.parametrize(
    ("solver", "steps", "costs", "precision", "accuracy"),
    [("bfgs", 100, PUBLISHED_BFGS, 0.02, 0.9494), ("gradient-descent", 300, DESCENT, 1e-4, 0.9146)],
)
def test_the_classic_solvers_give_the_known_figures(
    digits, pixels, solver, steps, costs, precision, accuracy
):
    fit = fit_one_vs_all(pixels, digits.labels, 0.1, solver)
    assert fit.costs == pytest.approx(costs, rel=precision)
    assert np.mean(fit.predict(pixels) == digits.labels) == pytest.approx(accuracy)
    assert (fit.iterations == steps).all()
    assert not fit.converged.any()
    assert [history[0] for history in fit.cost_history] == pytest.approx([np.log(2)] * 10, rel=1e-5)


@given(seeds, st.sampled_from(["bfgs", "gradient-descent"]), st.integers(1, 40))
def test_the_classic_solvers_take_the_same_steps_as_a_plain_loop(seed, solver, steps):
    X, y = random_problem(seed, n=25)
    fit = fit_one_vs_all(X, y, 0.5, solver, iterations=steps)
    assert fit.theta == pytest.approx(peers.plain_loop(X, y, 0.5, solver, steps), abs=1e-6)


@given(seeds, st.integers(10, 200), st.integers(1, 40), st.integers(2, 5), st.floats(-3, 3))
def test_newton_agrees_with_scikit_learn(seed, m, n, classes, log_lam):
    X, y = random_problem(seed, m, n, classes)
    weights = np.random.default_rng(seed).uniform(0.2, 5, m)
    fit = fit_one_vs_all(X, y, 10**log_lam, weights=weights)
    assert fit.theta == pytest.approx(peers.optimum(X, y, 10**log_lam, weights), abs=1e-4)
    assert fit.converged.all()


@pytest.mark.filterwarnings("ignore::scipy.linalg.LinAlgWarning")
@pytest.mark.parametrize("shape", [(80, 6), (4000, 40), (300, 400)])
@pytest.mark.parametrize("kind", ["plain", "scales", "offset", "collinear", "constant", "bytes"])
def test_newton_reaches_the_optimum_of_awkward_matrices(shape, kind):
    X, y = random_problem(1, *shape)
    X = {
        "plain": X,
        "scales": X * np.logspace(-3, 3, shape[1]),
        "offset": X + 1000,
        "collinear": np.c_[X, X[:, :3], X[:, 0] + X[:, 1]],
        "constant": np.c_[X, np.full(len(X), 0.3), np.zeros(len(X))],
        "bytes": (X * 40 + 128).clip(0, 255).astype(np.uint8),
    }[kind]
    fit = fit_one_vs_all(X, y, 0.1)
    best = peers.costs(peers.optimum(X, y, 0.1), X, y, 0.1)
    assert (peers.costs(fit.theta, X, y, 0.1) <= best * (1 + 1e-5)).all()
    assert fit.converged.all()


def test_any_labels_work_and_rows_follow_their_sorted_order():
    X, y = random_problem(0)
    named = fit_one_vs_all(X.tolist(), np.array(["pear", "apple", "fig"])[y])
    assert named.classes.tolist() == ["apple", "fig", "pear"]
    assert named.theta == pytest.approx(fit_one_vs_all(X, y).theta[[1, 2, 0]])


def test_no_regularisation_ends_with_finite_weights_and_says_why(digits, pixels):
    fit = fit_one_vs_all(pixels, digits.labels, 0)
    assert np.isfinite(fit.theta).all()
    assert "no finite optimum" in fit.message
    assert not fit.converged[0]
    assert np.mean(fit.predict(pixels) == digits.labels) > 0.98


def test_no_regularisation_converges_where_the_classes_overlap():
    X, y = random_problem(3, m=400)
    fit = fit_one_vs_all(X, y, 0)
    assert fit.converged.all()
    assert fit.theta == pytest.approx(peers.optimum(X, y, 0), abs=1e-5)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        *(({"lam": lam}, "Lambda") for lam in (-1, np.nan, np.inf, "1")),
        ({"solver": "adam"}, "solver"),
        ({"iterations": 0}, "Iterations"),
        ({"rate": 0}, "rate"),
        ({"solver": "gradient-descent", "rate": 1e4}, "diverged"),
        ({"X": [[0.0], [np.nan], [1.0]], "y": [0, 1, 0]}, "Row 1 of X holds a NaN"),
        ({"X": np.zeros((0, 3)), "y": []}, "one row per sample"),
        ({"y": np.zeros(60)}, "two classes"),
        ({"y": [0, 1]}, "60 labels"),
        ({"weights": np.zeros(60)}, "weights"),
    ],
)
def test_bad_input_is_refused_with_its_cause(change, cause):
    X, y = random_problem(0)
    with pytest.raises(InputError, match=cause):
        fit_one_vs_all(**{"X": X, "y": y, **change})


def test_a_fit_reports_each_class_as_it_is_done():
    fractions = []
    fit_one_vs_all(*random_problem(0), watch=Watch(fractions.append))
    assert fractions == pytest.approx([1 / 3, 2 / 3, 1])


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_solver_can_be_cancelled_in_the_middle_of_one_class(solver):
    class Flag:
        """Rises once it has been looked at so many times."""

        looks_left = np.inf

        def is_set(self):
            self.looks_left -= 1
            return self.looks_left < 0

    (X, y), flag = random_problem(0), Flag()
    minimise = SOLVERS[solver].prepare(X, Terms(np.ones(60), 0.1, 100, 1, Watch(cancel=flag)))
    flag.looks_left = 3
    with pytest.raises(Cancelled):
        minimise(y == 0)


@pytest.mark.parametrize("solver", SOLVERS)
def test_every_solver_honours_sample_weights_and_knows_when_it_has_converged(solver):
    X, y = random_problem(0)
    weights = np.linspace(0.2, 3, 60)
    fit = fit_one_vs_all(X, y, 2, solver, iterations=2000, weights=weights)
    assert fit.theta == pytest.approx(peers.optimum(X, y, 2, weights), abs=1e-3)
    assert fit.message.startswith("Converged")


def test_a_cost_that_keeps_bouncing_is_blamed_on_the_rate():
    X, y = random_problem(0, classes=2)
    assert "bouncing" in fit_one_vs_all(X, y, 1, "gradient-descent", rate=7).message


def test_cg_gives_the_95_percent_of_the_hand_out(digits, pixels):
    fit = fit_one_vs_all(pixels, digits.labels, solver="cg")
    assert np.mean(fit.predict(pixels) == digits.labels) == pytest.approx(0.9506, abs=0.003)
    assert (fit.iterations == 50).all()


@pytest.mark.parametrize("features", ["pixels", "strokes"])
@pytest.mark.parametrize("steps", [1, 2, 5])
def test_a_few_steps_at_a_good_rate_are_only_too_few(some, features, steps):
    fit = train(some, features=features, solver="gradient-descent", iterations=steps).fit
    assert (fit.iterations == steps).all()
    assert fit.message == "All classifiers: stopped at the iteration limit, short of the optimum."
    with pytest.raises(InputError, match="diverged"):
        train(some, features=features, solver="gradient-descent", iterations=steps, rate=500)


def test_the_path_of_a_long_run_is_bounded_and_ends_at_its_result():
    fit = fit_one_vs_all(*random_problem(0, classes=2), solver="gradient-descent", iterations=9000)
    assert (len(fit.paths[0]) < 200, min(fit.paths[0]), max(fit.paths[0])) == (True, 0, 9000)
    assert (fit.paths[0][9000] == fit.theta[0]).all()
