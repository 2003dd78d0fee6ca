"""Which samples the grid shows, and in what order."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from random import Random

import numpy as np

from ..core.arrays import Matrix
from ..core.dataset import Dataset, Source
from .predictions import Scoring

SOURCES = tuple(Source)


class Order(StrEnum):
    RANDOM = "Random order"
    INDEX = "By index"
    UNSURE = "Least confident first"
    SUSPECT = "Likely mislabelled first"


@dataclass(frozen=True)
class Query:
    sources: tuple[Source, ...] = (Source.DATA,)
    label: int | None = None
    predicted: int | None = None
    mistakes: bool = False
    order: Order = Order.RANDOM
    seed: int = 0

    def run(self, samples: Mapping[Source, Dataset], scoring: Scoring) -> Matrix:
        """One row for each match: its source's place in `SOURCES`, and its index there."""
        matches, keys = [], []
        for source in self.sources:
            data, predictions = samples[source], scoring.latest(samples[source])
            unknown = np.full(len(data), -1)
            labels = unknown if data.labels is None else data.labels
            predicted = predictions.digits if predictions else unknown
            keep = np.ones(len(data), bool)
            if self.label is not None:
                keep &= labels == self.label
            if self.predicted is not None:
                keep &= predicted == self.predicted
            if self.mistakes:
                keep &= (predicted != labels) & (predicted >= 0) & (labels >= 0)

            key = np.zeros(len(data))
            if self.order is Order.RANDOM:
                noise = Random(f"{self.seed} {source}").randbytes(4 * len(data))
                key = np.frombuffer(noise, np.uint32).astype(float)
            elif predictions and self.order is not Order.INDEX:
                key = (
                    predictions.confidence if self.order is Order.UNSURE else -predictions.suspicion
                )
            rows = np.flatnonzero(keep)
            matches.append(np.column_stack([np.full(len(rows), SOURCES.index(source)), rows]))
            keys.append(key[rows])
        return np.concatenate(matches)[np.concatenate(keys).argsort(kind="stable")]
