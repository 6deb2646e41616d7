"""A script with a token."""

import json

from django.test import Client

from leagues.api.services import create_token
from leagues.core.change import COMMAND

ROOT = "/api/v1/league/"


class Script:
    def __init__(self, league, scope="write", name=None):
        self.token, self.code = create_token(league, COMMAND, name or f"{scope} bot", scope)
        self.client = Client(enforce_csrf_checks=True, headers=self.headers)

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.code}"}

    def send(self, method, path, body=None, **headers):
        text = "" if body is None else json.dumps(body)
        return self.client.generic(method, ROOT + path, text, "application/json", headers=headers)

    def get(self, path, **query):
        return content_of(self.client.get(ROOT + path, query), 200)

    def post(self, path, status=201, /, **body):
        return content_of(self.send("POST", path, body or None), status)

    def patch(self, path, status=200, /, **body):
        return content_of(self.send("PATCH", path, body), status)

    def everything(self, path, **query):
        page = self.get(path, **query)
        items = page["items"]
        while page["next"]:
            page = self.get(path, cursor=page["next"], **query)
            items += page["items"]
        return items


def content_of(response, status):
    assert response.status_code == status, response.content
    content = response.json()
    return content["error"] if status >= 400 else content
