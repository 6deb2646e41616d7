"""The API keeps to its OpenAPI document, and the examples on its page run."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import requests
import schemathesis

from leagues.settings.services.leagues import create_league
from tests.browsing import Browser
from tests.full_competitions import add_competitions
from tests.full_league import build_full_league
from tests.helpers import ratings
from tests.leagues.api.calling import ROOT, Script

CHECKS = [
    *("not_a_server_error", "status_code_conformance", "content_type_conformance"),
    *("response_schema_conformance", "negative_data_rejection", "ignored_auth"),
]


@pytest.mark.slow
def test_schemathesis_finds_no_fault(live_server, actor, tmp_path):
    league = build_full_league(actor)
    add_competitions(league, actor)
    examples = os.environ.get("ELO_TEST_EXAMPLES", "15")
    command = [
        Path(sys.executable).with_name("schemathesis"),
        *("run", f"{live_server.url}{ROOT}openapi.json", "--seed=1", f"--max-examples={examples}"),
        f"--header=Authorization: Bearer {Script(league).code}",
        f"--checks={','.join(CHECKS)}",
    ]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=1200)
    assert done.returncode == 0, done.stdout[-6000:]
    assert ratings(league)


def test_every_reply_of_a_full_league_is_as_the_document_says(actor):
    league = build_full_league(actor)
    add_competitions(league, actor)
    script = Script(league)
    schema = schemathesis.openapi.from_dict(script.get("openapi.json"))
    for kind, key in ("matches", "match"), ("players", "player"), ("competitions", "competition"):
        schema[ROOT + kind]["GET"].validate_response(_as_sent(script, kind))
        for each in script.everything(kind):
            reply = _as_sent(script, f"{kind}/{each['id']}")
            schema[f"{ROOT}{kind}/{{{key}_id}}"]["GET"].validate_response(reply)
    assert schema[f"{ROOT}standings"]["GET"].is_valid_response(_as_sent(script, "standings"))


def _as_sent(script, path):
    reply = script.send("GET", path)
    assert reply.status_code == 200
    request = requests.Request("GET", f"http://testserver{ROOT}{path}").prepare()
    headers = {"content-type": [reply["Content-Type"]]}
    return schemathesis.Response(200, headers, reply.content, request, elapsed=0, verify=False)


def test_the_pages_examples_run(live_server, actor):
    if not all(map(shutil.which, ["bash", "curl", "jq"])):
        pytest.skip("bash, curl and jq are needed")
    league = create_league(actor, name="Office")
    page = Browser().open("/").follow("API")
    examples = "\n".join(code.text for code in page.html.select("code.language-sh"))
    assert "127.0.0.1:8000" not in examples
    script = "set -eo pipefail\n" + examples.replace("http://testserver", live_server.url)
    environment = {"PATH": os.environ["PATH"], "TOKEN": Script(league).code}
    done = subprocess.run(
        ["bash", "-c", script], env=environment, capture_output=True, text=True, timeout=120
    )
    assert (done.returncode, '"error"' in done.stdout) == (0, False), (
        done.stdout[-1000:] + done.stderr
    )
    assert '"name": "Ana", "before": 1500.0, "after": 1516.0, "change": 16.0}' in done.stdout
    assert '{"place":1,"entrant":["Dev"]}' in done.stdout
    assert "1499.2636" in done.stdout
    assert league.matches.counting().count() == 6

    targets = [link["href"] for link in page.html.select("main a")]
    assert all(page.html.find(id=target.removeprefix("#")) for target in targets)
