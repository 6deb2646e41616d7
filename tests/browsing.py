"""A browser without JavaScript, on Django's test client.

It knows only what a page shows: it follows links by their text, fills fields by their labels, and
sends a form as it was drawn, CSRF token included.
"""

from urllib.parse import urlencode, urljoin, urlsplit

from bs4 import BeautifulSoup, Comment, Doctype, Tag
from django.test import Client

UNSEEN = ["head", "script"]
UNSPACED = ["abbr", "bdi", "strong", "sup"]


def words(element):
    """What a reader sees of an element, folded parts included."""
    return " ".join("".join(_pieces_of_text(element)).split())


def _pieces_of_text(element):
    for child in element.children:
        if not isinstance(child, Tag):
            if not isinstance(child, Comment | Doctype):
                yield child
        elif child.name in UNSEEN or child.has_attr("hidden"):
            continue
        elif child.name in UNSPACED:
            yield from _pieces_of_text(child)
        else:
            yield " "
            yield from _pieces_of_text(child)
            yield " "


def only(found, what):
    assert len(found) == 1, f"{len(found)} of {what}"
    return found[0]


class Browser:
    def __init__(self, user=None):
        self.client = Client(enforce_csrf_checks=True)
        if user:
            self.client.force_login(user)

    def open(self, url, **query):
        """The page that an address leads to, after any redirects."""
        url = f"{url}?{urlencode(query, doseq=True)}" if query else url
        return self.arrive(url, self.client.get(url))

    def arrive(self, url, response):
        for _ in range(10):
            if response.status_code not in (301, 302, 303):
                return Page(self, url, response)
            url = urljoin(url, response["Location"])
            response = self.client.get(url)
        raise AssertionError(f"{url} redirects in a loop")


class Page:
    def __init__(self, browser, url, response):
        self.browser, self.url, self.response = browser, url, response
        self.status, self.path = response.status_code, urlsplit(url).path
        self.body = response.getvalue()
        is_html = response["Content-Type"].startswith("text/html")
        self.html = BeautifulSoup(self.body.decode() if is_html else "", "html5lib")

    @property
    def text(self):
        return words(self.html.body)

    @property
    def heading(self):
        return words(self.html.select("h1")[-1])

    def texts(self, selector):
        return [words(element) for element in self.html.select(selector)]

    def rows(self, selector="table"):
        """The first such table, as a dictionary for each row, by column heading."""
        table = self.html.select_one(selector)
        headings = [words(cell) for cell in table.select("thead th")]
        return [
            dict(zip(headings, map(words, row.select("th, td")), strict=True))
            for row in table.select("tbody tr")
        ]

    def links(self, within="body"):
        """Each link's text and address."""
        anchors = self.html.select(f"{within} a[href]")
        return [(words(anchor), urljoin(self.url, anchor["href"])) for anchor in anchors]

    def follow(self, text, within="body"):
        """Open the link with this text, or else the one whose text holds it."""
        links = self.links(within)
        exact = {url for label, url in links if label == text}
        partial = {url for label, url in links if text in label}
        return self.browser.open(only(sorted(exact or partial), f"links called {text!r}"))

    def reload(self):
        return self.browser.open(self.url)

    @property
    def forms(self):
        return [Form(self, element) for element in self.html.select("form")]

    def form(self, button):
        """The form that has this button."""
        return only([form for form in self.forms if form.buttons(button)], f"{button!r} forms")

    def press(self, button, fields=None):
        """Fill in the fields, by label or name, and press a button."""
        return self.form(button).fill(fields or {}).press(button)


class Form:
    def __init__(self, page, element):
        self.page, self.element, self.files = page, element, {}

    @property
    def action(self):
        return urljoin(self.page.url, self.element.get("action", ""))

    @property
    def is_post(self):
        return self.element.get("method", "get").lower() == "post"

    def controls(self, selector="input, select, textarea"):
        """Those that can be used, wherever on the page they stand."""
        owned = []
        for control in self.page.html.select(selector):
            owner = control.find_parent("form")
            if control.has_attr("form"):
                owner = self.page.html.find(id=control["form"])
            disabled = control.has_attr("disabled") or control.find_parent(
                "fieldset", disabled=True
            )
            if owner is self.element and not disabled:
                owned.append(control)
        return owned

    def buttons(self, label=None):
        shown = self.controls("button:not([type=button], [hidden]), input[type=submit]")
        return [button for button in shown if label in (None, *self.labels(button))]

    def labels(self, control):
        found = self.page.html.select(f'label[for="{control.get("id")}"]')
        found += control.find_parents("label")
        labels = [words(label).removesuffix(":") for label in found]
        if control.name == "button":
            labels.append(words(control))
        elif control.get("type") == "submit":
            labels.append(control["value"])
        return [*labels, *control.get_attribute_list("aria-label", [])]

    def field(self, label):
        """The control with this label, or else with this name. Nobody can reach a hidden one."""
        shown = [control for control in self.controls() if control.get("type") != "hidden"]
        labelled = [control for control in shown if label in self.labels(control)]
        return labelled or [control for control in shown if control.get("name") == label]

    def value(self, label):
        name = self.field(label)[0]["name"]
        return next((value for sent, value in self.data() if sent == name), None)

    def error(self, label):
        """The refusal that stands beside a field."""
        beside = self.field(label)[0].find_next(class_="errorlist")
        return words(beside) if beside else ""

    def fill(self, fields):
        for label, value in fields.items():
            controls = self.field(label)
            assert controls, f"no field called {label!r}"
            if controls[0].get("type") in ("checkbox", "radio"):
                self._tick(controls, value)
            else:
                self._type(only(controls, f"fields called {label!r}"), value)
        return self

    def _tick(self, controls, value):
        """True or False for one box, or else the value of the box to tick."""
        if not isinstance(value, bool):
            controls = [control for control in controls if control["value"] == str(value)]
        box = only(controls, f"boxes for {value!r}")
        if box["type"] == "radio":
            for other in self.controls(f'[name="{box["name"]}"]'):
                del other["checked"]
        if value is False:
            del box["checked"]
        else:
            box["checked"] = ""

    def _type(self, control, value):
        if control.name == "select":
            options = control.select("option")
            named = [o for o in options if str(value) in (words(o), o.get("value"))]
            for option in options:
                del option["selected"]
            only(named, f"options called {value!r}")["selected"] = ""
        elif control.name == "textarea":
            control.string = str(value)
        elif control.get("type") == "file":
            self.files[control["name"]] = value
        else:
            control["value"] = str(value)

    def data(self):
        """The names and values that a browser would send."""
        pairs = []
        for control in self.controls("input[name], select[name], textarea[name]"):
            name, kind = control["name"], control.get("type")
            if control.name == "select":
                chosen = control.select("option[selected]")
                if not chosen and not control.has_attr("multiple"):
                    chosen = control.select("option")[:1]
                pairs += [(name, option.get("value", option.text)) for option in chosen]
            elif control.name == "textarea":
                pairs.append((name, control.text.replace("\r\n", "\n").replace("\n", "\r\n")))
            elif kind in ("checkbox", "radio"):
                if control.has_attr("checked"):
                    pairs.append((name, control.get("value", "on")))
            elif kind not in ("submit", "file"):
                pairs.append((name, control.get("value", "")))
        return pairs

    def press(self, label=None):
        """Send the form by a button, or with no label by the Enter key."""
        if label is None:
            pressed = self.controls("button:not([type=button]), input[type=submit]")[:1]
        else:
            pressed = [only(self.buttons(label), f"buttons called {label!r}")]
        return self.send(*pressed)

    def send(self, *pressed):
        pairs = self.data()
        pairs += [(each["name"], each.get("value", "")) for each in pressed if each.get("name")]
        browser = self.page.browser
        action = next((each["formaction"] for each in pressed if each.get("formaction")), None)
        action = action or self.action
        if not self.is_post:
            return browser.open(f"{urlsplit(action).path}?{urlencode(pairs)}")
        sent = {name: [value for each, value in pairs if each == name] for name, _ in pairs}
        return browser.arrive(action, browser.client.post(action, sent | self.files))
