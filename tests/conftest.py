import os

import pytest

pytest.register_assert_rewrite("tests.lessons.lesson")

# Our matrices are small: extra BLAS threads only fight the other test workers.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# The tests start dozens of Pythons, each of which would otherwise compile all that it imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.fixture(scope="session", autouse=True)
def own_jupyter_data(tmp_path_factory):
    """`lecturelib site` keeps its records there."""
    os.environ["JUPYTER_DATA_DIR"] = str(tmp_path_factory.mktemp("jupyter"))


@pytest.fixture
def forget_exercises_made_in_cells(monkeypatch):
    """Otherwise one would hide a later test's exercise of the same name."""
    from lecturelib.exercises import TASKS

    monkeypatch.setattr(TASKS.catalogue, "_made_in_cells", {})
    return TASKS.catalogue._made_in_cells.clear


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses among them
def pytest_collection_modifyitems(items):
    """Every test that starts a browser is slow."""
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.slow)


collect_ignore_glob = ["released/*/saved", "other_course/geometry"]  # not lessons for nbval to run
