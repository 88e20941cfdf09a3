"""The class report, in a browser."""

import zipfile

from questioner import regrade
from tests.questioner.course.regrading.support import DECISIONS, write
from tests.support import PHONE, assert_accessible, assert_fits

LONG = "Wolfeschlegelsteinhausenbergerdorff" * 2
LAB = 'title = "Lab"\nquestions = [{question = "a.json", points = 6}, {question = "b.json", points = 4}]'


def larger(body):
    return f"int larger(int a, int b) {{\n  {body}\n}}\n" + "// more\n" * 60


def test_changes_overrides_and_mistakes_on_a_phone(sample, tmp_path, page):
    sample("larger_of_two").save(tmp_path / "a.json")
    sample("largest").save(tmp_path / "b.json")
    answers = {
        "Ann Lee": larger("return Math.max(a, b);"),
        LONG: larger("return Math.max(a, b);"),
        "call": larger("return Math.min(a, b);"),
        "sign": larger("return a < b ? a : b;"),
        "typo": larger("return c;"),
        "unimported": larger("return max(a, b);"),
        "binary": b"\xca\xfe\xba\xbe\0\0",
        "settled": b"\xca\xfe\xba\xbe\0\0",
    }
    source = write(tmp_path / "class", {f"{name}/A.java": code for name, code in answers.items()})
    lab, out = write(tmp_path, {"assignment.toml": LAB}), tmp_path / "out"
    regrade(lab, source, out, workers=1, hint=True)
    overrides = "".join(f"{name},larger-of-two,override,3,\n" for name in ("call", "sign", "typo", "unimported"))
    write(out, {"decisions.csv": f"{DECISIONS}Ann Lee,,late-penalty,50%,\nsettled,,override,7,\n{overrides}"})
    done = regrade(lab, source, out, workers=1, hint=True)
    assert (done.ungraded, done.unanswered) == (["binary"], 8)
    assert "not graded" not in zipfile.ZipFile(out / "feedback.zip").read("settled.txt").decode()
    page.set_viewport_size(PHONE)
    page.goto((out / "report.html").as_uri())

    assert "6 grades changed" in page.inner_text("main > p >> nth=0")
    changes = [row.split("\t") for row in page.locator("#changes tbody tr").all_inner_texts()]
    assert (changes[0], changes[-1]) == (["Ann Lee", "6", "3"], ["settled", "none", "7"])
    assert page.locator("#ungraded button").all_inner_texts() == ["binary"]
    answered, omitted = (page.locator(f"[data-question={slug}]") for slug in ("larger-of-two", "largest"))
    assert (page.inner_text("#totals .mean b"), answered.locator(".mean b").inner_text()) == ("40%", "67%")
    assert page.get_attribute("#totals .chart", "aria-label").endswith("0, 0, 0, 5, 0, 0, 1, 1, 0, 0, 0")
    assert omitted.locator(".figures li").all_inner_texts() == ["0%\nmean score", "8\nnot handed in"]

    cards = page.locator(".mistake").all()
    assert [each.locator("button").all_inner_texts() for each in cards] == [["call", "sign"], ["typo"], ["unimported"]]
    assert cards[0].locator(".hint mark").all_inner_texts() == ["return Math.min(a, b);", "return a < b ? a : b;"]

    assert_fits(page)
    assert page.locator("#students th >> nth=2").evaluate("cell => cell.getBoundingClientRect().right <= innerWidth")
    assert page.locator(".chart div >> nth=0").evaluate("bar => parseFloat(getComputedStyle(bar).fontSize)") >= 12
    assert_accessible(page)
    page.fill("#search", "lee, ann")
    page.click("#students tbody tr:visible button")
    assert page.inner_text("#details b") == "Total: 3 out of 10"
    assert page.inner_text("#details h3") == "larger-of-two: correct, 6 out of 6"
    assert page.locator("#work").evaluate("dialog => (dialog.scrollTop = 9999, dialog.scrollTop)") > 0
    assert page.locator("#work form button").bounding_box()["y"] > 0
