import subprocess
import sys

import numpy as np
import pytest

import ova_desktop as ova

RAGGED = [[1, 2], [3]]


@pytest.fixture(scope="module")
def fit():
    return ova.fit_one_vs_all(np.eye(3), [0, 1, 2])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda fit, **_: fit.predict(np.eye(2)), "2 columns, but this fit was trained on 3"),
        (lambda fit, **_: fit.predict(np.eye(4)), "column of ones"),
        (lambda fit, **_: fit.predict(RAGGED), "rows of one length"),
        (lambda **_: ova.fit_one_vs_all(np.eye(2), RAGGED), "y must be"),
        (lambda **_: ova.fit_one_vs_all(np.eye(2), [0, 1], weights="ab"), "weights must be"),
        (lambda **_: ova.Dataset("digits.csv"), "Images must be"),
        (lambda few, **_: ova.Dataset(few.images[:2], RAGGED), "Labels must be"),
        (lambda few, **_: ova.train(few.images), "needs a Dataset"),
        (lambda few, **_: ova.sweep(few, []), "list of values"),
        (lambda few, **_: ova.sweep(few, 0.1), "list of values"),
        (lambda few, **_: ova.sweep(few, [1, "a"]), "Lambda"),
        (lambda few, **_: ova.cross_validate(few, seed=-1), "seed"),
        (lambda **_: ova.best_point([]), "no points"),
        (lambda model, **_: model.answer(np.zeros(400)), r"shaped \(20, 20\), not \(400,\)"),
        (lambda model, **_: model.explain(RAGGED, 1), "rows of one length"),
        (lambda **_: ova.load_dataset("x" * 5000), "cannot be read|no such file"),
    ],
)
def test_bad_input_gets_a_sentence(call, cause, fit, few, model):
    with pytest.raises(ova.InputError, match=cause):
        call(fit=fit, few=few, model=model)


def test_every_openblas_that_numpy_and_scipy_bring_is_held_to_one_thread():
    code = """
import numpy, scipy, threadpoolctl
from ova_desktop.core.parallel import one_blas_thread
builds = [each.show_config("dicts")["Build Dependencies"]["blas"] for each in (numpy, scipy)]
with one_blas_thread():
    found = [i for i in threadpoolctl.threadpool_info() if i["user_api"] == "blas"]
assert len(found) >= sum(build["name"].startswith("scipy-openblas") for build in builds), found
assert all(library["num_threads"] == 1 for library in found), found
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_picture_gives_each_digit_with_its_box_in_reading_order(sheet_file):
    found = ova.find_digits(sheet_file)
    assert [(each.digit, each.line) for each in found] == [(3, 0), (0, 0), (5, 0), (4, 1), (7, 1)]
    for each, (x, y) in zip(
        found, [(40, 40), (110, 40), (180, 40), (40, 160), (110, 160)], strict=True
    ):
        left, top, right, bottom = each.box
        assert x <= left < x + 35 < right <= x + 70 and y <= top < y + 35 < bottom <= y + 70
    with pytest.raises(ova.InputError, match="find_digits"):
        ova.load_picture(sheet_file)
