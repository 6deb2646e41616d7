"""A signed cookie that lets an organiser send a large file to one league's import page.

The server must judge a request by its headers, before it stores the body and without the database.
The pass allows only the size: the page still checks who is asking.
"""

import datetime as dt

from django.core import signing
from django.http import HttpRequest, HttpResponse, parse_cookie

COOKIE = "upload-pass"
GOOD_FOR = dt.timedelta(days=1)


def give(request: HttpRequest, page: HttpResponse) -> None:
    page.set_cookie(
        COOKIE,
        signing.dumps(request.path, salt=COOKIE),
        max_age=GOOD_FOR,
        path=request.path,
        secure=request.is_secure(),
        httponly=True,
        samesite="Strict",
    )


def is_held(path: str, cookie_header: str) -> bool:
    signed_path = parse_cookie(cookie_header).get(COOKIE, "")
    try:
        return bool(signing.loads(signed_path, salt=COOKIE, max_age=GOOD_FOR) == path)
    except (signing.BadSignature, ValueError):
        return False
