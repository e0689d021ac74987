import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest


@pytest.fixture(scope="session")
def driver():
    return SimpleNamespace(**runpy.run_path(str(Path(__file__).with_name("lab_driver.py"))))


@pytest.fixture(scope="module")  # playwright runs one at a time
def lab(driver):
    with driver.running_lab() as lab:
        yield lab
