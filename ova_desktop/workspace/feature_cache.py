"""Each data set's features, computed once for as long as the data set is open."""

from weakref import WeakKeyDictionary

from ..core.arrays import Matrix
from ..core.dataset import Dataset
from ..core.problem import feature_table
from ..core.watch import Watch


class FeatureCache:
    """Jobs may share it: data sets never change, so at worst two compute the same table."""

    def __init__(self) -> None:
        self._tables: WeakKeyDictionary[Dataset, dict[str, Matrix]] = WeakKeyDictionary()

    def table(self, data: Dataset, features: str, watch: Watch) -> Matrix:
        tables = self._tables.setdefault(data, {})
        if features not in tables:
            tables[features] = feature_table(data, features, watch)
        return tables[features]
