"""Programs that some tests need, and that a contributor may not have."""

import os

import pytest


def need(found, name):
    """Skip the test if the program was not found. In CI, fail."""
    if not found:
        reason = f"this test needs {name}"
        (pytest.fail if os.environ.get("LECTURELIB_NEED_BROWSER") else pytest.skip)(reason)
