"""A message as each service takes it. Every line stays plain text, whatever a name in it holds."""

import html
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from leagues.core.errors import Refusal
from leagues.webhooks.rules.destinations import Destination

SLACK_SECTION = 3000  # characters
DISCORD_CONTENT = 2000
TEAMS_TEXT = 4000  # which keeps a card under 28 kB, however its letters are encoded
TEAMS_LINES = 60
SUPPRESS_EMBEDS = 4
CUT_SHORT = "…"

HOSTS = {
    "slack": ("hooks.slack.com", "hooks.slack-gov.com"),
    "discord": ("discord.com", "discordapp.com"),
    "teams": ("api.powerplatform.com", "logic.azure.com"),
}
# Also a line's first mark or number, which would start a list, and a dot that could make a link.
_DISCORD_MARKUP = re.compile(r"[\\*_~`|<>#\[\]@]|:(?! )|^[-+]|\.(?=[^\W\d])|(?<=\d)\.(?= )")


class Message(NamedTuple):
    lines: list[str]
    link: str = ""  # ours, and so safe to show as one
    data: dict[str, Any] = {}  # for programs


def service_at(destination: Destination) -> str:
    """Going by its host. Anything else is taken to want signed JSON."""
    host = f".{destination.host}"
    for service, domains in HOSTS.items():
        if host.endswith(tuple(f".{domain}" for domain in domains)):
            return service
    return "json"


def check_suits_service(destination: Destination) -> None:
    """Refuse an address of a chat service that could never take a message."""
    service, path = service_at(destination), destination.target
    advice = ""
    if service == "slack" and not path.startswith("/services/"):
        advice = "Use the address of a Slack app’s incoming webhook, which has /services/ in it."
    elif service == "discord" and "/webhooks/" not in path:
        advice = "Use the address from the channel’s Integrations, which has /webhooks/ in it."
    elif destination.host.endswith((".webhook.office.com", "teams.microsoft.com")):
        advice = "Use the address that a Teams workflow gives for a webhook request."
    elif service != "json" and not destination.is_secure:
        advice = "Use the address that starts with https://."
    if advice:
        raise Refusal(advice, "url", code="wrong_kind_of_url")


def for_slack(message: Message) -> dict[str, Any]:
    text = "\n".join(_fitted(message.lines, _for_slack, SLACK_SECTION))
    blocks: list[Any] = [
        {"type": "section", "text": {"type": "plain_text", "text": text, "emoji": False}}
    ]
    if message.link:
        link = {"type": "mrkdwn", "text": f"<{_for_slack(message.link)}>", "verbatim": True}
        blocks.append({"type": "context", "elements": [link]})
    # The text is for notifications.
    quiet = {"mrkdwn": False, "parse": "none", "unfurl_links": False, "unfurl_media": False}
    return {"text": text, "blocks": blocks, **quiet}


def _for_slack(line: str) -> str:
    return html.escape(line, quote=False)


def for_discord(message: Message) -> dict[str, Any]:
    link_line = f"\n<{message.link}>"
    content = "\n".join(_fitted(message.lines, _for_discord, DISCORD_CONTENT - len(link_line)))
    if message.link:
        content += link_line
    return {"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}


def _for_discord(line: str) -> str:
    return _DISCORD_MARKUP.sub(r"\\\g<0>", line)


def for_teams(message: Message) -> dict[str, Any]:
    """A TextRun, unlike a TextBlock, takes no Markdown."""
    body = []
    for line in _fitted(message.lines, _for_teams, TEAMS_TEXT, TEAMS_LINES):
        body.append({"type": "RichTextBlock", "inlines": [{"type": "TextRun", "text": line}]})
    card: dict[str, Any] = {"type": "AdaptiveCard", "version": "1.4", "body": body}
    if message.link:
        card["actions"] = [{"type": "Action.OpenUrl", "title": "Open", "url": message.link}]
    attachment = {"contentType": "application/vnd.microsoft.card.adaptive", "content": card}
    return {"type": "message", "attachments": [attachment]}


def _for_teams(line: str) -> str:
    """A card would fill in {{DATE(…)}}."""
    return line.replace("{", "{\N{WORD JOINER}")


def _fitted(
    lines: Sequence[str], escape: Callable[[str], str], most: int, most_lines: int = 1000
) -> list[str]:
    """Escaped, and cut short where they would pass `most` UTF-16 units."""
    fitted: list[str] = []
    room = most - len(CUT_SHORT)
    for line in lines:
        while not fitted and _length(escape(line)) >= room:  # something must be said
            line = line[: len(line) * 3 // 4] + CUT_SHORT
        room -= _length(escape(line)) + 1
        if room < 0 or len(fitted) == most_lines:
            return [*fitted, CUT_SHORT]
        fitted.append(escape(line))
    return fitted


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


FOR_CHAT = {"slack": for_slack, "discord": for_discord, "teams": for_teams}
