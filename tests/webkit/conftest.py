import pytest

from tests.browser.conftest import SCREENS
from tests.webkit.launching import launch_webkit, missing_programs
from tests.webkit.window import Window


@pytest.fixture
def webkit(tmp_path_factory):
    """Each test has its own, so that one that dies takes no other test with it."""
    if missing := missing_programs():
        pytest.skip(f"WebKit needs {', '.join(missing)} (install webkit2gtk-driver and xvfb)")
    with launch_webkit(tmp_path_factory.mktemp("webkit")) as driver:
        yield driver


@pytest.fixture
def screen():
    return "phone"


@pytest.fixture
def window(webkit, screen):
    window = Window(webkit)
    window.resize(**SCREENS[screen]["viewport"])
    return window
