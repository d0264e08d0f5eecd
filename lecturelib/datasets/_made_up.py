"""Made-up data that more than one lesson uses."""

import numpy as np

from lessonkit.tables.dataset import Dataset

from .. import arrays


def rare_disease(share: float, rows: int = 400, seed: int = 0) -> Dataset:
    """Two blood markers for `rows` people, of whom `share` are ill (at least one of each class).

    Each class has its own seeded stream of random numbers. So a new share only adds or removes the
    last few people of each class, and leaves everyone else where they were.
    """
    share = arrays.amount(share, "share (0.05 for 5%)", most=1)
    rows = arrays.count(rows, "rows", 2)
    ill = min(max(round(share * rows), 1), rows - 1)
    markers = np.vstack(
        [
            np.random.default_rng([seed, 0]).normal(4.0, size=(rows - ill, 2)),
            np.random.default_rng([seed, 1]).normal(5.3, size=(ill, 2)),
        ]
    )
    y = np.repeat([0, 1], [rows - ill, ill])
    return Dataset(markers, y, ["marker A (mg/L)", "marker B (mg/L)"], ["healthy", "ill"], "health")
