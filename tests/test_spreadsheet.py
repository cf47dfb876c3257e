import csv
import io

from nnlib.jupyter.spreadsheet import csv_bytes


def test_formulas_stay_text_and_all_else_is_unchanged():
    formulas = ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t=1"]
    plain = ["-3.5", "-", "a=b", '好瓜, "x"\ny', "01"]
    data = csv_bytes([formulas, plain, [-1e-9, None]])
    assert data.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))
    assert rows == [[f"'{cell}" for cell in formulas], plain, ["-1e-09", ""]]
