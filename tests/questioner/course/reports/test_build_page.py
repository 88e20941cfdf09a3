"""The build report, in a real browser."""

from pathlib import Path

from questioner.course.reports.build_page import save_build_page
from tests.python_support import control
from tests.support import PHONE, SAMPLES, assert_accessible, assert_fits, run


def test_the_page_shows_mutants_and_keeps_code_as_text(attempt_build, page, tmp_path):
    build = attempt_build(
        'String f(int n) { n += Integer.bitCount(n) > 40 ? 1 : 0;\nreturn "<img src=x>" + n; }', name="<b>Tags</b>"
    )
    page.set_viewport_size(PHONE)
    page.goto(save_build_page(build, tmp_path).as_uri())
    assert page.inner_text("h1") == "<b>Tags</b>"
    assert page.locator("img").count() == 0
    assert "delete it" in page.inner_text("details[open]")
    assert '"<img src=x>"' in page.inner_text(".reached >> nth=-1")
    assert page.locator("svg polyline").is_visible()
    assert "<img src=x>-1" in page.inner_text("#tests") and "No test tells" in page.inner_text("#unkilled")
    assert_fits(page)
    assert_accessible(page)


def test_the_command_names_the_page_which_says_what_is_left_out(page, tmp_path):
    done = run("build", SAMPLES / "largest", "--report", "--out", tmp_path)
    page.goto(Path(done.stdout.split()[-1]).as_uri())
    assert "values is not empty" in page.inner_text("#tested")
    assert "values is empty\tNo" in page.inner_text("#rulings")


def test_the_page_is_true_of_null_supplied_inputs_and_doubts(attempt_build, page, tmp_path):
    build = attempt_build("""String f(String s, int n) { return s.repeat(Math.max(n, 0) % 5); }
        @FixedParameters private static final List<Two<String, Integer>> FIXED = List.of(new Two<>("ab", 2));
        String g(int n) { String row = ""; for (int i = 0; i < n; i++) { row += "*"; } return row; }""")
    page.set_viewport_size(PHONE)
    page.goto(save_build_page(build, tmp_path).as_uri())
    assert "may be null" not in page.inner_text("#tested")
    assert 'f("ab", 2)' in page.inner_text("#supplied")
    assert "g(-1)" in page.inner_text(".doubt >> text=g-negative >> ..")
    assert_fits(page)
    assert_accessible(page)


def test_a_syntax_error_replaces_the_old_page(tmp_path):
    file = tmp_path / "q.py"
    for code in ("@C\ndef f(n: int) -> int: return n + 1", "@C\ndef f(n: int) -> int return n + 1"):
        file.write_text(control("Add one.", code))
        run("build", file, "--report", "--out", tmp_path / "out")
    (report,) = (tmp_path / "out").glob("*.html")
    assert "Did not build." in report.read_text()
