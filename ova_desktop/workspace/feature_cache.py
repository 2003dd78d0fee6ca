"""Each data set's features, and what follows from them, computed once while it is open."""

from weakref import WeakKeyDictionary

from ..core.arrays import Matrix
from ..core.dataset import Dataset
from ..core.features import feature_table
from ..core.portraits import Portraitist
from ..core.watch import Watch


class FeatureCache:
    """Jobs may share it: data sets never change, so at worst two compute the same table."""

    def __init__(self) -> None:
        self._tables: WeakKeyDictionary[Dataset, dict[str, Matrix]] = WeakKeyDictionary()
        self.portraitists = WeakKeyDictionary[Dataset, dict[str, Portraitist]]()

    def table(self, data: Dataset, features: str, watch: Watch) -> Matrix:
        tables = self._tables.setdefault(data, {})
        if features not in tables:
            tables[features] = feature_table(data, features, watch)
        return tables[features]

    def prepare_portraitist(self, data: Dataset, features: str, watch: Watch) -> None:
        known = self.portraitists.setdefault(data, {})
        if features not in known:
            X = self.table(data, features, watch)
            known[features] = Portraitist.of(data.images, data.known_labels, X, features)
