import numpy as np
import pytest

from ova_desktop import CurvePoint, Watch, load_letterforms, load_model, sweep, train
from ova_desktop.core.curves import Diagnosis, diagnose
from ova_desktop.core.features import feature_table
from ova_desktop.core.portraits import Portraitist
from ova_desktop.files import bundled
from ova_desktop.files.curves import read_curves

HILL = [
    CurvePoint(x, 1, right, 0.02) for x, right in ((0.01, 0.8), (1, 0.9), (10, 0.895), (100, 0.7))
]


@pytest.mark.parametrize(
    ("points", "lam", "diagnosis"),
    [
        (HILL, 0, Diagnosis.OVERFITS),
        (HILL, 0.3, Diagnosis.OVERFITS),
        (HILL, 0.9, Diagnosis.NEAR_BEST),
        (HILL, 10, Diagnosis.NEAR_BEST),
        (HILL, 20, Diagnosis.UNDERFITS),
        (HILL, 1e9, Diagnosis.UNDERFITS),
        (HILL[1:], 0.001, Diagnosis.OFF_THE_CURVE),
    ],
)
def test_the_curve_says_whether_a_lambda_overfits(points, lam, diagnosis):
    assert diagnose(points, lam) is diagnosis


def test_the_bundled_curves_are_what_a_sweep_gives(digits):
    for curve, path, options in zip(
        read_curves(bundled.CURVES_FILE),
        (bundled.DEFAULT_MODEL, bundled.CLASSIC_MODEL),
        ({"extra": [load_letterforms()]}, {"features": "pixels"}),
        strict=True,
    ):
        assert curve.inputs.samples == load_model(path).trained_on
        for stored, fresh in zip(
            curve.points[1::5], sweep(digits, [0.003, 1, 300], **options), strict=True
        ):
            assert vars(stored) == pytest.approx(vars(fresh), abs=1e-3)


def portraitist(data, features):
    return Portraitist.of(
        data.images, data.labels, feature_table(data, features, Watch()), features
    )


def test_a_weaker_lambda_looks_rougher(digits):
    painter, roughness = portraitist(digits, "pixels"), []
    for lam in (0.001, 0.1, 10, 1000):
        found = painter.draw(train(digits, lam, "pixels"))
        roughness.append(np.mean([np.abs(np.diff(found.shades(k))).mean() for k in range(10)]))
    assert roughness == sorted(roughness, reverse=True)


def test_a_pattern_is_the_covariance_of_each_pixel_with_the_score(some, model):
    found, scores = portraitist(some, "strokes").draw(model), model.scores(some.images)
    shares = np.where(some.labels == 3, 1 / 50, 1 / 450)
    expected = np.cov(scores[:, 3], some.images.reshape(500, -1).T, aweights=shares, ddof=0)[0, 1:]
    assert found.pictures[3].ravel() == pytest.approx(expected, abs=0.01)
    assert not found.are_weights
