"""The build report, in a real browser."""

from pathlib import Path

import pytest

from questioner.course.reports.build_page import save_build_page
from tests.python_support import control
from tests.support import PHONE, SAMPLES, assert_accessible, assert_fits, run

BROKEN_NUMBERS = """[...document.querySelectorAll("td, td *")].flatMap((cell) => [...cell.childNodes])
    .filter((node) => node.nodeType === Node.TEXT_NODE)
    .flatMap((node) => [...node.data.matchAll(/\\d+/g)].filter(({ 0: digits, index }) => {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + digits.length);
        return range.getClientRects().length > 1;
    }))"""


def test_the_page_shows_mutants_and_keeps_code_as_text(attempt_build, page, tmp_path):
    build = attempt_build(
        'String f(int n) { n += Integer.bitCount(n) > 40 ? 1 : 0;\nreturn "<img src=x>" + n; }', name="<b>Tags</b>"
    )
    page.set_viewport_size(PHONE)
    page.goto(save_build_page(build, tmp_path).as_uri())
    assert page.inner_text("h1") == "<b>Tags</b>"
    assert page.locator("img").count() == 0
    assert "delete it" in page.inner_text(".unkilled details[open]")
    assert "killed by" not in page.text_content(".unkilled") and not page.locator(".mutants .survived").count()
    assert '"<img src=x>"' in page.inner_text(".reached >> nth=-1")
    assert page.locator("svg polyline").is_visible()
    assert "<img src=x>-1" in page.inner_text("#tests")
    assert page.evaluate(BROKEN_NUMBERS) == []
    assert_fits(page)
    assert_accessible(page)


def test_the_command_names_the_page_which_says_what_is_left_out(page, tmp_path):
    done = run("build", SAMPLES / "largest", "--report", "--out", tmp_path)
    page.goto(Path(done.stdout.split()[-1]).as_uri())
    assert "values is not empty" in page.inner_text("#tested")
    assert "values is empty\tNo" in page.inner_text("#rulings")


@pytest.mark.slow
def test_the_page_is_true_of_null_supplied_inputs_and_doubts(attempt_build, page, tmp_path):
    build = attempt_build("""String f(String s, int n) { return s.repeat(Math.max(n, 0) % 5); }
        @FixedParameters private static final List<Two<String, Integer>> FIXED = List.of(new Two<>("ab", 2));
        String g(int n) { String row = ""; for (int i = 0; i < n; i++) { row += "*"; } return row; }""")
    page.set_viewport_size(PHONE)
    page.goto(save_build_page(build, tmp_path).as_uri())
    assert "may be null" not in page.inner_text("#tested")
    assert 'f("ab", 2)' in page.inner_text("#supplied")
    assert "In f, s is null\tNo\t" in page.inner_text("#rulings")
    assert "g(-1)" in page.inner_text(".doubt >> text=g-negative >> ..")
    assert_fits(page)
    assert_accessible(page)


def test_the_page_is_true_of_a_long_list_of_supplied_inputs_that_crash(attempt_build, page, tmp_path):
    pairs = ", ".join(f"new Two<>(1, {each})" for each in range(15))
    build = attempt_build(f"""int f(int n, int d) {{ return n / d; }}
        @FixedParameters private static final List<Two<Integer, Integer>> FIXED = List.of({pairs});""")
    page.goto(save_build_page(build, tmp_path).as_uri())
    assert page.inner_text("#supplied").endswith("and 3 more")
    assert "ArithmeticException\tOnly if you supplied it" in page.inner_text("#rulings")


@pytest.mark.slow
def test_a_diff_of_python_keeps_its_blocks_and_a_syntax_error_replaces_the_page(builder, page, tmp_path):
    source = control("Add one.", "@C\ndef f(n: int) -> int:\n    if n != n:\n        n -= 1\n    return n + 1")
    (file := tmp_path / "q.py").write_text(source)
    (build,) = builder.build_all(builder.find([file]))
    report = save_build_page(build, tmp_path / "out")
    page.goto(report.as_uri())
    assert "- if n != n:\n-     n -= 1\n+ pass" in page.locator(".code").all_text_contents()

    file.write_text(source.replace("-> int:", "-> int"))
    run("build", "q.py", "--out", "out", cwd=tmp_path)
    page.reload()
    assert "Did not build." in page.inner_text("main") and page.inner_text("h1") == "q.py"
    assert list((tmp_path / "out").iterdir()) == [report]
