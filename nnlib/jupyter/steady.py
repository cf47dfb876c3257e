"""Keep JupyterLab's "busy" signs still while widgets talk to the kernel.

The kernel reports "busy" and "idle" around every widget message. For each report JupyterLab redraws its
toolbar and fetches a new tab icon, which costs more than drawing a lab's frame. This Jupyter Server extension
adds widget messages to those that the page ignores. The server still counts them as activity, so a hub does
not take a learner who only drags for an idle one. etc/nnlib.json switches the extension on.
"""

from typing import Any


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    page = server.web_app.settings.setdefault("page_config_data", {})
    page["untracked_message_types"] = [*page.get("untracked_message_types", []), "comm_msg"]
