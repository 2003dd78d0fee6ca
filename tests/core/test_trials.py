"""Test accuracy, and knowing which samples a model has seen."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from ova_desktop import Dataset, InputError, cross_validate, load_model, train
from ova_desktop.files.model import Model


def rows_of(data, rows):
    return Dataset(data.images[rows], data.labels[rows])


@pytest.fixture(scope="module")
def halved(digits):
    return train(rows_of(digits, slice(0, None, 2)), features="pixels")


@pytest.mark.parametrize(
    "stored", [lambda x: x, lambda x: x.round(3), lambda x: np.rint(255 * x.clip(0, 1)) / 255]
)
def test_a_saved_model_knows_its_samples_even_when_rounded(stored, halved, digits, tmp_path):
    halved.save(tmp_path / "model.npz")
    trial = load_model(tmp_path / "model.npz").test(Dataset(stored(digits.images), digits.labels))
    assert trial.seen.tolist() == [True, False] * 2500


def test_an_accuracy_says_how_many_samples_were_seen(halved, digits):
    unseen = halved.test(rows_of(digits, slice(1, None, 2)))
    assert unseen.accuracy == np.mean(halved.predict(digits.images[1::2]) == digits.labels[1::2])
    assert str(unseen).endswith("on 2,500 samples, none of them seen in training")
    assert f"2,500 of them seen in training ({unseen.accuracy:.2%} on" in str(halved.test(digits))
    assert "all of them seen in training" in str(halved.test(rows_of(digits, slice(0, 100, 2))))


def test_a_model_without_signatures_claims_only_what_it_can_know(halved, model, few):
    old = load_model(Path(__file__).parents[1] / "fixtures" / "model-v1.npz")
    assert old.record.seen is None
    assert "may have seen" in str(Model.of(replace(halved.record, seen=None)).test(few))
    assert Model.of(replace(model.record, seen=None)).test(few).seen.all()


def test_a_digit_that_the_model_never_learned_counts_as_wrong(few):
    trial = train(rows_of(few, slice(8))).test(rows_of(few, slice(12)))
    assert (trial.accuracy, trial.recall.tolist()) == (8 / 12, [1, 1, 0])
    with pytest.raises(InputError, match="no labels"):
        load_model().test(Dataset(few.images))


def test_copies_of_an_image_do_not_narrow_the_margin(some, halved, tmp_path):
    copies = rows_of(some, np.tile(np.arange(500), 4))
    assert halved.test(copies).margin == pytest.approx(halved.test(some).margin)
    margin = cross_validate(some, features="pixels").margin
    train(copies, 0.4, "pixels", evaluate=True).save(tmp_path / "model.npz")
    assert load_model(tmp_path / "model.npz").evaluation.margin == pytest.approx(margin, rel=0.05)
