"""The practice page, used as a student would use it, in real browsers."""

import shutil
import socket
import subprocess

import pytest
from playwright.sync_api import expect

from tests.questioner.course.service.support import RIGHT, TOKEN, serving, until
from tests.support import PHONE, assert_accessible, assert_fits

WRONG = "int larger(int a, int b) {\n  if (a < b)\n    return a;\n  return b;\n}"
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def built(sample, tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    for name in ("larger_of_two", "largest", "three_ints", "tree_height"):
        sample(name).save(folder / f"{name}.json")
    return folder


@pytest.fixture(scope="module")
def site(built):
    with serving(built, QUESTIONER_TOKEN=TOKEN) as (client, _):
        yield str(client.base_url)


def visit(page, address):
    page.add_init_script(
        f"localStorage.getItem('questioner/token') ?? localStorage.setItem('questioner/token', '{TOKEN}')"
    )
    page.goto(address)
    expect(page.locator("#answer")).to_be_visible()
    return page


@pytest.fixture
def opened(page, site):
    return visit(page, f"{site}#larger-of-two")


def code(page):
    return page.locator(".cm-content")


def write(page, text):
    code(page).click()
    page.keyboard.press("Control+A")
    page.keyboard.insert_text(text)


def submit(page, text, verdict):
    write(page, text)
    page.click("#submit")
    expect(page.locator("#result h2")).to_contain_text(verdict)


def held(page, pattern):
    """The requests that match wait in this list until they are let go."""
    routes = []
    page.route(pattern, lambda route: routes.append(route))
    return routes


def main_path(page, address):
    page.goto(address)
    page.fill("#token", TOKEN)
    page.click("#sign-in button")
    expect(code(page)).to_contain_text("Replace this")
    code(page).click()
    page.keyboard.press("Control+A")
    page.keyboard.type("int larger(int a, int b) { return Math.min(a, b); }")
    page.click("#submit")
    page.click("#hint")
    expect(page.locator("#advice")).to_contain_text("Line 1Check that what you call here")
    page.reload()
    expect(code(page)).to_have_text("int larger(int a, int b) { return Math.min(a, b); }")
    code(page).click()
    page.keyboard.press("Control+A")
    page.keyboard.type(RIGHT)
    page.keyboard.press("Control+Enter")
    expect(page.locator("#result h2")).to_have_text("Correct")
    page.click("#next")
    expect(page.locator("h1")).to_have_text("Largest")


@pytest.mark.slow
def test_in_firefox(site, tmp_path):
    """Playwright drives only its own build of Firefox."""
    if not (executable := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("needs Firefox on PATH")
    from marionette_driver import By, Wait
    from marionette_driver.keys import Keys
    from marionette_driver.marionette import Marionette

    browser = Marionette("127.0.0.1", free_port(), bin=executable, headless=True, gecko_log=str(tmp_path / "log"))

    def showing(selector, text=""):
        found = Wait(browser, 60).until(
            lambda _: [
                each
                for each in browser.find_elements(By.CSS_SELECTOR, selector)
                if each.is_displayed() and text in each.text
            ]
        )
        return found[0]

    def type_in(source):
        showing(".cm-content").click()
        showing(".cm-content").send_keys(Keys.CONTROL, "a")
        showing(".cm-content").send_keys(Keys.DELETE)
        showing(".cm-content").send_keys(source)
        showing("#submit").click()

    try:
        browser.start_session()
        browser.navigate(site)
        showing("#token").send_keys(TOKEN, Keys.ENTER)
        showing(".cm-content", "Replace this")
        type_in(RIGHT.replace("max", "min"))
        showing("#hint:enabled").click()
        showing("#advice", "Check that what you call here")
        browser.refresh()
        showing(".cm-content", "Math.min")
        type_in(RIGHT)
        showing("#result h2", "Correct")
        showing("#next").click()
        assert showing("h1", "Largest")
    finally:
        browser.cleanup()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@pytest.mark.slow
def test_behind_nginx_under_a_sub_path(page, site, tmp_path):
    if not (executable := shutil.which("nginx")):
        pytest.skip("needs nginx on PATH")
    port = free_port()
    folders = "".join(f"{kind}_temp_path {tmp_path};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (tmp_path / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid {tmp_path}/pid; events {{}}
        http {{ access_log off; {folders} server {{ listen 127.0.0.1:{port};
          location /practice/ {{ proxy_pass {site.rstrip("/")}/; proxy_set_header X-Forwarded-For $remote_addr; }} }} }}
    """)
    with subprocess.Popen([executable, "-e", "stderr", "-c", tmp_path / "nginx.conf"]) as nginx:
        try:
            until((tmp_path / "pid").exists)
            main_path(page, f"http://127.0.0.1:{port}/practice")
        finally:
            nginx.terminate()


def test_from_the_keyboard_and_with_text_that_stays_text(opened, site):
    page, requested = opened, []
    page.on("request", lambda request: requested.append(request.url))
    page.focus("#task")
    page.keyboard.press("Tab")
    page.keyboard.press("Control+A")
    page.keyboard.insert_text('int larger(int a, int b) {\n  throw new Error("<img src=\\"x\\">");\n}')
    page.keyboard.press("Control+Enter")
    expect(page.locator("#result")).to_contain_text('Error: <img src="x">')
    expect(page.locator(".cm-lintRange-error").first).to_contain_text("throw")
    assert page.locator("#result img").count() == 0
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.locator("#submit")).to_be_focused()
    assert all(url.startswith(site) for url in requested)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_accessibility(opened, scheme):
    opened.emulate_media(color_scheme=scheme)
    submit(opened, WRONG, "Not right yet")
    opened.click("#hint")
    expect(opened.locator("#advice")).to_contain_text("Line 2")
    assert_accessible(opened)


def test_an_older_tab_takes_up_a_newer_draft(opened):
    newer = visit(opened.context.new_page(), opened.url)
    write(newer, "// newer")
    expect(code(opened)).to_have_text("// newer")
    code(opened).click()
    opened.keyboard.press("Control+Z")
    opened.keyboard.press("Control+End")
    opened.keyboard.type("!")
    expect(code(newer)).to_have_text("// newer!")


def test_a_draft_that_a_tab_never_heard_of_is_set_aside(opened):
    opened.evaluate("localStorage.setItem('questioner/larger-of-two/java/grade', '// elsewhere')")
    write(opened, "// here")
    opened.click("#restore")
    expect(code(opened)).to_have_text("// elsewhere")


def test_every_start_over_can_be_undone_after_a_reload(opened):
    opened.evaluate("localStorage.setItem('questioner/larger-of-two/java/grade/other', '// of an earlier release')")
    write(opened, "// mine")
    opened.dblclick("#reset")
    write(opened, "x")
    opened.click("#reset")
    opened.reload()
    expect(code(opened)).to_contain_text("Replace this")
    for draft in ("x", "// mine", "// of an earlier release", "x"):
        opened.click("#restore")
        expect(code(opened)).to_have_text(draft)


def test_a_full_storage_is_told_of_and_loses_nothing(opened):
    opened.evaluate("""() => {
        for (let size = 1 << 22, key = 0; size >= 1; key++) {
            try { localStorage.setItem(key, "x".repeat(size)); } catch { size >>= 1; }
        }
    }""")
    write(opened, "// much longer than what room is left")
    expect(opened.locator("#unsaved")).to_be_visible()
    opened.click("#next")
    expect(opened.locator("h1")).to_have_text("Largest")
    opened.go_back()
    expect(code(opened)).to_contain_text("much longer")
    with opened.expect_download() as download:
        opened.click("#download")
    assert "much longer" in download.value.path().read_text()


def test_a_verdict_goes_when_the_code_changes(opened):
    submit(opened, RIGHT, "Correct")
    write(opened, WRONG)
    expect(opened.locator("#result h2")).to_contain_text("You have changed your code")


def test_an_edit_during_grading_gets_no_mark(opened):
    waiting = held(opened, "**/grade")
    write(opened, "int larger(int a, int b) {\n  return c;\n}")
    opened.click("#submit")
    write(opened, f"\n\n{RIGHT}")
    waiting[0].continue_()
    expect(opened.locator("#result h2")).to_contain_text("You have changed your code")
    assert opened.locator(".cm-lint-marker").count() == 0


def test_after_an_outage_the_list_shows_what_is_open(opened):
    opened.route("**/questions*", lambda route: route.abort())
    opened.select_option("#question", "largest")
    expect(opened.locator("#trouble")).to_contain_text("could not be reached")
    expect(opened.locator("#question")).to_have_value("larger-of-two")
    assert opened.url.endswith("#larger-of-two/java/solution")
    opened.unroute_all()
    opened.click("#retry")
    expect(opened.locator("h1")).to_have_text("Largest")
    expect(opened.locator("#trouble")).to_be_hidden()
    assert opened.url.endswith("#largest/python/solution")


def test_an_outage_is_told_of_only_while_it_lasts(opened):
    write(opened, WRONG)
    opened.route("**/questions**", lambda route: route.abort())
    opened.route("**/grade", lambda route: route.abort())
    opened.click("#submit")
    expect(opened.locator("#result")).to_contain_text("could not be reached")
    opened.unroute_all()
    opened.click("#next")
    expect(opened.locator("h1")).to_have_text("Largest")
    opened.go_back()
    expect(code(opened)).to_contain_text("a < b")
    assert opened.inner_text("#result") == ""

    opened.route("**/questions", lambda route: route.abort())
    opened.click("#next")
    expect(opened.locator("#trouble")).to_contain_text("could not be reached")
    opened.click("#submit")
    expect(opened.locator("#result h2")).to_contain_text("Not right yet")
    assert opened.locator("#trouble").is_hidden()


def test_asking_for_a_hint_moves_no_button_and_keeps_the_verdict(opened):
    place = opened.locator("#next").bounding_box()
    submit(opened, WRONG, "Not right yet")
    assert opened.locator("#next").bounding_box() == place
    opened.route("**/grade", lambda route: route.abort())
    opened.click("#hint")
    expect(opened.locator("#result")).to_contain_text("could not be reached")
    assert "Not right yet" in opened.inner_text("#result h2")
    opened.unroute_all()
    opened.dblclick("#hint")
    expect(opened.locator("#advice")).to_contain_text("Line 2")
    assert "could not be reached" not in opened.inner_text("#result")


def test_the_language_and_the_task_outlast_a_question_that_lacks_them(page, site):
    def with_kotlin(route):
        details = route.fetch().json()
        details["languages"].append("kotlin")
        details["prompts"]["kotlin"] = details["prompts"]["java"]
        route.fulfill(json=details)

    def without_tests(route):
        details = route.fetch().json()
        details["prompts"]["java"]["takes_tests"] = False
        route.fulfill(json=details)

    page.route("**/questions/larger-of-two", with_kotlin)
    page.route("**/questions/three-ints", without_tests)
    write(visit(page, f"{site}#larger-of-two/kotlin/tests"), "// in Kotlin")
    page.select_option("#question", "three-ints")
    expect(page).to_have_url(f"{site}#three-ints/java/solution")
    page.select_option("#question", "larger-of-two")
    expect(page).to_have_url(f"{site}#larger-of-two/kotlin/tests")
    assert code(page).inner_text() == "// in Kotlin"


def test_a_given_class_is_shown_and_its_notation_explained(opened):
    assert opened.locator("#given").is_hidden() and opened.locator("#notation").is_hidden()
    opened.set_viewport_size(PHONE)
    opened.select_option("#question", "tree-height")
    expect(opened.locator("#given")).to_contain_text("public Tree left;")
    assert "[1 left=[2] right=[3]] is a Tree whose value is 1" in opened.inner_text("#notation")
    assert_fits(opened)


NESTED = "if a:\n    if b:\n        c()\n"
# What is there, with | for the cursor or around the selection; what is done; and what must come of it.
PYTHON_EDITS = [
    *((f"{NESTED}|", ("type", word), f"{NESTED}{word}") for word in ("else:", "elif b", "except E", "finally:")),
    (f"{NESTED}        |", ("type", "else:"), f"{NESTED}        else:"),
    (f"{NESTED}|d()", ("press", "Enter"), f"{NESTED}\nd()"),
    (f"{NESTED}  |  d()", ("press", "Shift+Enter"), f"{NESTED}\n    d()"),
    (f"{NESTED}|d()|", ("press", "Control+Alt+\\"), f"{NESTED}d()"),
    (f"{NESTED}d()|", ("press", "Tab"), f"{NESTED}d()    "),
    (f"{NESTED}|d()", ("press", "Tab"), f"{NESTED}    d()"),
    (f"{NESTED}    |\n    d()", ("press", "Delete"), f"{NESTED}    d()"),
    (f"{NESTED}    \n|    d()", ("press", "Backspace"), f"{NESTED}    d()"),
    (f"{NESTED}    |", ("paste", "    d()\n    e()"), f"{NESTED}    d()\n    e()"),
    (f"{NESTED}    |e()", ("paste", "    d()\n"), f"{NESTED}    d()\n    e()"),
    (f"{NESTED}    |", ("paste", "d()"), f"{NESTED}    d()"),
    ("def f():|", ("type", "\nif a:  # why\nreturn 1\nb"), "def f():\n    if a:  # why\n        return 1\n    b"),
    ("if (a and\n        b):|", ("type", "\nc('(')\nd"), "if (a and\n        b):\n    c('(')\n    d"),
    ("if a:\n  if b:|", ("type", "\nc  # so:\nd"), "if a:\n  if b:\n    c  # so:\n    d"),
    ("if a:\n\tif b:|", ("type", "\nc"), "if a:\n\tif b:\n\t\tc"),
]
PASTE = """(editor, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


def test_the_editor_never_moves_a_line_of_python_by_itself(page, site):
    visit(page, f"{site}#largest")
    actions = {
        "type": page.keyboard.type,
        "press": page.keyboard.press,
        "paste": lambda text: code(page).evaluate(PASTE, text),
    }
    found = []
    for before, (action, argument), _ in PYTHON_EDITS:
        _, *selected, end = before.split("|")
        code(page).press("Control+A")
        actions["paste"](before.replace("|", ""))
        for key in ["ArrowLeft"] * len(end) + ["Shift+ArrowLeft"] * len("".join(selected)):
            page.keyboard.press(key)
        actions[action](argument)
        found.append(page.evaluate("localStorage.getItem('questioner/largest/python/grade')"))
    assert found == [after for _, _, after in PYTHON_EDITS]


def test_a_failed_list_can_be_tried_again(opened):
    opened.route("**/questions", lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"))
    opened.reload()
    expect(opened.locator("#trouble")).to_contain_text("not answering properly")
    opened.unroute_all()
    opened.click("#retry")
    expect(code(opened)).to_contain_text("Replace this")


def test_one_question_is_graded_while_another_waits_and_times_out(page, site):
    page.clock.install()
    visit(page, f"{site}#larger-of-two")
    held(page, "**/larger-of-two/grade")
    page.click("#submit")
    page.click("#next")
    expect(page.locator("h1")).to_have_text("Largest")
    submit(page, "def largest(v): return max(v)", "Correct")
    page.clock.fast_forward("03:00")
    page.go_back()
    expect(page.locator("#result")).to_contain_text("took too long")


def test_a_way_through_the_set(opened, site):
    submit(opened, RIGHT, "Correct")
    expect(opened.locator("#question option").first).to_have_text("✓ Larger of Two")
    expect(opened.locator("#progress")).to_have_text("1 of 4 solved")
    opened.click("#next")
    expect(opened.locator("h1")).to_have_text("Largest")
    opened.select_option("#task", "tests")
    expect(opened).to_have_url(f"{site}#largest/python/tests")
    for address in (opened.url, site):
        other = visit(opened.context.new_page(), address)
        expect(other.locator("#task")).to_have_value("tests")
        expect(code(other)).to_contain_text("# assert largest(values) == expected")
    opened.goto(f"{site}#<b>none%")
    expect(opened.locator("#trouble")).to_contain_text("There is no question called")


@pytest.mark.parametrize("slug", ["larger-of-two/java", "largest/python", "three-ints/java"])
def test_the_starter_for_tests_runs(page, site, slug):
    visit(page, f"{site}#{slug}/tests").click("#submit")
    expect(page.locator("#result")).to_contain_text("Your tests accept the solution and catch 0")


def test_on_a_phone(opened):
    opened.set_viewport_size(PHONE)
    submit(opened, WRONG, "Not right yet")
    expect(opened.locator("#result h2")).to_be_in_viewport(ratio=1)
    assert all(each.bounding_box()["height"] >= 44 for each in opened.locator("button:visible, select:visible").all())
    assert_fits(opened)
    write(opened, RIGHT * 3)
    opened.click("#reset")
    expect(opened.locator(".cm-line").first.locator("span").first).to_be_in_viewport(ratio=1)


def test_typing_and_compile_errors(opened):
    write(opened, " ")
    opened.click("#submit")
    expect(opened.locator("#result")).to_contain_text("Write some code first")
    code(opened).click()
    opened.keyboard.type("int larger(int a, int b) {\nc++;\nd++;\ne++;\nreturn f;\n}")
    assert opened.inner_text("#result") == ""
    assert code(opened).inner_text().count("}") == 1
    opened.click("#submit")
    expect(opened.locator(".cm-lint-marker-error")).to_have_count(4)


def test_a_wrong_token_is_said_to_be(page, site):
    page.goto(site)
    expect(page.locator("#token")).to_be_visible()
    expect(page.locator("#wrong-token")).to_be_hidden()
    page.fill("#token", "not it")
    page.click("#sign-in button")
    expect(page.locator("#wrong-token")).to_be_visible()
