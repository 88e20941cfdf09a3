"""The build report, in a real browser."""

from pathlib import Path

from questioner.course.reports.build_page import save_build_page
from tests.support import PHONE, SAMPLES, assert_accessible, assert_fits, run


def test_the_page_shows_mutants_and_keeps_code_as_text(attempt_build, page, tmp_path):
    build = attempt_build(
        'String f(int n) { n += Integer.bitCount(n) > 40 ? 1 : 0;\nreturn "<img src=x>" + n; }', name="<b>Tags</b>"
    )
    page.set_viewport_size(PHONE)
    page.goto(save_build_page(build.report, build.stored, tmp_path).as_uri())
    assert page.inner_text("h1") == "<b>Tags</b>"
    assert page.locator("img").count() == 0
    assert "delete it" in page.inner_text("details[open]")
    assert '"<img src=x>"' in page.inner_text(".reached >> nth=-1")
    assert page.locator("svg polyline").is_visible()
    assert "<img src=x>-1" in page.inner_text("#tests") and "that no test tells from" in page.inner_text("#untested")
    assert_fits(page)
    assert_accessible(page)


def test_the_command_names_the_page_which_says_what_is_left_out(page, tmp_path):
    done = run("build", SAMPLES / "largest", "--report", "--out", tmp_path)
    page.goto(Path(done.stdout.split()[-1]).as_uri())
    assert "values" in page.inner_text("#untested ul")
