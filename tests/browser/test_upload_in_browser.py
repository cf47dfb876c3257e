"""A learner uploads a file, picks its label and trains, in real JupyterLab."""

import re

from playwright.sync_api import expect

from tools.browser import run_all

BOLD, COST, MELON = "<b>x</b>", "cost $ (in $)", "好瓜"
ROWS = [f"{i % 11}.5,{'是' if i % 11 > 4 else '否'},{i % 7}.25,{'ab'[i % 2]}" for i in range(120)]
TABLE = "\n".join([f"{BOLD},{MELON},{COST},batch", *ROWS]).encode()
PATIENCE = {"timeout": 30_000}


def test_upload_pick_the_label_and_train(notebook, server):
    page = notebook(["from nnlib.apps.table_app import TableApp\nTableApp()"])
    run_all(page)
    expect(page.get_by_text("Over 10 MB? Use JupyterLab's file browser.")).to_be_attached(timeout=30_000)
    app = page.locator(".nn-lab")
    message, picture = app.locator(".widget-html").last, app.locator("canvas")

    def upload(name, content):
        with page.expect_file_chooser() as chooser:
            app.locator(".widget-upload").click()
        chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": content})

    upload("blank.csv", b"\n")
    expect(message).to_contain_text("the file is empty", **PATIENCE)
    upload("melons.csv", TABLE)
    expect(message).to_contain_text("melons.csv: 120 rows", **PATIENCE)
    assert (server.root / "melons.csv").read_bytes() == TABLE

    label = app.get_by_label("label", exact=True)
    assert [name.replace("\xa0", " ") for name in label.locator("option").all_text_contents()] == [
        BOLD, MELON, COST, "batch",
    ]  # fmt: skip
    label.select_option(MELON)
    expect(message).to_contain_text(f"Label {MELON}: 否 (55), 是 (65)", **PATIENCE)
    expect(message).to_contain_text(f"Inputs: {BOLD}, {COST}, batch")
    expect(app.locator(".nn-notes")).to_contain_text("batch = ", **PATIENCE)
    expect(app.locator(".nn-position")).to_have_text("epoch 0")

    untrained = picture.evaluate("canvas => canvas.toDataURL()")
    app.locator(".nn-play").click()
    expect(app.locator(".nn-position")).to_have_text(re.compile(r"epoch \d\d"), **PATIENCE)
    assert picture.evaluate("canvas => canvas.toDataURL()") != untrained
    expect(app.locator(".nn-error")).to_be_empty()
