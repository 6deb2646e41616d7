from tests.browser.test_every_page import WINDOWS, empty_pages, full_pages
from tests.webkit.launching import AGAIN_IF_WEBKIT_DIES

pytestmark = AGAIN_IF_WEBKIT_DIES


def test_nothing_is_covered_or_scrolls_sideways(live_server, admin_client, league, actor, window):
    window.sign_in(live_server, admin_client)
    faults = []
    for url in [*empty_pages(league), *full_pages(actor)]:
        window.open(live_server.url + url)
        for width, height in WINDOWS:
            window.resize(width, height)
            faults += [f"{url} at {width} px: {fault}" for fault in window.layout_faults()]
    assert not faults, "\n".join(faults)
