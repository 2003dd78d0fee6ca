import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, precision_score, recall_score
from sklearn.model_selection import PredefinedSplit, StratifiedKFold, cross_val_predict
from sklearn.multiclass import OneVsRestClassifier

from ova_desktop import (
    CurvePoint,
    Dataset,
    InputError,
    Source,
    best_point,
    cross_validate,
    learning_curve,
    sweep,
    train,
)
from ova_desktop.core.validation import stratified_folds


def peer_predictions(data, folds, lam):
    peer = OneVsRestClassifier(LogisticRegression(C=1 / lam, solver="newton-cg", tol=1e-9))
    X = data.images.reshape(len(data), -1).astype(float)
    return cross_val_predict(peer, X, data.labels, cv=PredefinedSplit(folds))


@pytest.mark.filterwarnings("ignore:The least populated class")
@given(st.lists(st.integers(2, 30), min_size=2, max_size=10), st.integers(0, 99))
def test_the_folds_are_scikit_learns(counts, seed):
    labels = np.random.default_rng(seed).permutation(np.repeat(range(len(counts)), counts))
    folds = stratified_folds(labels, seed)
    peer = StratifiedKFold(folds.max() + 1, shuffle=True, random_state=seed)
    for fold, (_, held_out) in enumerate(peer.split(labels, labels)):
        assert (folds[held_out] == fold).all()


def test_cross_validation_matches_scikit_learn_on_the_same_folds(some):
    held_out = cross_validate(some, lam=1, features="pixels")
    predicted = peer_predictions(some, held_out.folds, 1)
    assert (held_out.predictions == predicted).all()
    assert (held_out.confusion == confusion_matrix(some.labels, predicted)).all()
    assert held_out.precision == pytest.approx(
        precision_score(some.labels, predicted, average=None)
    )
    assert held_out.recall == pytest.approx(recall_score(some.labels, predicted, average=None))


def test_the_sweep_matches_scikit_learn_on_the_same_folds(some):
    points = sweep(some, [10, 0.1, 1], features="pixels")
    assert [point.x for point in points] == [0.1, 1, 10]
    for point in points:
        predicted = peer_predictions(some, stratified_folds(some.labels), point.x)
        assert point.held_out_accuracy == pytest.approx(np.mean(predicted == some.labels))
        assert point.training_accuracy == train(some, point.x, "pixels").training_accuracy


def test_on_pixels_weak_regularisation_overfits(digits):
    weak, moderate = points = sweep(digits, [0.1, 1], features="pixels")
    assert weak.held_out_accuracy == pytest.approx(0.896, abs=0.004)
    assert moderate.held_out_accuracy == pytest.approx(0.907, abs=0.004)
    assert weak.training_accuracy > moderate.training_accuracy
    assert best_point(points) is moderate


@pytest.mark.parametrize(
    "options",
    [
        {"lam": 0.01},
        {"lam": 1e-9},
        {"lam": 0},
        {"lam": 0.01, "iterations": 4},
        {"lam": 0.01, "solver": "bfgs", "iterations": 15},
        {"lam": 0.01, "solver": "gradient-descent"},
    ],
    ids=str,
)
def test_nothing_leaks_so_shuffled_labels_score_near_chance(some, options):
    shuffled = Dataset(some.images[:300], np.random.default_rng(1).permutation(some.labels[:300]))
    model = train(shuffled, features="pixels", evaluate=True, **options)
    assert model.training_accuracy > 0.5  # there is plenty to leak
    assert 0.04 < model.evaluation.accuracy < 0.16
    others = dict(options)
    lambdas = [others.pop("lam"), 0.1]
    assert 0.04 < sweep(shuffled, lambdas, features="pixels", **others)[0].held_out_accuracy < 0.16


def test_small_data_sets_get_fewer_folds_or_a_reason(few):
    assert cross_validate(few).fold_count == 4
    with pytest.raises(InputError, match="two different samples"):
        cross_validate(Dataset(few.images[::4], few.labels[::4]))


def test_a_lone_sample_is_a_held_out_mistake_and_the_rest_keep_five_folds(some):
    rows = np.r_[np.flatnonzero(some.labels < 2), np.argmax(some.labels == 7)]
    data = Dataset(some.images[rows], some.labels[rows])
    held_out = train(data, evaluate=True).evaluation
    assert (held_out.fold_count, held_out.recall.tolist()) == (5, [1, 1, 0])
    assert sweep(data, [0.1, 1])[0].held_out_accuracy == held_out.accuracy


def test_a_copy_of_a_sample_never_trains_the_model_that_tests_it(some):
    labels = np.random.default_rng(0).permutation(some.labels)
    twins = Dataset(some.images, labels, source=Source.MINE)
    assert cross_validate(Dataset(some.images, labels), extra=[twins]).accuracy < 0.16


def test_teaching_leaves_the_data_sets_folds_as_they_were(some, few):
    mine = Dataset(few.images[:9, ::-1], few.labels[:9], source=Source.MINE)
    assert (cross_validate(some, extra=[mine]).folds[:500] == cross_validate(some).folds).all()


def test_a_sweep_leaves_out_the_values_at_which_descent_diverges(few):
    points = sweep(few, [0.1, 1000], features="pixels", solver="gradient-descent")
    assert [point.x for point in points] == [0.1]


def test_the_learning_curve_rises_to_the_cross_validated_accuracy(some):
    points = learning_curve(some, features="pixels")
    assert (points[0].x, points[-1].x) == (50, 400)
    assert points[0].held_out_accuracy < points[-1].held_out_accuracy - 0.1
    assert points[0].training_accuracy == 1
    assert points[-1].held_out_accuracy == cross_validate(some, features="pixels").accuracy


def test_the_margin_spans_wilsons_interval(some):
    held_out = cross_validate(some, features="pixels")
    interval = binomtest(round(500 * held_out.accuracy), 500).proportion_ci(method="wilson")
    assert held_out.margin == pytest.approx(held_out.accuracy - interval.low, rel=1e-3)


def test_of_equally_good_values_of_lambda_the_strongest_is_best():
    points = [CurvePoint(lam, 1, right, 0) for lam, right in ((1, 0.9), (3, 0.9), (10, 0.8))]
    assert best_point(points).x == 3


def test_each_data_set_gets_its_own_held_out_scores(some, few):
    mine = Dataset(few.images[::-1], few.labels[::-1], source=Source.MINE)
    model = train(some, extra=[mine], evaluate=True)
    assert (model.record.held_out_scores(mine) == model.evaluation.scores[500:]).all()
    assert model.record.held_out_scores(few) is None
