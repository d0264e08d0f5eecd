"""What every loader returns."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Integers = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Dataset:
    """`features` is (N, d), with no column of ones, and `y` is (N,).

    Classes are numbered 0 … K − 1 in the order of `class_names`, which is empty for a
    regression. `notes` says, a sentence each, what was left out or recoded on the way.
    `source` names the file, and `rows_left_out` counts its incomplete rows.
    """

    features: Array
    y: Array | Integers
    feature_names: list[str]
    class_names: list[str]
    target_name: str = "y"
    notes: list[str] = field(default_factory=list)
    source: str = ""
    rows_left_out: int = 0

    def __repr__(self) -> str:
        rows, columns = self.features.shape
        kind = f"{len(self.class_names)} classes" if self.class_names else "a number"
        return f"Dataset({rows} rows, {columns} features, target {self.target_name!r}: {kind})"
