import shutil
import socket
import ssl
import subprocess
import time
import urllib.request

import pytest

from leagues.services import boards, seasons
from leagues.services.leagues import change_settings
from tests.elo_site.server import PASSWORD, Visitor, free_port
from tests.helpers import DAY, play, player

NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
  access_log off;
  client_body_temp_path t1; proxy_temp_path t2; fastcgi_temp_path t3;
  uwsgi_temp_path t4; scgi_temp_path t5;
  server {{
    listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
    location / {{ proxy_pass {site}; {headers} }}
  }}
}}"""
DOCUMENTED = "proxy_set_header Host $http_host; proxy_set_header X-Forwarded-For $remote_addr;"
CERTIFICATE = (
    "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test -addext "
    "subjectAltName=IP:127.0.0.1"
)


def wait_for(port):
    for _ in range(200):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)


@pytest.mark.parametrize("headers", ["", DOCUMENTED], ids=["bare", "documented"])
def test_behind_nginx_with_only_elo_url(install, tmp_path, headers):
    if not (nginx := shutil.which("nginx") or shutil.which("/usr/sbin/nginx")):
        pytest.skip("nginx is not installed")
    port = free_port()
    site = install(ELO_URL=f"https://127.0.0.1:{port}").start()
    subprocess.run(["openssl", *CERTIFICATE.split()], cwd=tmp_path, check=True, capture_output=True)
    (tmp_path / "nginx.conf").write_text(NGINX.format(port=port, site=site.url, headers=headers))
    with subprocess.Popen(
        [nginx, "-p", tmp_path, "-c", tmp_path / "nginx.conf", "-e", "stderr"]
    ) as proxy:
        try:
            wait_for(port)
            tls = urllib.request.HTTPSHandler(
                context=ssl.create_default_context(cafile=tmp_path / "cert.pem")
            )
            visitor = Visitor(f"https://127.0.0.1:{port}", tls)
            visitor.get(site.setup_path)
            visitor.post(site.setup_path, username="olga", password1=PASSWORD, password2=PASSWORD)
            visitor.post("/sign-out/")
            assert (
                "Create a league"
                in visitor.post("/sign-in/", username="olga", password=PASSWORD).text
            )
            demo = visitor.post("/new/demo/")
            assert (
                f'value="{demo.url}"'
                in visitor.get(demo.url.removeprefix(visitor.url) + "sharing/").text
            )
            assert demo.url.startswith(visitor.url)
            assert "max-age" in demo.headers["Strict-Transport-Security"]
            assert all(cookie.secure for cookie in visitor.cookies)
        finally:
            proxy.terminate()
    assert "no issues" in site.run("check", "--deploy", "--fail-level=WARNING").stdout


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
    for path in site.setup_path, "/l/hushhush/score/tiptoe/", "/l/hushhush/?q=%00":
        assert "Home page" in owner.get(path).text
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
    boards.save_game(league, actor, None, f"G{evil}", False)
    seasons.save_season(league, actor, None, f"S{evil}", DAY, 0)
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
