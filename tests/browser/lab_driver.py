"""Drive a real JupyterLab in Chromium, for the browser tests and the explorers' benchmark."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

PATIENCE = 120_000  # milliseconds
HANDLE = ".noUi-handle"

# Without these, JupyterLab asks the internet for news and updates.
OFFLINE = [
    "--LabApp.news_url=",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},  # keep every cell in the page
}

KERNEL_IS_IDLE = """() => {
    const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
    return kernel?.status === "idle" && kernel.connectionStatus === "connected";
}"""

# Resolves with the milliseconds from the next key press until a new picture has been decoded.
START_STOPWATCH = """output => {
    window.stopwatch = new Promise((resolve, reject) => {
        let pressed;
        const old = output.querySelector("img").src;
        document.addEventListener("keydown", () => pressed = performance.now(),
                                  {once: true, capture: true});
        const watcher = new MutationObserver(() => {
            const picture = output.querySelector("img");
            if (!picture || picture.src === old) return;
            watcher.disconnect();
            picture.decode().then(() => resolve(performance.now() - pressed), reject);
        });
        watcher.observe(output, {subtree: true, childList: true, attributeFilter: ["src"]});
        setTimeout(() => reject(new Error("The picture did not change.")), 30000);
    });
}"""


class Lab:
    """A running JupyterLab, serving a temporary folder."""

    def __init__(self, folder, server, browser):
        self.folder, self._server, self._browser = folder, server, browser

    def open(self, name):
        """A page with the notebook `name` open and its kernel ready."""
        page = self._browser.new_page(viewport={"width": 1280, "height": 900})
        page.set_default_timeout(PATIENCE)
        url, token = self._server["url"], self._server["token"]
        page.goto(f"{url}lab/workspaces/{Path(name).stem}/tree/{name}?token={token}")
        page.wait_for_function(KERNEL_IS_IDLE)
        return page

    def run_cells(self, name, sources):
        """Run a new notebook whose cells each show sliders. Gives the page and the outputs."""
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        page = self.open(name)
        run_all(page)
        outputs = [page.locator(".jp-Cell-outputArea").nth(i) for i in range(len(sources))]
        for output in outputs:
            output.locator(HANDLE).first.wait_for()
            output.locator("img").wait_for()
        return page, outputs


def run_all(page):
    page.evaluate("() => jupyterapp.commands.execute('notebook:run-all-cells').then(() => null)")


def press(output, key, slider=0):
    """Press a key on a slider, wait for the new picture, and give the milliseconds that it took."""
    output.locator(HANDLE).nth(slider).focus()
    output.evaluate(START_STOPWATCH)
    output.page.keyboard.press(key)
    return output.page.evaluate("() => window.stopwatch")


@contextmanager
def running_lab(*options):
    """JupyterLab on a free loopback port, with none of the user's own settings."""
    with tempfile.TemporaryDirectory() as temporary, sync_playwright() as playwright:
        home, folder = Path(temporary), Path(temporary, "notebooks")
        folder.mkdir()
        for plugin, values in SETTINGS.items():
            file = home / f"lab/user-settings/@jupyterlab/{plugin}.jupyterlab-settings"
            file.parent.mkdir(parents=True)
            file.write_text(json.dumps(values))
        command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", *OFFLINE]
        command += ["--ip=127.0.0.1", "--port=0", "--expose-app-in-browser", *options, str(folder)]
        places = dict.fromkeys(["JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR"], temporary)
        with open(home / "log", "w") as log:
            process = subprocess.Popen(command, env=os.environ | places, stdout=log, stderr=log)
        try:
            server = _wait_for_server(home, process)
            with playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=["--disable-gpu"]
            ) as browser:
                yield Lab(folder, server, browser)
        finally:
            process.terminate()
            process.wait(60)


def _wait_for_server(home, process):
    deadline = time.monotonic() + PATIENCE / 1000
    while "is running at" not in (log := (home / "log").read_text()):
        if process.poll() is not None or time.monotonic() > deadline:
            raise RuntimeError(f"JupyterLab did not start:\n{log}")
        time.sleep(0.1)
    return json.loads(next(home.glob("jpserver-*.json")).read_text())
