"""The rules, as pure functions. Nothing here looks up a name or opens a socket."""

import json
import re
from ipaddress import ip_address, ip_network

import pytest

from leagues.core.errors import Refusal
from leagues.webhooks.rules import payloads
from leagues.webhooks.rules.destinations import addresses_as_typed, check_addresses, read_url
from leagues.webhooks.rules.payloads import Message

OWN = [ip_network("93.184.216.0/24"), ip_network("2a00:1450:1:2::/64")]
PRIVATE = """
    127.0.0.1 127.9.9.9 0.0.0.0 0.1.2.3 10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 100.64.0.1
    169.254.169.254 168.63.129.16 192.0.0.192 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255
    :: ::1 fe80::1 fec0::1 fd00:ec2::254 ff02::1 ::ffff:127.0.0.1 ::ffff:8.8.8.8 ::10.0.0.1
    64:ff9b::10.0.0.1 64:ff9b:1::1 2002:7f00:1:: 2001:0:4136:e378:8000:63bf:3fff:fdd2 2001:db8::1
    93.184.216.7 2a00:1450:1:2::99 64:ff9b::93.184.216.7
"""
PUBLIC = ["8.8.8.8", "172.32.0.1", "93.184.217.7", "2a00:1450:1:3::1", "64:ff9b::8.8.8.8"]
NASTY = (
    "@everyone <!channel> <@U1> *b* _i_ `c` [x](https://a.example) ||s|| :joy: a.com {{DATE(1)}} &"
)


def is_allowed(url, addresses, allowed=()):
    try:
        check_addresses(read_url(url), map(ip_address, addresses), OWN, allowed)
    except Refusal:
        return False
    return True


@pytest.mark.parametrize("address", PRIVATE.split())
def test_a_private_address_is_refused_even_beside_a_public_one(address):
    assert not is_allowed("https://chat.example/x", [address])
    assert not is_allowed("https://chat.example/x", [PUBLIC[0], address])


def test_public_addresses_are_taken():
    assert is_allowed("https://chat.example/x", PUBLIC)


@pytest.mark.parametrize(
    ("url", "allowed", "expected"),
    [
        ("http://CHAT.office./x", "chat.office", True),
        ("http://chat.office:81/x", "chat.office", True),
        ("https://chat.office/x", "chat.office:443", True),
        ("http://chat.office:81/x", "chat.office:80", False),
        ("http://evil.chat.office/x", "chat.office", False),
        ("http://chat.office.evil.example/x", "chat.office", False),
        ("http://evil.example/x", "10.0.0.1", False),
        ("http://[::1]:81/x", "[::1]:81", True),
        ("http://[::1]:81/x", "::1", True),
    ],
)
def test_the_owner_allows_a_host_by_its_name(url, allowed, expected):
    assert is_allowed(url, ["10.0.0.1"], [allowed]) == expected


@pytest.mark.parametrize(
    "url",
    [
        *(
            "hooks.slack.com/x",
            "ftp://a.example/",
            "file:///etc/passwd",
            "http:///x",
            "http://[::1",
        ),
        *("http://a.example:99999/", "http://u:p@a.example/", "http://a.example:0/", "http://a b/"),
        "https://a.example\\hook\\secret",
    ],
)
def test_an_address_that_is_not_plain_http_is_refused(url):
    with pytest.raises(Refusal):
        read_url(url)


def test_some_hosts_need_no_looking_up():
    typed = ["localhost", "a.localhost.", "::1", "chat.example"]
    assert [len(addresses_as_typed(host)) for host in typed] == [1, 1, 1, 0]


@pytest.mark.parametrize(
    ("url", "service"),
    [
        ("https://hooks.slack.com/services/T/B/x", "slack"),
        ("https://canary.discord.com/api/webhooks/1/x", "discord"),
        ("https://a.environment.api.powerplatform.com:443/powerautomate/x?sig=1", "teams"),
        ("https://notdiscord.com/api/webhooks/1/x", "json"),
        ("https://hooks.slack.com/triggers/T/1/x", None),
        ("http://hooks.slack.com/services/T/B/x", None),
        ("https://discord.com/channels/1/2", None),
        ("https://club.webhook.office.com/webhookb2/x", None),
    ],
)
def test_the_service_is_told_from_the_address(url, service):
    destination = read_url(url)
    if service is None:
        with pytest.raises(Refusal, match="Use the address"):
            payloads.check_suits_service(destination)
    else:
        payloads.check_suits_service(destination)
        assert payloads.service_at(destination) == service


def test_slack_gets_plain_text():
    payload = payloads.for_slack(Message([NASTY], "https://club.example/l/a/"))
    section, link = payload["blocks"]
    assert section["text"] == {"type": "plain_text", "text": payload["text"], "emoji": False}
    assert payload["text"].startswith("@everyone &lt;!channel&gt; &lt;@U1&gt; *b*")
    assert (payload["mrkdwn"], payload["parse"], "link_names" in payload) == (False, "none", False)
    assert link["elements"][0]["text"] == "<https://club.example/l/a/>"


def test_discord_gets_every_mark_escaped_and_may_ping_nobody():
    lines = [NASTY, "# Big", "- item", "1. First", "> quote", "back\\*slash", "Ana 1516 (+16.0)"]
    payload = payloads.for_discord(Message(lines))
    assert payload["allowed_mentions"] == {"parse": []}
    assert re.sub(r"\\(.)", r"\1", payload["content"]).splitlines() == lines
    unescaped = re.sub(r"\\.", "", payload["content"])
    assert not re.search(r"[@<>*_`|\[#~]|://|:joy|a\.com|^-|^1\.", unescaped, re.MULTILINE)
    assert payload["content"].endswith("\nAna 1516 (+16.0)")


def test_teams_gets_runs_of_text():
    [attachment] = payloads.for_teams(Message([NASTY]))["attachments"]
    [block] = attachment["content"]["body"]
    [run] = block["inlines"]
    assert (run["type"], "{{" in run["text"]) == ("TextRun", False)
    assert run["text"].replace("\N{WORD JOINER}", "") == NASTY


@pytest.mark.parametrize("lines", [["🏓&*山{" * 3000], ["山" * 100] * 300, ["a"] * 3000])
def test_a_long_message_is_cut_to_each_services_limit(lines):
    message = Message(lines, "https://club.example/l/a/")
    content = payloads.for_discord(message)["content"]
    assert 1000 < len(content.encode("utf-16-le")) // 2 <= 2000
    assert content.endswith("…\n<https://club.example/l/a/>")
    assert 1000 < len(payloads.for_slack(message)["text"]) <= 3000
    assert 1000 < len(json.dumps(payloads.for_teams(message), ensure_ascii=False).encode()) < 28_000
