"""How large and how small a table may be."""

MOST_BYTES = 50_000_000
MOST_COLUMNS = 1_000
MOST_CELLS = 5_000_000

MOST_FEATURES = 500  # counting each indicator as one
MOST_CLASSES = 50
MOST_NUMBERS = 10_000_000  # rows × (features + classes)

# These allow a quarter of the rows for testing and five folds, with every class in every fit.
FEWEST_ROWS = 8
FEWEST_IN_CLASS = 3

OVER_THE_LIMIT = f"over the limit of {MOST_COLUMNS:,} columns or {MOST_CELLS:,} cells"


def check_size(size: int, *, unpacked: bool = False) -> None:
    """Refuse a file of this many bytes if it is too large."""
    if size > MOST_BYTES:
        subject = "Unpacked, the file" if unpacked else "The file"
        raise ValueError(
            f"{subject} is {size / 1e6:,.1f} MB, and the limit is {MOST_BYTES / 1e6:g} MB. "
            "Save it as CSV, with fewer rows or columns if need be."
        )
