import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ova_desktop import (
    InputError,
    check_weights,
    export_weights,
    fit_one_vs_all,
    load_model,
    train,
)
from ova_desktop.cli import main
from ova_desktop.files.exports import course_theta
from ova_desktop.files.weights import read_weights

from . import writers


@pytest.fixture(scope="module")
def early(digits):
    return train(digits, features="pixels", solver="cg", iterations=15)


def npy(path, variables):
    with path.open("wb") as file:
        np.save(file, variables["all_theta"])
    return path


def csv(separator, comma=False, above=()):
    return lambda path, variables: writers.text(
        path, variables["all_theta"], separator, above, comma=comma
    )


def pandas(path, variables):
    table = variables["all_theta"]
    header = ",".join(["", *map(str, range(table.shape[1]))])
    return writers.text(path, np.c_[np.arange(len(table)), table], above=[header])


WRITERS = [
    writers.mat7,
    writers.mat73,
    writers.octave,
    writers.npz,
    npy,
    pandas,
    csv(","),
    csv(" "),
    csv(";", True, ["My weights", ""]),
]


@pytest.mark.parametrize("write", WRITERS)
@settings(max_examples=3)
@given(st.booleans(), st.booleans(), st.booleans())
def test_weights_open_in_any_format_and_layout(
    early, few, tmp_path_factory, write, by_column, zero_last, transposed
):
    theta = np.roll(course_theta(early), 1, axis=0) if by_column else early.theta
    theta = np.roll(theta, -1, axis=0) if zero_last else theta
    workspace = {
        "X": few.images.reshape(40, -1).astype(float),
        "sel": np.eye(20),
        "lambda": np.ones((1, 1)),
    }
    path = write(
        tmp_path_factory.mktemp("weights") / "w",
        workspace | {"all_theta": theta.T if transposed else theta},
    )
    model = load_model(path)
    assert model.theta == pytest.approx(early.theta, abs=1e-5)
    assert (
        f"0 {'last' if zero_last else 'first'}, pixels by {'column' if by_column else 'row'}"
        in model.layout
    )
    assert (model.record, model.evaluation) == (None, None)


@pytest.mark.parametrize("name", ["theta.mat", "theta.csv"])
def test_exported_weights_open_again_and_can_be_saved_as_a_model(early, digits, tmp_path, name):
    export_weights(early, tmp_path / name)
    load_model(tmp_path / name).save(tmp_path / "model.npz")
    again = load_model(tmp_path / "model.npz")
    assert (again.predict(digits.images) == early.predict(digits.images)).all()
    assert again.name == name


def test_scikit_learns_two_arrays_are_joined(early, tmp_path):
    parts = {
        "coef_": early.theta[:, 1:],
        "intercept_": early.theta[:, 0],
        "classes_": np.arange(10),
    }
    assert (load_model(writers.npz(tmp_path / "w", parts)).theta == early.theta).all()


@pytest.mark.parametrize(
    ("shapes", "cause"),
    [
        ({"Theta1": (25, 401), "Theta2": (10, 26)}, "neural network"),
        ({"W": (785, 10)}, "for 28×28 images"),
        ({"all_theta": (9, 401)}, "9×401, but all_theta must be"),
        ({"a": (10, 401), "b": (10, 401)}, "both a and b"),
        ({"y": (10, 1)}, "holds no 10×401"),
    ],
)
def test_other_weights_are_refused_for_what_they_are(tmp_path, shapes, cause):
    rng = np.random.default_rng(0)
    with pytest.raises(InputError, match=cause):
        load_model(
            writers.npz(
                tmp_path / "w", {name: rng.normal(size=size) for name, size in shapes.items()}
            )
        )


@pytest.mark.parametrize("scale", [(0, 1), (-1, 2), (255, -255)])
def test_ten_samples_are_not_taken_for_weights(few, tmp_path, scale):
    table = np.c_[scale[0] + scale[1] * few.images[::4].reshape(10, -1), few.labels[::4]]
    assert read_weights(writers.text(tmp_path / "ten.csv", table)) is None


def test_each_kind_of_weights_gets_its_verdict(early, digits, pixels, tmp_path):
    def faults(theta, lam=None):
        judgement = check_weights(npy(tmp_path / "w", {"all_theta": theta}), lam)
        return judgement.faults or judgement.verdict.split(".")[0].split(":")[0]

    best = fit_one_vs_all(pixels, digits.labels, 3).theta
    never = np.vstack([np.r_[-12, 0.1 * early.theta[0, 1:]], early.theta[1:]])
    spoilt = np.vstack([early.theta[:9], np.r_[9, early.theta[9, 1:]]])
    assert faults(early.theta) == "Sound, but stopped early"
    assert faults(best) == faults(best, 3) == "At the optimum for λ = 3"
    assert faults(best, 0.1) == ("other-lambda",)
    assert faults(never) == ("never-saw-its-digit",)
    assert faults(early.theta[:, 1:]) == ("no-intercept",)
    assert (
        faults(np.roll(early.theta, 1, axis=0))
        == faults(np.roll(early.theta, -2, axis=0))
        == ("shifted-labels",)
    )
    assert (
        faults(np.zeros((10, 401)))
        == faults(early.theta * (np.arange(10) < 9)[:, None])
        == ("untrained",)
    )
    assert faults(early.theta * np.nan) == ("non-finite",)
    assert faults(-early.theta) == ("sign",)
    assert faults(fit_one_vs_all(pixels, digits.labels, 0, "cg", iterations=400).theta) == (
        "too-large",
    )
    assert faults(spoilt) == faults(np.random.default_rng(0).normal(size=(10, 401))) == ("unknown",)


def test_the_command_says_by_its_status_whether_weights_are_sound(early, digits, tmp_path, capsys):
    for theta, status in ((early.theta, 0), (early.theta[:, 1:], 1)):
        assert (
            main(["check", str(npy(tmp_path / "w", {"all_theta": theta})), "--lambda", "0,1"])
            == status
        )
    out = capsys.readouterr().out
    assert f"{early.training_accuracy:.2%} (the optimum's is 96.46%)" in out
    assert f"{early.fit.costs[0]:.6f}  0.008568" in out


@pytest.mark.parametrize("cell", ["", "#N/A", "(0.5)"])
def test_a_bad_cell_is_named_and_never_shifts_its_row(early, tmp_path, cell):
    rows = [[f"{value:.6f}" for value in row] for row in early.theta]
    rows[3][6] = cell
    (tmp_path / "w.csv").write_text("\n".join(map(",".join, rows)))
    with pytest.raises(InputError, match="line 4 has no number in column 7"):
        load_model(tmp_path / "w.csv")
