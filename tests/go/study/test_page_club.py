"""A club's shared computer, in real Chromium, behind a real HTTPS proxy."""

import re
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest
import requests
from playwright.sync_api import expect
from urllib3.exceptions import InsecureRequestWarning

from tests.go.study.pages import (
    board,
    choose_file,
    follow,
    open_own,
    play,
    press,
    sees,
    sign_in,
    stone,
)
from tests.go.study.samples import FIXED, GAME, PASSWORD, member, numbered, written
from tests.paths import ROOT
from tests.ports import free_ports, is_listening
from tests.study_server import eventually, upload

NGINX = """daemon off; master_process off; pid nginx.pid; events {}
user root root;  # Only root heeds this. The default group may not exist.
http {
  access_log off; client_body_temp_path t; proxy_temp_path t;
  fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
  server {
    listen 127.0.0.1:%d ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
    %s
  }
}"""


@pytest.fixture
def behind_https(tmp_path):
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if not (program and shutil.which("openssl")):
        pytest.skip("nginx and openssl are needed")
    proxies = []

    def proxy(server):
        keys = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=x -keyout key.pem -out cert.pem"
        subprocess.run(keys.split(), cwd=tmp_path, check=True, capture_output=True)
        (port,) = free_ports(1)
        guide = (ROOT / "docs/players/go.md").read_text()
        location = re.search("(?s)```nginx(.*?)```", guide)[1].replace(":8719", f":{server.port}")
        (tmp_path / "nginx.conf").write_text(NGINX % (port, location))
        proxies.append(subprocess.Popen([program, "-p", tmp_path, "-c", "nginx.conf", "-e", "log"]))
        eventually(lambda: is_listening(port) or proxies[-1].poll() is not None)
        return f"https://127.0.0.1:{port}"

    yield proxy
    for each in proxies:
        each.terminate()
        each.wait()


def join(page, server, name):
    page.get_by_label("join code").fill(server.join_code)
    sign_in(page, name, "Create an account")
    press(page, "Beginner (18k)")
    expect(board(page)).to_be_visible()


def attempts(server, name):
    call = server.client()
    call("POST", "account/login", json={"name": name} | PASSWORD)
    return len(call("GET", "history").json()["attempts"])


def test_the_next_member_sees_nothing_of_the_last_in_any_tab(start, visit, behind_https, device):
    server = start("--club")
    url = behind_https(server)
    first = visit(server, device, rank=False, url=url, ignore_https_errors=True)
    join(first, server, "Émile")
    sees(first, "Émile")
    flags = [(cookie["secure"], cookie["httpOnly"]) for cookie in first.context.cookies()]
    assert flags == [(True, True)] * 2
    open_own(first, FIXED)
    second = first.context.new_page()
    second.goto(f"{url}/search")
    choose_file(second, "Upload a game", "game.sgf", GAME)
    expect(stone(second, "kk")).to_be_visible()
    press(first, "Log out")
    sees(second, "Log in")
    expect(second.locator(".goban")).to_have_count(0)
    first.wait_for_url(f"{url}/")
    join(first, server, "bob")
    expect(second.locator("#member a")).to_have_text("bob")
    follow(second, "Search")
    expect(second.locator("h1")).to_have_text("Search")
    expect(second.locator(".live .stone")).to_have_count(0)
    follow(second, "Books")
    expect(second.locator(".books a")).to_have_text(["Generated problems"])
    expect(second.locator("#uploads li")).to_have_count(0)


def test_a_client_cannot_choose_its_address_behind_the_documented_proxy(start, behind_https):
    server = start("--club")
    member(server, "ann")
    url = f"{behind_https(server)}/api/account/login"
    guess = {"name": "ann", "password": "a wrong guess"}
    with pytest.warns(InsecureRequestWarning):
        replies = [
            requests.post(
                url, json=guess, headers={"X-Forwarded-For": f"192.0.2.{n}"}, verify=False
            )
            for n in range(6)
        ]
    assert [reply.status_code for reply in replies] == [401] * 5 + [429]


def test_removing_from_a_book_that_joins_the_clubs_names_the_members_part(
    start, visit, built, tmp_path
):
    server = start("--club")
    written(tmp_path, {f"Cho/{n}.sgf": numbered(n) for n in range(1, 7)})
    built.boardlab("go", "import", tmp_path / "Cho", "--db", server.db)
    upload(member(server, "ann"), {f"Cho/{n}.sgf": numbered(n) for n in (7, 8)})
    page = visit(server, rank=False)
    sign_in(page, "ann")
    press(page, "Beginner (18k)")
    follow(page, "Books")
    expect(page.locator(".books li").last).to_contain_text("Cho · 0 of 8 tried")
    questions = []
    page.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.accept()))
    press(page, "Remove")
    expect(page.locator(".books li").last).to_contain_text("Cho · 0 of 6 tried")
    assert "the 2 problems that you added to Cho? It keeps its 6" in questions[0]
    assert "7.sgf, 8.sgf" in questions[0]


def test_a_miss_from_a_page_of_another_account_waits_for_its_owner(start, visit):
    server = start("--club")
    member(server, "bob")
    page = visit(server, rank=False)
    join(page, server, "ann")
    open_own(page, FIXED)
    login = f"{server.url}/api/account/login"
    page.request.post(login, data={"name": "bob"} | PASSWORD)  # No page is told.
    play(page, "aa")
    expect(page.locator("#member a")).to_have_text("bob")
    expect(page.get_by_text("<img src=x")).to_have_count(0)
    assert [attempts(server, name) for name in ("ann", "bob")] == [0, 0]
    press(page, "Log out")
    sign_in(page, "ANN")
    expect(board(page)).to_be_visible()
    assert [attempts(server, name) for name in ("ann", "bob")] == [1, 0]


def test_an_expired_login_leads_to_the_form_and_back_and_the_password_changes(start, visit, device):
    server = start("--club")
    page = visit(server, device, rank=False)
    sign_in(page, " ")
    sees(page, "The name cannot be blank.")
    sign_in(page, "ann", "Create an account")
    sees(page, "A new account needs the club's join code.")
    join(page, server, "ann")
    open_own(page, FIXED)
    address = page.url
    with closing(sqlite3.connect(server.db)) as connection, connection:
        connection.execute("UPDATE sessions SET expires = 0")
    play(page, "aa")
    sees(page, "You have been logged out")
    sign_in(page, "ann")
    sees(page, "<img src=x")
    assert (page.url, attempts(server, "ann")) == (address, 1)
    follow(page, "ann")
    page.get_by_label("Current password").fill("correct horse")
    page.get_by_label("New password").fill("battery staple")
    press(page, "Change password")
    sees(page, "Your password is changed")
    press(page, "Log out")
    sign_in(page, "ann", password="battery staple")
    expect(page).to_have_url(re.compile("/problem/"))
