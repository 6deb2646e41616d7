"""Under `serve` itself, since it is the server that would close the connection."""

import pytest
from playwright.sync_api import expect

from elo_site.pages.body_limit import MAX_BODY_WITH_PASS
from tests.browser.conftest import SCREENS
from tests.elo_site.server import FIXTURES, PASSWORD, Installation

PASTE = """(box, size) => {
  box.hidden = true;  // laying out so much text would take minutes
  box.value = "x".repeat(size);
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Installation(tmp_path_factory.mktemp("large") / "data")
    site.run("restore", FIXTURES / "database-2.sqlite3")
    with site:
        yield site


@pytest.fixture
def import_page(site, new_context):
    def import_page(**options):
        page = new_context(**SCREENS["phone"], **options).new_page()
        page.goto(f"{site.url}/l/old-club/import/")
        page.get_by_label("Username").fill("olga")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Sign in").click()
        expect(page.get_by_label("Choose a file")).to_be_visible()
        return page

    return import_page


def choose_file_of(page, size, folder):
    path = folder / f"{size}.csv"
    with path.open("wb") as file:
        file.truncate(size)
    page.get_by_label("Choose a file").set_input_files(path)


def validation_message(field):
    return field.evaluate("field => field.validationMessage")


@pytest.mark.parametrize(
    ("size", "message"),
    [
        (80 * 2**20, "The file is larger than 64 MiB"),
        (MAX_BODY_WITH_PASS, "A file can have 64 MiB"),
    ],
)
def test_an_oversized_file_gets_a_message_without_javascript(size, message, import_page, tmp_path):
    page = import_page(java_script_enabled=False)
    choose_file_of(page, size, tmp_path)
    page.get_by_role("button", name="Preview").click(timeout=120_000)
    expect(page.get_by_text(message)).to_be_visible()


@pytest.mark.parametrize("mebibytes", [17, 80])
def test_oversized_cells_get_a_message_without_javascript(mebibytes, import_page):
    page = import_page(java_script_enabled=False)
    page.get_by_label("Or paste").evaluate(PASTE, mebibytes * 2**20)
    page.get_by_role("button", name="Preview").click(timeout=120_000)
    expect(page.get_by_text("save them as a file")).to_be_visible()


def test_with_javascript_the_message_comes_before_anything_is_sent(import_page, tmp_path):
    page = import_page()
    file, cells = page.get_by_label("Choose a file"), page.locator("textarea")
    choose_file_of(page, MAX_BODY_WITH_PASS, tmp_path)
    assert "A file can have 64 MiB" in validation_message(file)
    choose_file_of(page, 10, tmp_path)
    assert validation_message(file) == ""
    cells.evaluate(PASTE, 17 * 2**20)
    cells.dispatch_event("input")
    assert "Pasted cells can take 16 MiB" in validation_message(cells)
