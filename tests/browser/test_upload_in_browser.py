"""A learner's own table, in real JupyterLab."""

from acting import epoch, labs, predictions, train_on, upload
from playwright.sync_api import expect

from tools.browser import wait_for_kernel

BOLD, COST, MELON = "<b>x</b>", "cost $ (in $)", "好瓜"
ROWS = [f"{i % 11}.5,{'是' if i % 11 > 4 else '否'},{i % 7}.25,{'ab'[i % 2]}" for i in range(120)]
TABLE = "\n".join([f"{BOLD},{MELON},{COST},batch", *ROWS]).encode()
NEW = f"batch,{COST},{BOLD}\na,1.25,0.5\nb,2.25,10.5\n".encode()
APP = ["from nnlib.apps.table_app import TableApp\nTableApp()"]


def test_upload_train_reload_save_restart_load_and_predict_the_same(notebook, server):
    page = notebook(APP)
    (app,) = labs(page, 1)
    upload(app, "Upload a table", "blank.csv", b"\n")
    expect(app.get_by_role("alert").first).to_contain_text("empty")
    train_on(app, "melons.csv", TABLE, MELON)
    assert (server.root / "melons.csv").read_bytes() == TABLE
    options = app.get_by_label("label", exact=True).locator("option").all_text_contents()
    assert [name.replace("\xa0", " ") for name in options[1:]] == [BOLD, MELON, COST, "batch"]
    app.get_by_role("button", name="New rows", exact=True).click()
    upload(app, "Upload new rows", "new.csv", NEW)
    before, reached = predictions(app), epoch(app)
    assert before.index("\t否\t") < before.index("\t是\t")

    page.evaluate("jupyterapp.commands.execute('docmanager:save')")
    page.wait_for_function("() => !jupyterapp.shell.currentWidget.context.model.dirty")
    page.reload()
    wait_for_kernel(page)
    (app,) = labs(page, 1)
    expect(app.locator(".nn-position")).to_have_text(f"epoch {reached}")
    app.get_by_role("button", name="Save the model").click()
    expect(app).to_contain_text("as melons-model.json")

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    wait_for_kernel(page)
    (app,) = labs(page, 1)
    expect(app).to_contain_text("penguins.csv")
    app.get_by_role("button", name="New rows", exact=True).click()
    app.get_by_label("model", exact=True).select_option("melons-model.json")
    app.get_by_label("new rows", exact=True).select_option("new.csv")
    assert predictions(app) == before


def test_a_large_file_arrives_whole_and_one_past_the_limit_gets_a_message(notebook, server):
    (app,) = labs(notebook(APP), 1)
    upload(app, "Upload a table", "huge.csv", bytes(50_100_000))
    expect(app).to_contain_text("the limit is 50 MB")
    large = b"a,note,kind\n" + b"".join(b"%d.5,%s,%d\n" % (i, b"word " * 200, i % 2) for i in range(12_000))
    upload(app, "Upload a table", "large.csv", large)
    expect(app).to_contain_text("large.csv: 12,000 rows")
    assert (server.root / "large.csv").read_bytes() == large and len(large) > 12e6
