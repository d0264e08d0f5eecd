"""Upload a file in a notebook, and choose its target and features from menus."""

from ._picker import choose_data

__all__ = ["choose_data"]
