import sys
import threading

from nnlib.jupyter.printing import MOST, listening


def test_threads_that_leave_in_the_order_they_came_lose_nothing(capsys):
    stdout, (entered, may_leave), heard = sys.stdout, (threading.Event(), threading.Event()), []

    def lab():
        with listening() as kept:
            entered.set()
            may_leave.wait()
            print("the lab's")
        heard.append(kept.getvalue())

    thread = threading.Thread(target=lab)
    thread.start()
    entered.wait()
    with listening() as kept:
        may_leave.set()
        thread.join()
        print("x" * 2 * MOST)
    print("the cell's")
    assert (heard, kept.getvalue(), capsys.readouterr().out) == (["the lab's\n"], "x" * MOST, "the cell's\n")
    assert sys.stdout is stdout
