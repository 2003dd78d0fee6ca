"""A model, and its file: one .npz of plain arrays, and a JSON header with the format's version.

A model's weights only make sense with the features that they were trained on, so a change to
`core.stroke_features` needs a new feature name or a new version here.
"""

import json
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, is_zipfile

import numpy as np

from ..core.arrays import DIGITS, Array, Matrix, Vector
from ..core.classifier import Classifier
from ..core.dataset import Dataset, Fingerprint, Source
from ..core.errors import InputError
from ..core.evaluation import UNKNOWN, Evaluation, Trial, effective_size
from ..core.features import FEATURES
from ..core.one_vs_all import Fit
from ..core.record import Record
from ..core.seen import LENGTH, among
from ..core.settings import Settings
from ..core.solvers.common import Outcome
from . import bundled
from .archive import Archive
from .disk import AnyPath, reading, saving

HEADER = "ova_desktop_model"
VERSION = 2  # which adds weights without a record. A trained model is still written as version 1


@dataclass(frozen=True, eq=False)
class Model(Classifier):
    """A classifier, with the record of how it was trained. A student's weights have none."""

    record: Record | None
    name: str = ""  # for those weights: the file that they came from,
    layout: str = ""  # and how they were laid out there

    @classmethod
    def of(cls, record: Record) -> "Model":
        return cls(record.fit.classes, record.fit.theta, record.settings.features, record)

    @property
    def fit(self) -> Fit | None:
        return self.record.fit if self.record else None

    @property
    def settings(self) -> Settings | None:
        return self.record.settings if self.record else None

    @property
    def training_accuracy(self) -> float | None:
        return self.record.training_accuracy if self.record else None

    @property
    def evaluation(self) -> Evaluation | None:
        return self.record.evaluation if self.record else None

    @property
    def trained_on(self) -> tuple[Fingerprint, ...]:
        return self.record.trained_on if self.record else ()

    def learned_from(self, data: Dataset) -> bool:
        return data.fingerprint in self.trained_on

    def has_seen(self, data: Dataset) -> Vector | None:
        """Whether it was trained on each of these samples. None if there is no telling."""
        if self.learned_from(data):
            return np.ones(len(data), bool)
        known = self.record.seen if self.record else None
        real = [part for part in self.trained_on if part.source is not Source.GENERATED]
        if known is None and real == [bundled.course().fingerprint]:
            known = bundled.course().signatures
        return None if known is None else among(data.signatures, known)

    def test(self, data: Dataset, scores: Matrix | None = None) -> Trial:
        """Its results on labelled samples. Pass their `scores` if they are at hand."""
        if data.labels is None or not len(data):
            raise InputError(
                f"{data.name} has no labels, so it can be classified but not tested on."
            )
        classes = np.union1d(self.classes, data.labels)
        z = np.full((len(data), len(classes)), UNKNOWN)
        z[:, np.isin(classes, self.classes)] = (
            self.scores(data.images) if scores is None else scores
        )
        size = effective_size(data.identities)
        return Trial(classes, data.labels, z, self.has_seen(data), effective_size=size)

    def save(self, path: AnyPath) -> None:
        header = {"version": VERSION, "name": self.name, "layout": self.layout}
        arrays = (
            _arrays(self.record)
            if self.record
            else {HEADER: json.dumps(header), "theta": self.theta}
        )
        with saving(path) as file:
            np.savez(file, **arrays)


def _arrays(record: Record) -> dict[str, Any]:
    fit, evaluation = record.fit, record.evaluation
    header = {
        "version": 1,
        "settings": asdict(record.settings),
        "trained_on": [asdict(part) for part in record.trained_on],
        "training_accuracy": record.training_accuracy,
        "outcomes": fit.outcomes,
        "seconds": fit.seconds,
    }
    arrays: dict[str, Any] = {
        HEADER: np.array(json.dumps(header)),
        "theta": fit.theta,
        "classes": fit.classes,
        "iterations": fit.iterations,
        "cost_history": np.concatenate(fit.cost_history),
    }
    if record.seen is not None:
        arrays["seen"] = record.seen
    if evaluation is not None:
        arrays["held_out_size"] = np.array(evaluation.effective_size)
        arrays["held_out_scores"] = evaluation.scores
        arrays["held_out_labels"] = evaluation.labels.astype(np.uint8)
        arrays["held_out_folds"] = evaluation.folds.astype(np.uint8)
    return arrays


def is_model_file(path: AnyPath) -> bool:
    try:
        with Archive(path) as archive:
            return HEADER in archive.names
    except (OSError, BadZipFile, ValueError, NotImplementedError):
        return False


def read_model(path: AnyPath) -> Model:
    with reading(path):
        with Path(path).open("rb") as file:
            if file.read(2) != b"PK" and not is_zipfile(file):
                raise InputError("it is not an OvA Desktop model")
        with Archive(path) as archive:
            if HEADER not in archive.names:
                raise InputError("it is not an OvA Desktop model")
            header = json.loads(archive.array(HEADER).item())
            if header["version"] > VERSION:
                raise InputError(
                    f"it was saved by a newer OvA Desktop (model format {header['version']}), so "
                    "update the app to open it"
                )
            return _model(header, {name: archive.array(name) for name in archive.names})


@cache
def default_model() -> Model:
    """It also judges what is a digit, so that this never depends on the user's training."""
    return read_model(bundled.DEFAULT_MODEL)


def fingerprints_of(stored: list[dict[str, Any]]) -> tuple[Fingerprint, ...]:
    return tuple(
        Fingerprint(str(s["name"]), Source(s["source"]), int(s["size"]), int(s["checksum"]))
        for s in stored
    )


def _model(header: dict[str, Any], arrays: dict[str, Array]) -> Model:
    if header["version"] > 1:
        theta = arrays["theta"].astype(float)
        _require(
            theta.shape == (len(DIGITS), FEATURES["pixels"].count + 1) and np.isfinite(theta).all()
        )
        name, layout = str(header["name"]), str(header["layout"])
        return Model(np.array(DIGITS), theta, "pixels", None, name, layout)
    settings = Settings(**header["settings"])
    fingerprints = fingerprints_of(header["trained_on"])
    classes, theta = arrays["classes"].astype(np.int64), arrays["theta"].astype(float)
    lengths, costs = arrays["iterations"] + 1, arrays["cost_history"].astype(float)
    outcomes = tuple(Outcome(outcome) for outcome in header["outcomes"])
    _require(
        len(classes) >= 2
        and classes.tolist() == sorted(set(classes.tolist()) & set(DIGITS))
        and theta.shape == (len(classes), FEATURES[settings.features].count + 1)
        and np.isfinite(theta).all()
        and lengths.shape == (len(outcomes),) == classes.shape
        and lengths.min() > 0
        and costs.shape == (lengths.sum(),)
    )
    history = tuple(np.split(costs, lengths.cumsum()[:-1]))
    evaluation = None
    if any(name.startswith("held_out") for name in arrays):
        labels, folds = (
            arrays[f"held_out_{name}"].astype(np.int64) for name in ("labels", "folds")
        )
        scores = arrays["held_out_scores"].astype(np.float32)
        real = sum(
            fingerprint.size
            for fingerprint in fingerprints
            if fingerprint.source is not Source.GENERATED
        )
        size = float(arrays.get("held_out_size", real))
        _require(
            size >= 1
            and labels.shape == folds.shape == (real,)
            and scores.shape == (real, len(classes))
            and np.isin(labels, classes).all()
        )
        evaluation = Evaluation(classes, labels, scores, folds, effective_size=size)
    seen = arrays.get("seen")
    _require(seen is None or (seen.shape[1:] == (LENGTH,) and np.isfinite(seen).all()))
    fit = Fit(classes, theta, history, outcomes, float(header["seconds"]))
    accuracy = float(header["training_accuracy"])
    return Model.of(Record(fit, settings, fingerprints, accuracy, seen, evaluation))


def _require(sound: object) -> None:
    if not sound:
        raise InputError("the model is damaged: its arrays do not fit together")
