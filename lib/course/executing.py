"""Run a notebook so that the same source always gives the same bytes."""

import os
import tempfile
import uuid
from pathlib import Path

from nbclient import NotebookClient
from nbformat import NotebookNode, from_dict
from traitlets.config import Config

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
LANGUAGE = {"file_extension": ".py", "name": "python", "pygments_lexer": "ipython3"}


def own_sockets() -> Config:
    """Socket files for one kernel. Kernels that start together can pick the same TCP port."""
    if os.name != "posix":
        return Config()
    prefix = Path(tempfile.gettempdir(), f"kernel-{uuid.uuid4().hex[:12]}")
    return Config(KernelManager={"transport": "ipc", "ip": str(prefix)})


def execute(notebook: NotebookNode, folder: Path) -> None:
    """Replace the notebook's outputs with those of a fresh kernel started in `folder`."""
    NotebookClient(
        notebook,
        kernel_name="python3",
        resources={"metadata": {"path": str(folder)}},
        config=own_sockets(),
        timeout=120,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    ).execute()
    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(from_dict({"kernelspec": KERNEL, "language_info": LANGUAGE}))
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
        for output in cell.get("outputs", []):
            # A widget dies with its kernel. Without its id, readers see the starting picture.
            output.get("data", {}).pop(WIDGET_VIEW, None)
