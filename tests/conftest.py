"""A lab shows an error under its figure, where no test would see it. In tests it raises the error instead."""

import pytest

from nnlib.labs import feedback, lab


def throw(error):
    raise error


lab.explain = throw


@pytest.fixture
def errors_shown(monkeypatch):
    """For a test of what the learner reads when a lab fails."""
    monkeypatch.setattr(lab, "explain", feedback.explain)
