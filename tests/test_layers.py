"""Imports inside lib run one way, and `import lib` stays light."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import lib

LIB = Path(lib.__file__).parent
BASE = {"checks", "display"}
NUMERIC = {"numerics", "distributions", "comparison", "evidence", "planning"}
MAY_IMPORT = {
    **dict.fromkeys(BASE | {"symbolic", "data"}, BASE),
    **dict.fromkeys(NUMERIC | {"plots"}, BASE | NUMERIC),
    "numerics": BASE,
    "__init__": BASE | NUMERIC | {"data"},
    "explore": BASE | NUMERIC | {"plots"},
    "exercises": BASE | NUMERIC | {"symbolic"},
    "course": BASE | {"exercises"},
}


def parts_imported_by(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, "write imports in full"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        yield from (name.split(".")[1] for name in names if name.startswith("lib."))


@pytest.mark.parametrize("path", sorted(LIB.rglob("*.py")), ids=lambda p: str(p.relative_to(LIB)))
def test_imports_run_one_way(path):
    part = path.relative_to(LIB).parts[0].removesuffix(".py")
    assert set(parts_imported_by(path)) <= MAY_IMPORT[part] | {part}


def test_import_lib_loads_no_heavy_package():
    code = "import sys, lib; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "lib" in loaded
    assert not {"sympy", "matplotlib", "pandas", "ipywidgets", "scipy.stats"} & set(loaded)
