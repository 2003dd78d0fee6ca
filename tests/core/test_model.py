import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image

from ova_desktop import Dataset, InputError, Source, Watch, load_letterforms, load_model, train
from ova_desktop.core import stroke_features
from ova_desktop.core.arrays import NO_DIGIT
from ova_desktop.core.classifier import Answer
from ova_desktop.core.problem import Problem, sample_weight
from ova_desktop.core.resize import resize
from ova_desktop.files import bundled

any_image = arrays(np.float32, (20, 20), elements=st.sampled_from([-0.125, 0, 0, 0.25, 1, 1.125]))


def features(images):
    return stroke_features.extract(np.asarray(images, np.float32), Watch())


def test_the_bundled_digits_are_the_courses(digits):
    assert digits.images.shape == (5000, 20, 20)
    assert np.bincount(digits.labels).tolist() == [500] * 10
    assert (digits.images.min(), digits.images.max()) == pytest.approx((-0.132, 1.128), abs=1e-3)
    ones = digits.images[digits.labels == 1].mean(axis=0)
    assert ones[:, 9:11].sum() > 2 * ones[9:11].sum()  # upright


@given(st.integers(8, 64))
def test_resizing_is_bicubic_away_from_the_border(side):
    image = np.random.default_rng(side).random((side, side), np.float32)
    pillow = np.asarray(Image.fromarray(image).resize((20, 20), Image.Resampling.BICUBIC))
    assert resize(image[None])[0, 5:-5, 5:-5] == pytest.approx(pillow[5:-5, 5:-5], abs=1e-5)
    assert resize(np.ones((1, side, side))) == pytest.approx(1)


def test_stroke_features_ignore_place_pen_weight_and_batch(few):
    plain = features(few.images)
    assert features(0.5 * few.images.clip(0, 1)) == pytest.approx(plain, abs=0.15)
    assert features(np.tile(few.images, (7, 1, 1)))[-40:] == pytest.approx(plain, abs=1e-3)
    small = np.zeros((2, 20, 20))
    small[0, :10, :10] = small[1, 9:19, 7:17] = few.images[12, ::2, ::2]
    assert features(small)[0] == pytest.approx(features(small)[1], abs=1e-2)
    assert np.linalg.norm(plain, axis=1) == pytest.approx(stroke_features.LENGTH, rel=1e-4)


@given(
    any_image, st.integers(0, 9), st.sampled_from([bundled.DEFAULT_MODEL, bundled.CLASSIC_MODEL])
)
def test_contributions_and_intercept_sum_to_the_score(image, digit, path):
    model = load_model(path)
    why = model.explain(image, digit)
    assert why.contributions.sum() + why.intercept == pytest.approx(
        model.answer(image).scores[digit], abs=1e-3
    )
    assert not why.contributions[image == 0].any()


def test_the_foot_of_a_two_counts_against_three_and_its_head_for(model, digits):
    twos = digits.images[digits.labels == 2][:50]
    cells = np.mean([model.explain(image, 3).contributions for image in twos], axis=0)
    assert cells[11:, 14:].sum() < 0 < cells[:7].sum()


@pytest.mark.parametrize(
    ("scores", "doubt"),
    [
        ([5, 2.9, -9], ""),
        ([-1, -8, -9], "every classifier says no"),
        ([3, -9, 1.1], "it could be 2"),
    ],
)
def test_an_answer_says_why_it_is_not_sure(scores, doubt):
    assert Answer(np.arange(3), np.array(scores, float)).doubt == doubt


def test_the_bundled_models_are_what_training_gives(digits, model):
    for stored, fresh in (
        (model, train(digits, extra=[load_letterforms()], evaluate=True)),
        (load_model(bundled.CLASSIC_MODEL), train(digits, features="pixels", evaluate=True)),
    ):
        assert (stored.settings, stored.trained_on) == (
            fresh.settings,
            fresh.trained_on,
        )
        assert stored.fit.costs == pytest.approx(fresh.fit.costs, rel=1e-4)
        assert stored.evaluation.accuracy == pytest.approx(fresh.evaluation.accuracy, abs=1e-3)
    assert model.evaluation.accuracy > 0.985


def test_generated_samples_never_count_in_an_accuracy(some, few):
    nonsense = Dataset(few.images[::-1] * 0, few.labels, source=Source.GENERATED)
    model = train(some, 0.01, extra=[nonsense], evaluate=True)
    assert model.training_accuracy == 1
    assert len(model.evaluation.labels) == len(some)


def test_three_taught_examples_outweigh_the_data_set(digits, model):
    flipped = digits.images[digits.labels == 7][:43, ::-1]  # someone's very own way to write a 7
    taught = train(digits, extra=[Dataset(flipped[:3], [7, 7, 7], source=Source.MINE)])
    before, after = (np.sum(each.predict(flipped[3:]) != 7) for each in (model, taught))
    assert after < before / 2


def test_bad_images_and_labels_are_refused(few, model):
    with pytest.raises(InputError, match="Image 0 has a pixel that is NaN"):
        model.predict(few.images * np.nan)
    with pytest.raises(InputError, match="shaped"):
        model.predict(np.zeros((2, 28, 28)))
    with pytest.raises(InputError, match="digits 0 to 9"):
        Dataset(few.images, few.labels + 1)
    with pytest.raises(InputError, match="no labels"):
        train(Dataset(few.images))
    with pytest.raises(InputError, match="Features"):
        train(few, features="edges")


@pytest.mark.parametrize(("count", "weight"), [(3, 100), (300, 10), (5000, 1)])
def test_many_drawings_do_not_drown_the_data_set(digits, count, weight):
    assert sample_weight(Dataset(digits.images[:count], source=Source.MINE)) == weight


def test_a_non_digit_is_a_no_for_every_classifier_and_never_a_class(some):
    bars = np.zeros((20, 20, 20))
    bars[:, 9:11, 3:17] = 1
    others = Dataset(bars, [NO_DIGIT] * 20, source=Source.GENERATED)
    model = train(some, extra=[others], evaluate=True)
    assert model.classes.tolist() == model.evaluation.classes.tolist() == list(range(10))
    assert model.scores(bars).max() < min(-2, train(some).scores(bars).max() - 1)
    with pytest.raises(InputError, match="digits 0 to 9"):
        Dataset(bars, [NO_DIGIT] * 20)


def test_a_label_that_nothing_similar_shares_counts_for_less_until_it_is_repeated(digits):
    def weights(rows, labels):
        mine = Dataset(digits.images[rows], labels, source=Source.MINE)
        return Problem.of([digits, mine], "strokes", Watch()).weights[5000:].tolist()

    assert weights([3500, 0], [1, 0]) == [20, 100]
    assert weights([3500, 3500], [1, 1]) == [100, 100]
