"""Using a phone with one thumb."""

IS_ON_TOP = """(element, [x, y]) => {
    const hit = document.elementFromPoint(x, y);
    return element.contains(hit) || hit?.contains(element);
}"""


class Thumb:
    """Taps only what is on the screen without scrolling, and counts."""

    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, role, name):
        target = self.page.get_by_role(role, name=name, exact=True)
        self.page.wait_for_load_state("networkidle")
        box = target.bounding_box()
        middle = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
        assert self.page.evaluate("scrollY") == 0
        assert box["y"] + box["height"] <= self.page.viewport_size["height"]
        assert box["height"] >= 44
        assert target.evaluate(IS_ON_TOP, middle)
        self.page.touchscreen.tap(*middle)
        self.taps += 1


def choose(thumb, winner, loser):
    thumb.tap("option", winner)
    thumb.tap("option", loser)
    thumb.tap("radio", f"{winner} won")
