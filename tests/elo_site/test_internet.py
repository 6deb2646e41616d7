import re
import shutil
import ssl
import subprocess
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import pytest

from leagues.boards.services.boards import save_game
from leagues.seasons.services import save_season
from leagues.settings.services.leagues import change_settings
from tests.elo_site.server import PASSWORD, Visitor, eventually, free_port, is_listening
from tests.helpers import DAY, play, player

NGINX = """
daemon off; master_process off; pid nginx.pid; error_log error.log;
events {{}}
http {{
  access_log access.log;
  client_body_temp_path t1; proxy_temp_path t2; fastcgi_temp_path t3;
  uwsgi_temp_path t4; scgi_temp_path t5;
  server {{
    listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
    {block}
  }}
}}"""
BARE = "location / { proxy_pass http://127.0.0.1:8000; }"
CERTIFICATE = (
    "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test -addext "
    "subjectAltName=IP:127.0.0.1"
)


def documented(language):
    hosting = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text()
    return re.search(f"```{language}\n(.*?)```", hosting, re.DOTALL)[1]


@contextmanager
def through_nginx(site, port, block):
    """A visitor who reaches the site by a proxy with this in its `server` block."""
    if not (nginx := shutil.which("nginx") or shutil.which("/usr/sbin/nginx")):
        pytest.skip("nginx is not installed")
    folder = site.folder.parent
    subprocess.run(["openssl", *CERTIFICATE.split()], cwd=folder, check=True, capture_output=True)
    block = block.replace("http://127.0.0.1:8000", site.url)
    (folder / "nginx.conf").write_text(NGINX.format(port=port, block=block))
    trust = ssl.create_default_context(cafile=folder / "cert.pem")
    command = [nginx, "-p", folder, "-c", folder / "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as proxy:
        try:
            eventually(lambda: is_listening(port))
            yield Visitor(f"https://127.0.0.1:{port}", urllib.request.HTTPSHandler(context=trust))
        finally:
            proxy.terminate()


@pytest.mark.parametrize("block", [BARE, documented("nginx")], ids=["bare", "documented"])
def test_behind_nginx_with_only_elo_url(install, block):
    port = free_port()
    site = install(ELO_URL=f"https://127.0.0.1:{port}").start()
    with through_nginx(site, port, block) as visitor:
        visitor.get(site.setup_path)
        visitor.post(site.setup_path, username="olga", password1=PASSWORD, password2=PASSWORD)
        visitor.post("/sign-out/")
        home = visitor.post("/sign-in/", username="olga", password=PASSWORD)
        assert "Create a league" in home.text
        demo = visitor.post("/new/demo/")
        sharing = visitor.get(demo.url.removeprefix(visitor.url) + "sharing/")
        assert f'value="{demo.url}"' in sharing.text
        assert demo.url.startswith(visitor.url)
        assert "max-age" in demo.headers["Strict-Transport-Security"]
        assert all(cookie.secure for cookie in visitor.cookies)
    assert "no issues" in site.run("check", "--deploy", "--fail-level=WARNING").stdout


def test_the_documented_nginx_logs_no_secret_link(install, tmp_path):
    stopped_site, link = install(on="sqlite"), "/l/hushhush/score/tiptoe/"
    with through_nginx(stopped_site, free_port(), documented("nginx")) as visitor:
        assert visitor.get(link).status == 502
        assert visitor.get(link, Cookie="x" * 9000).status == 400
        assert visitor.send(link, b"", {"Content-Length": str(2**30)}).status == 413
    logs = {log.name: log.read_text() for log in tmp_path.glob("*.log")}
    assert logs == {"access.log": "", "error.log": ""}


def test_systemd_understands_the_documented_unit(tmp_path):
    if not shutil.which("systemd-analyze"):
        pytest.skip("systemd is not installed")
    unit = tmp_path / "elo-leagues.service"
    unit.write_text(documented("ini").replace("/opt/elo-leagues/bin/elo-leagues", "/bin/true"))
    verdict = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert (verdict.returncode, unit.name in verdict.stderr) == (0, False), verdict.stderr
    # systemd drops an `Environment=` line with a % in it, but reads a file as it stands.
    assert re.findall(r"^Environment\w*", unit.read_text(), re.MULTILINE) == ["EnvironmentFile"]


def test_mistakes_name_the_setting_and_secrets_stay_out_of_the_log(install):
    site = install().start()
    owner = site.owner()
    wrong_host = owner.get("/", Host="elo.example.org")
    wrong_origin = owner.send(
        "/new/demo/", b"", owner.form_headers() | {"Origin": "https://elo.example.org"}
    )
    assert [(r.status, "ELO_URL" in r.text) for r in (wrong_host, wrong_origin)] == [
        (400, True),
        (403, True),
    ]
    secret_paths = ["/l/hushhush/score/tiptoe/", "/l/hushhush/?q=%00"]
    for path in site.setup_path, *secret_paths:
        assert "Home page" in owner.get(path).text
    assert "no longer shared" in owner.get("/embed/hushhush/").text
    log = site.log.read_text()
    assert "Not Found: /l/***" in log
    assert not any(secret in log for secret in ("hushhush", "tiptoe", site.setup_path))
    assert (
        "must look like"
        in install("bad", ELO_URL="elo.example.org/club").run("serve", check=False).stderr
    )


def test_html_in_names_stays_text_under_a_strict_policy(league, actor, admin_client):
    evil = "<img src=x>\"'"
    change_settings(league, actor, name=f"L{evil}")
    save_game(league, actor, None, f"G{evil}", False)
    save_season(league, actor, None, f"S{evil}", DAY, 0)
    match = play(league, f"P{evil}", "Ben", note=f"N{evil}", game=league.boards.last().pk)
    urls = [
        league.url(name)
        for name in (
            "leaderboard",
            "versus",
            "tonight",
            "wall",
            "embed",
            "printout",
            "matches",
            "log",
            "search",
            "roster",
            "audit",
            "seasons",
            "merge",
            "boards",
        )
    ]
    urls += [league.url(name, match.pk) for name in ("match", "correct", "void")]
    urls += [
        league.url("player", player(league, f"P{evil}").pk),
        league.url("poster", "leaderboard"),
        "/",
    ]
    for url in [*urls, "/admin/leagues/match/", f"/admin/leagues/match/{match.pk}/change/"]:
        page = admin_client.get(url)
        assert (b"&lt;img src=x&gt;" in page.content, b"<img src=x" in page.content) == (
            True,
            False,
        ), url
        assert "default-src 'self'" in page["Content-Security-Policy"]
        assert "unsafe" not in page["Content-Security-Policy"]
        assert page["Referrer-Policy"] == "same-origin"
    download = admin_client.get(league.url("export", "standings.csv"))
    assert download["Content-Disposition"] == 'attachment; filename="limg-srcx-standings.csv"'
