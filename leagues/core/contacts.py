"""The phone number or e-mail address that a player shares with their opponents."""

import re
from urllib.parse import quote

MAX_CONTACT = 100
_PHONE = r"\+?[0-9(][0-9 ()./-]{3,}[0-9]"
_EMAIL = r"[^@\s]+@[^@\s]+\.[^@\s]+"
CONTACT_PATTERN = rf"^({_PHONE}|{_EMAIL})$"


def contact_url(contact: str) -> str:
    if "@" in contact:
        return f"mailto:{quote(contact, safe='@')}"
    return f"tel:{re.sub('[^+0-9]', '', contact.replace('(0)', ''))}"
