"""A lab holds what it was made with, whatever later cells do to the names."""

import pytest

from nnlib.labs import Play, live

LATER = "hidden = 'new'\ndef idea(): return 'new'"


def notebook(*cells):
    names = {"live": live, "Play": Play, "__name__": "__main__"}
    for cell in ("import functools\nhidden = 'old'\ndef idea(): return hidden", *cells):
        exec(cell, names)
    return names


@pytest.mark.parametrize(
    "lab",
    [
        "lab = live()(lambda ax: print(hidden))",
        "lab = live()(lambda ax: print(idea()))",
        "lab = live()(lambda ax: print(*[hidden for _ in 'x']))",
        "lab = live()(lambda ax, f=idea: print(f()))",
        "ways = {'a': idea}\nlab = live()(lambda ax: print(ways['a']()))",
        "lab = live(f={'a': lambda: 0, 'b': idea})(lambda ax, f=idea: print(f()))",
        "kept = functools.cache(lambda n: hidden)\nlab = live(n=(0, 9))(lambda ax, n: print(kept(n)))",
        "part = functools.partial(idea)\nlab = live()(lambda ax: print(part()))",
        "def make(f): return lambda ax: print(f())\nlab = live()(make(idea))",
        "lab = live(run=Play(lambda: [hidden]))(lambda ax, run: print(*run))",
        "lab = live(n=(0, 9))(lambda ax, n=5: print(hidden if n == 1 else 'old'))",
    ],
)
def test_a_later_cell_cannot_change_a_lab_by_reusing_a_name(lab):
    lab = notebook(lab, LATER)["lab"]
    frame = lab.frame([("reset", 0)], in_browser={"n": 1})
    assert (frame.error, frame.printed) == ("", "old\n")


def test_a_change_in_place_is_seen_and_so_is_a_name_that_was_missing(errors_shown):
    names = notebook("items = [1]\nlab = live()(lambda ax: print(items, late))")
    assert names["lab"].frame().error.startswith("NameError")
    exec("items.append(2); late = 3", names)
    assert names["lab"].frame().printed == "[1, 2] 3\n"


def test_the_notebook_sees_what_a_lab_assigns_and_which_function_it_copied():
    names = notebook("@live()\ndef lab(ax):\n    global seen\n    seen = idea")
    names["lab"].frame()
    assert names["seen"].__wrapped__ is names["idea"]
