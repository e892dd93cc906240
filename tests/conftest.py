from pathlib import Path

import pytest
from hypothesis import settings

from tests.grammar import write_data_folder

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def shared():
    """The folder of real data beside the checkout. Tests that use it skip without it."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("no real data beside the checkout")
    return folder


@pytest.fixture(scope="session")
def toy_data(tmp_path_factory):
    """A small model-written data folder for ce-news and ec-news. Copy it before changing it."""
    return write_data_folder(tmp_path_factory.mktemp("toy-data"))
