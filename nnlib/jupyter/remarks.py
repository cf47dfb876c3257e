"""A way for any code to leave a line under the lab that is running it, without knowing about labs."""

from contextvars import ContextVar


class Remark(str):
    topic: str


heard: ContextVar[list[Remark] | None] = ContextVar("heard", default=None)


def remark(text: str, topic: str | None = None) -> None:
    """Show `text` under the lab being drawn, in place of any older line on its topic.

    Without a topic, a line replaces only itself. Outside a lab, nothing happens.
    """
    if (lines := heard.get()) is not None:
        line = Remark(text)
        line.topic = topic or text
        lines[:] = {old.topic: old for old in [*lines, line]}.values()
