"""Use a WebKit window as a person does: find things by their names, and point at them."""

from selenium.common.exceptions import StaleElementReferenceException, TimeoutException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.conftest import LAYOUT_FAULTS
from tests.webkit.launching import PATIENCE

ROLES = {
    "link": "a[href]",
    "button": "button",
    "option": "[role=option]",
    "radio": "input[type=radio]",
    "field": "input, select, textarea",
    "cell": "td",
}
FIND = """
    const [selector, name] = arguments;
    function nameOf(element) {
        const words = element.ariaLabel ?? (element.labels?.[0] ?? element).innerText;
        return words.replace(/\\s+/g, " ").trim();
    }
    return [...document.querySelectorAll(selector)].find(
        (element) => element.checkVisibility() && nameOf(element) === name
    );
"""
AIM = """
    const [element] = arguments;
    element.scrollIntoView({ block: "center", behavior: "instant" });
    const { x, y, width, height } = element.getClientRects()[0];
    return [Math.round(x + width / 2), Math.round(y + height / 2)];
"""
IS_AT_REST = """
    return document.readyState === "complete"
        && !document.querySelector(".htmx-request, .htmx-swapping, .htmx-settling");
"""


class Window:
    def __init__(self, driver):
        self.driver = driver

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def wait_for(self, condition, what):
        passing = [StaleElementReferenceException]  # htmx has just replaced the element
        wait = WebDriverWait(self.driver, PATIENCE, poll_frequency=0.02, ignored_exceptions=passing)
        try:
            return wait.until(lambda _: condition())
        except TimeoutException:
            page = f"{self.driver.current_url} shows: {self.text()[:2000]}"
            raise AssertionError(f"Waited in vain for {what}. {page}") from None

    def resize(self, width, height):
        toolbar = self.run("return outerHeight - innerHeight")
        self.driver.set_window_size(width, height + toolbar)
        self.wait_for(lambda: self.run("return innerWidth") == width, f"a width of {width}")

    def open(self, url):
        self.driver.get(url)
        self.wait_for(lambda: self.run(IS_AT_REST), "the page to load")

    def sign_in(self, live_server, client):
        self.open(live_server.url)  # a cookie can be set only from its own site
        self.driver.add_cookie({"name": "sessionid", "value": client.cookies["sessionid"].value})
        self.open(live_server.url)
        self.expect_text("Sign out")

    def text(self, selector="body"):
        shown = self.run("return document.querySelector(arguments[0])?.innerText", selector)
        return " ".join((shown or "").split())

    def expect_text(self, words, within="body"):
        self.wait_for(lambda: words in self.text(within), f"“{words}” in {within}")

    def expect_heading(self, words):
        self.wait_for(lambda: self.text("h1") == words, f"the heading “{words}”")

    def expect_chosen(self, name):
        self.wait_for(lambda: self.find("radio", name).is_selected(), f"“{name}” to be chosen")

    def find(self, role, name):
        def once_at_rest():
            return self.run(IS_AT_REST) and self.run(FIND, ROLES[role], name)

        return self.wait_for(once_at_rest, f"the {role} “{name}”")

    def tap(self, role, name):
        """Clicks where the thing is drawn, so that whatever covers it gets the click instead."""
        x, y = self.wait_for(lambda: self.run(AIM, self.find(role, name)), f"“{name}” to stay")
        self.tap_at(x, y)

    def tap_at(self, x, y):
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    def fill(self, label, words):
        """The keys go wherever the tap has put the focus."""
        self.tap("field", label)
        actions = ActionBuilder(self.driver)
        actions.key_action.send_keys(words.replace("\n", Keys.ENTER))
        actions.perform()

    def layout_faults(self):
        return self.run(f"return ({LAYOUT_FAULTS})()")
