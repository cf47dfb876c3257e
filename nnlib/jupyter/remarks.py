"""A way for any code to leave a line under the lab that is running it, without knowing about labs."""

from contextvars import ContextVar

heard: ContextVar[list[str] | None] = ContextVar("heard", default=None)


def remark(text: str) -> None:
    """Show `text`, once, under the lab being drawn. Outside a lab, do nothing."""
    lines = heard.get()
    if lines is not None and text not in lines:
        lines.append(text)
