"""The poll, the dialogs and the downloads that all pages share."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


@pytest.fixture
def page(new_page, shared_server):
    page = new_page()
    page.goto(f"{shared_server.url}/games")
    page.evaluate("""async () => {
      for (const name of ["actions", "api", "dialog", "dom", "download", "poll"])
        Object.assign(window, await import(`/static/web/${name}.js`));
    }""")
    return page


@pytest.mark.parametrize(
    ("look", "manner", "hidden", "looked_after_rests"),
    [
        ("null", "{}", False, [1, 2, 3]),
        ("null", "{atOnce: true}", True, [0, 1, 2, 3]),
        ("null", "{onlyVisible: true}", False, [1, 2, 3]),
        ("null", "{onlyVisible: true}", True, []),
        ("new Promise(() => {})", "{steady: true}", False, [1, 2, 3]),
        ("sleep(5).then(() => looks.push(rests))", "{}", False, [1, 1, 2, 2, 3, 3]),
        ("(console.error = () => {}) && Promise.reject(new Error())", "{}", False, [1, 2, 3]),
    ],
)
def test_a_poll_looks_between_its_rests(page, look, manner, hidden, looked_after_rests):
    script = f"""async (hidden) => {{
      Object.defineProperty(document, "hidden", {{ value: hidden }});
      const looks = [];
      let rests = 0;
      await poll(() => looks.push(rests) && {look}, () => ++rests, {{ ...{manner}, until: () => rests > 3 }});
      return looks;
    }}"""
    assert page.evaluate(script, hidden) == looked_after_rests


def test_escape_answers_no_and_gives_the_focus_back(page):
    page.focus(".brand")
    page.evaluate("() => { window.answer = confirmDialog('Sure?'); }")
    expect(page.get_by_role("button", name="Cancel")).to_be_focused()
    page.keyboard.press("Escape")
    assert page.evaluate("answer") is False
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator(".brand")).to_be_focused()


def test_a_refused_form_stays_open_with_its_reason_and_what_was_typed(page):
    page.evaluate("""() => {
      formDialog("Open", h("input", { name: "path" }), "Go", ({ path }) => api(path));
    }""")
    page.keyboard.type("/nowhere\n")
    expect(page.locator("dialog [role=alert]")).to_have_text("There is nothing at this address.")
    expect(page.locator("dialog input")).to_have_value("/nowhere")
    page.fill("dialog input", "/rules")
    page.keyboard.press("Enter")
    expect(page.locator("dialog")).to_have_count(0)


def test_a_saved_file_keeps_its_name_and_its_bytes(page):
    with page.expect_download() as saving:
        page.evaluate("saveFile('партия.jsonl', '\\ufeffход')")
    assert saving.value.suggested_filename == "партия.jsonl"
    assert saving.value.path().read_bytes() == "\ufeffход".encode()
