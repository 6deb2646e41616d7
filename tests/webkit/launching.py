"""Start WebKitGTK, which shares Safari's engine, on a virtual screen of its own."""

import os
import shutil
import signal
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
import pytest
from selenium import webdriver
from selenium.common.exceptions import InvalidSessionIdException
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.file_detector import UselessFileDetector
from selenium.webdriver.remote.remote_connection import RemoteConnection
from selenium.webdriver.support.wait import WebDriverWait

from tests.elo_site.server import free_port

PATIENCE = 60  # seconds; enough for a large import on a busy machine
# At its usual size, MiniBrowser's toolbar keeps the window wider than a phone.
SMALL_TOOLBAR = "button, entry { min-width: 0; margin: 0; padding: 0; font-size: 4px; }"
# WebKitGTK's own process dies now and then, and the driver says so in one of these two ways.
# A page that kills it will do so again, and no other failure gets a second try.
AGAIN_IF_WEBKIT_DIES = pytest.mark.flaky(
    reruns=1, only_rerun=["Could not parse script result", "InvalidSessionIdException"]
)


def find_minibrowser():
    # Debian keeps it off PATH, in a folder named after the processor.
    return next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)


def missing_programs():
    missing = [name for name in ("Xvfb", "WebKitWebDriver") if not shutil.which(name)]
    if not find_minibrowser():
        missing.append("MiniBrowser")
    return missing


@contextmanager
def running(command, log, **options):
    """Runs a program, and afterwards ends it with everything that it started."""
    process = subprocess.Popen(command, stdout=log, stderr=log, process_group=0, **options)
    try:
        yield process
    finally:
        family = [psutil.Process(process.pid)]
        family += family[0].children(recursive=True)
        os.killpg(process.pid, signal.SIGTERM)
        with suppress(subprocess.TimeoutExpired):
            process.wait(PATIENCE)
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.kill()
        process.wait()


@contextmanager
def virtual_screen(log):
    """Gives a DISPLAY. Xvfb picks a free one itself, so parallel runs cannot collide."""
    read_end, write_end = os.pipe()
    command = ["Xvfb", "-displayfd", str(write_end), "-screen", "0", "1400x1000x24"]
    command += ["-nolisten", "tcp"]
    with running(command, log, pass_fds=[write_end]), os.fdopen(read_end) as announcement:
        os.close(write_end)
        number = announcement.readline().strip()
        assert number, f"Xvfb did not start: see {log.name}"
        yield f":{number}"


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def webdriver_server(display, home, log):
    """Gives the server's address."""
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(home),
        "DISPLAY": display,
        "LANG": "C.UTF-8",
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no graphics card
        "DBUS_SESSION_BUS_ADDRESS": "disabled:",  # or GTK starts a bus that outlives it
    }
    port = free_port()
    command = ["WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
    with running(command, log, env=environment):
        wait = WebDriverWait(port, PATIENCE, poll_frequency=0.05)
        wait.until(is_listening, f"WebKitWebDriver did not start: see {log.name}")
        yield f"http://127.0.0.1:{port}"


@contextmanager
def launch_webkit(folder):
    """Gives a Selenium driver. It is a remote one, so Selenium never looks for a download."""
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(find_minibrowser())
    options.add_argument("--automation")
    gtk_settings = folder / ".config" / "gtk-3.0"
    gtk_settings.mkdir(parents=True)
    (gtk_settings / "gtk.css").write_text(SMALL_TOOLBAR)
    with ExitStack() as stack:
        log = stack.enter_context((folder / "webkit.log").open("w"))
        display = stack.enter_context(virtual_screen(log))
        address = stack.enter_context(webdriver_server(display, folder, log))
        config = ClientConfig(
            address,
            proxy=Proxy({"proxyType": ProxyType.DIRECT}),
            timeout=2 * PATIENCE,
            # Or a browser that hangs is asked four times before the test fails.
            init_args_for_pool_manager={"init_args_for_pool_manager": {"retries": False}},
        )
        connection = RemoteConnection(client_config=config)
        # The browser shares our disk, so files need no uploading to it.
        driver = webdriver.Remote(connection, options=options, file_detector=UselessFileDetector())
        yield driver
        with suppress(InvalidSessionIdException):  # it has died already
            driver.quit()
