import pytest

from lecturelib.datasets import load_file


@pytest.fixture
def load(tmp_path):
    """Save some text or bytes, and load them."""

    def save_and_load(content, target="résultat", *features, **options):
        path = tmp_path / "mine.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_file(path, target, *features, **options)

    return save_and_load
