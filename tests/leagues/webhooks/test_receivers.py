"""Receivers that hang, refuse, redirect or ask for less each get what docs/chat.md says."""

import datetime as dt
import shutil
import socket
import ssl
import subprocess

import pytest
from django.utils import timezone

from leagues.models import Webhook
from leagues.webhooks import transport
from tests.elo_site.server import free_port
from tests.helpers import play
from tests.leagues.webhooks.receiving import Receiver, answer, flood, hang, trickle


@pytest.fixture
def two_waiting(league, hook, olga):
    def two_waiting(**options):
        webhook = hook("results", **options)
        play(league, "Ana", "Ben")
        play(league, "Cat", "Dev")
        return olga.open(league.url("webhook", webhook.pk))

    return two_waiting


def states(page):
    """The oldest first."""
    return page.reload().texts("#deliveries .tag")[::-1]


def winners(texts):
    return [text[:3] for text in texts]


def seconds_to_next_try():
    return round((Webhook.objects.get().send_after - timezone.now()).total_seconds())


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (hang, "It did not answer in time"),
        (trickle, "It did not answer in time"),
        (lambda handler: None, "It hung up"),
        (lambda handler: handler.wfile.write(b"SSH-2.0\r\n"), "did not answer as a web server"),
        (answer(503, "<html>Down</html>"), "It had a fault of its own (503)."),
        (flood, "It had a fault of its own (500: no no"),
    ],
)
def test_a_failure_is_tried_again_and_the_order_is_kept(
    two_waiting, receiver, deliver, clock, monkeypatch, caplog, reply, said
):
    monkeypatch.setattr(transport, "TIME_LIMIT", 1)
    page = two_waiting()
    receiver.replies = [reply]
    assert winners(deliver()) == ["Ana"]
    first_id = receiver.received[0].headers["webhook-id"]
    assert said in page.reload().text
    assert "News is not reaching" in page.follow("Manage").text
    assert (deliver(), states(page)) == ([], ["waiting", "waiting"])
    clock.shift(dt.timedelta(seconds=5))
    assert winners(deliver()) == ["Ana", "Cat"]
    assert receiver.received[0].headers["webhook-id"] == first_id
    assert "News is not reaching" not in page.follow("Manage").text
    assert (receiver.was_read_to_the_end, "S3CRET" in caplog.text) == (False, False)


def test_a_dead_receiver_is_given_up_after_a_day(league, two_waiting, settings, deliver, clock):
    port = free_port()
    settings.WEBHOOK_HOSTS = [f"127.0.0.1:{port}"]
    page = two_waiting(url=f"http://127.0.0.1:{port}/")
    waits = []
    while sum(waits) < 24 * 3600:
        deliver()
        waits.append(seconds_to_next_try())
        clock.shift(dt.timedelta(seconds=waits[-1]))
    assert waits[:6] == [5, 30, 300, 1800, 3600, 3600]
    play(league, "Ben", "Dev")
    deliver()
    assert states(page) == ["failed", "failed", "waiting"]
    assert "Given up after a day. It refused the connection." in page.reload().text
    with Receiver(port) as back:
        page.reload().press("Send the 2 that failed again")
        deliver()
        assert winners(back.texts) == ["Ana", "Cat", "Ben"]


@pytest.mark.parametrize(
    ("header", "seconds"),
    [("120", 120), ("Mon, 10 Mar 2025 20:10:00 GMT", 600), ("0", 1), ("soon", 5), ("1.5", 2)],
)
def test_retry_after_is_honoured(two_waiting, receiver, deliver, clock, header, seconds):
    page = two_waiting()
    receiver.replies = [answer(429, Retry_After=header)]
    deliver()
    assert seconds_to_next_try() == pytest.approx(seconds, abs=2 if "GMT" in header else 0.5)
    assert "It asked for fewer messages" in page.reload().text
    clock.shift(dt.timedelta(seconds=seconds + 1))
    assert winners(deliver()) == ["Ana", "Cat"]


@pytest.mark.parametrize("status", [301, 302, 307, 400, 404])
def test_a_redirect_or_refusal_gives_up_that_message(two_waiting, receiver, deliver, status):
    page = two_waiting()
    receiver.replies = [answer(status, "<b>No</b>", Location=f"http://{receiver.host}/elsewhere")]
    assert winners(deliver()) == ["Ana", "Cat"]
    assert {each.path for each in receiver.received} == {"/hook/S3CRET"}
    assert states(page) == ["failed", "sent"]
    assert ("never followed" if status < 400 else "It refused the message") in page.reload().text


@pytest.mark.parametrize(("service", "status"), [("json", 410), ("discord", 404), ("slack", 403)])
def test_an_address_that_is_gone_stops_until_a_test(
    league, two_waiting, receiver, deliver, service, status
):
    page = two_waiting(service=service)
    receiver.replies = [answer(status, "no_service")]
    deliver()
    play(league, "Ben", "Dev")
    assert (len(receiver.received), states(page)) == (1, ["failed"] * 3)
    assert (
        f"Stopped. It says that this address no longer works ({status}: no_service)"
        in page.reload().text
    )
    page.press("Send a test")
    deliver()
    assert (states(page)[-1], "Stopped" in page.reload().text) == ("sent", False)


def test_adding_one_through_its_page(league, olga, receiver, deliver, settings):
    form = olga.open(league.url("manage")).follow("Webhooks")
    for url in receiver.url.replace("127.0.0.1", "localhost"), f"http://127.0.0.1:{free_port()}/":
        assert "ELO_WEBHOOK_HOSTS" in form.press("Add the webhook", {"Its address": url}).text
    page = form.press("Add the webhook", {"Its address": f" {receiver.url}\n"})
    assert "sends there already" in form.press("Add the webhook").text
    page.press("Send a test").press("Send a test")
    assert deliver() == ["This is a test. Its news will arrive here."]

    assert page.press("Save", {"A new leader": False, "Name": "#results"}).heading == "#results"
    play(league, "Ana", "Ben")
    settings.WEBHOOK_HOSTS = []
    assert (deliver(), states(page)) == ([], ["sent", "failed"])
    assert "on a private network" in page.reload().text
    page.press("Remove this webhook")
    play(league, "Ana", "Ben")
    assert not league.has_webhooks


def test_the_name_is_looked_up_once_and_its_certificate_checked(
    hook, league, deliver, settings, monkeypatch, tmp_path, olga
):
    if not shutil.which("openssl"):
        pytest.skip("openssl is not on PATH")
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=chat.test"
    names = ["-addext", "subjectAltName=DNS:chat.test", "-keyout", key, "-out", certificate]
    subprocess.run([*command.split(), *names], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    looked_up, look_up = [], socket.getaddrinfo

    def on_loopback(host, *arguments, **options):
        looked_up.append(host)
        return look_up("127.0.0.1", *arguments, **options)

    with Receiver(tls=tls) as secure:
        monkeypatch.setattr(socket, "getaddrinfo", on_loopback)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        settings.WEBHOOK_HOSTS = ["chat.test", "other.test"]
        hosts = ["chat.test", "other.test", "rebinding.test"]
        hooks = [hook("results", url=f"https://{host}:{secure.server_port}/") for host in hosts]
        play(league, "Ana", "Ben")
        deliver()
    assert [each.headers["Host"] for each in secure.received] == [f"chat.test:{secure.server_port}"]
    assert sorted(host for host in looked_up if host != "127.0.0.1") == hosts
    _, wrong_name, private = (olga.open(league.url("webhook", each.pk)).text for each in hooks)
    assert "Its certificate may be wrong" in wrong_name
    assert "on a private network" in private
