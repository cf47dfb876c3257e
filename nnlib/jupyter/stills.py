"""Save each lab as its still picture, so that a reopened notebook shows no "model not found".

A lab displays a widget and a still of it in one output. The widget dies with its kernel, so this Jupyter
Server extension drops the reference to it from the saved file. etc/nnlib.json switches the extension on.
"""

from typing import Any

WIDGET = "application/vnd.jupyter.widget-view+json"
STILL = {"nnlib": {"still": True}}  # the output metadata that marks a lab


def keep_stills(notebook: dict[str, Any]) -> None:
    """Drop the widget reference from each output marked as a lab's, and from no other."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if output.get("metadata", {}).get("nnlib") == STILL["nnlib"]:
                output.get("data", {}).pop(WIDGET, None)


def _before_save(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        keep_stills(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_save)
