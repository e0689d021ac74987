import pytest

from lib.data import read_counts


@pytest.fixture
def read(tmp_path):
    """Save some text as a file and give (y, n, missing), or a dict of these by group."""

    def read(content, **options):
        path = tmp_path / "data.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        result = read_counts(path, **options)
        if "by" in options:
            return {name: (c.y, c.n, c.missing) for name, c in result.items()}
        return result.y, result.n, result.missing

    return read
