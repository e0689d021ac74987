"""From key press to new picture in JupyterLab: each explorer against the usual `interact` recipe.

Run with `python tests/benchmarks/bench_explorers.py [EXPLORER ...]`. Needs Chromium.
"""

import runpy
import statistics
import sys
import time
from pathlib import Path

from lib import explore

driver = runpy.run_path(str(Path(__file__).parents[1] / "browser" / "lab_driver.py"))

# The picture of `explore.updating()`, as most notebooks make it: a new figure at every move.
USUAL = """
import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import interact
from scipy.stats import beta

def redraw(a=4.0, b=6.0, y=15):
    grid = np.linspace(0, 1, 400)
    curves = {
        "prior": beta(a, b),
        "scaled likelihood": beta(1 + y, 1 + 20 - y),
        "posterior": beta(a + y, b + 20 - y),
    }
    plt.figure(figsize=(7, 4))
    for label, curve in curves.items():
        plt.plot(grid, heights := curve.pdf(grid), label=label)
    low, high = curve.interval(0.95)
    plt.fill_between(grid, heights, where=(low < grid) & (grid < high), alpha=0.3)
    plt.gca().set(title=f"95% interval: {low:.3f} to {high:.3f}", xlabel="π", ylabel="density")
    plt.legend()
    plt.show()

sliders = interact(redraw, a=(1, 30, 0.5), b=(1, 30, 0.5), y=(0, 20))
"""
KEYS = (["ArrowRight"] * 5 + ["ArrowLeft"] * 5) * 4


def median_latencies(lab, name):
    """The two take turns, so that a busy machine slows both."""
    sources = [USUAL, f"from lib import explore\nexplore.{name}()"]
    page, outputs = lab.run_cells(f"{name}.ipynb", sources)
    times = [[], []]
    for key in KEYS:
        for output, taken in zip(outputs, times, strict=True):
            output.scroll_into_view_if_needed()
            time.sleep(0.2)
            taken.append(driver["press"](output, key))
    page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    page.close()
    return map(statistics.median, times)


def main(names=explore.__all__):
    print("| Explorer | Ours | `interact` | Ratio | Target |\n|---|---|---|---|---|")
    with driver["running_lab"]() as lab:
        for name in names:
            usual, ours = median_latencies(lab, name)
            row = f"| `{name}` | {ours:.0f} ms | {usual:.0f} ms | {usual / ours:.1f}× | 3× |"
            print(row, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or explore.__all__)
