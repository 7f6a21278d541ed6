"""The real Kaggle client, against a stand-in on loopback."""

import json
import sys
import time

import pytest
from kagglesdk import kaggle_env

from boardlab.core.base.errors import BoardlabError
from boardlab.scrabble.formats.kaggle_client import Competition
from tests.workspaces import DEMO

SECRET = "not-a-real-key"
SIGNATURE = "not-a-real-signature"
SETTINGS = {"timeout": 0.5, "tries": 2, "backoff": 0}
ZIP = (DEMO["scrabble"] / "competition.zip").read_bytes()


class Kaggle:
    """Answers each call from `answers`: JSON, a status, a function, or a list of those in turn."""

    def __init__(self, serve):
        self.url, self.calls = serve(self.answer), []
        self.answers = {
            "DownloadDataFiles": lambda r: r.reply(status=302, Location=f"{self.url}/data.zip"),
            "data.zip": lambda request: request.reply(ZIP),
            "GetSubmissionLimits": {"numAllowedNow": 5},
            "StartSubmissionUpload": {"token": "t", "createUrl": f"{self.url}/upload?{SIGNATURE}"},
            "upload": {},
            "CreateSubmission": {"ref": 7},
            "ListSubmissions": [
                {"submissions": [{"ref": 7, "status": "PENDING"}]},
                {"submissions": [{"ref": 7, "status": "COMPLETE", "publicScore": "12.5"}]},
            ],
        }

    def answer(self, request):
        name = request.path.partition("?")[0].rpartition("/")[2]
        self.calls.append((name, request.body))
        answer = self.answers[name]
        answer = answer.pop(0) if isinstance(answer, list) else answer
        if callable(answer):
            return answer(request)
        status, body = (answer, {}) if isinstance(answer, int) else (200, answer)
        return request.reply(json.dumps(body).encode(), status, Content_Type="application/json")

    def bodies(self, name):
        return [body for call, body in self.calls if call == name]


@pytest.fixture
def kaggle(serve, monkeypatch, tmp_path):
    stand_in = Kaggle(serve)
    for environment in kaggle_env.KaggleEnv:
        monkeypatch.setitem(kaggle_env._env_to_endpoint, environment, stand_in.url)
    for name in ("HOME", "KAGGLE_CONFIG_DIR", "BOARDLAB_CACHE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("https_proxy", stand_in.url)  # A child process must not reach Kaggle either.
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.delenv("KAGGLE_API_TOKEN", raising=False)
    monkeypatch.setenv("KAGGLE_USERNAME", "tester")
    monkeypatch.setenv("KAGGLE_KEY", SECRET)
    for name in [name for name in sys.modules if name.partition(".")[0] == "kaggle"]:
        monkeypatch.delitem(sys.modules, name)
    return stand_in


def stall(request):
    time.sleep(1)


def echo_secrets(request):
    message = f"{SECRET} may not use http://127.0.0.1/upload?{SIGNATURE}"
    request.reply(json.dumps({"message": message}).encode(), 400)


def refusal(code, message):
    body = json.dumps({"error": {"code": code, "message": message}}).encode()
    return lambda request: request.reply(body, code)


@pytest.fixture
def submit(tmp_path):
    (tmp_path / "s.csv").write_text("game_id,points\n1,2\n")
    return lambda: Competition("scrabble-point-value", SETTINGS).submit(tmp_path / "s.csv", "test")


def test_the_download_is_fetched_once_and_only_upload_sends(kaggle, workspace):
    assert "demo data" in workspace.boardlab("scrabble", "submit", "--upload").error
    key = "data.scrabble.competition"
    workspace.configure(
        f"{key}.path=data/no-path", f"{key}.kaggle=scrabble-point-value", "download.backoff=0"
    )
    results = [workspace.boardlab("scrabble", "download") for _ in range(2)]
    assert (
        workspace / "data/scrabble/raw/competition/scrabble-point-value.zip"
    ).read_bytes() == ZIP
    results.append(workspace.shell("dvc", "repro", "scrabble-download"))  # The zip is cached.
    assert "scrabble-download" in results[-1].stages_run
    metrics = workspace / "metrics/scrabble.json"
    metrics.write_text(metrics.read_text().replace('"demo"', '"kaggle"'))
    results.append(workspace.boardlab("scrabble", "submit"))
    assert [name for name, _ in kaggle.calls] == ["DownloadDataFiles", "data.zip"]
    results.append(workspace.boardlab("scrabble", "submit", "--upload"))
    assert "public score: 12.5" in results[-1].out
    assert kaggle.bodies("upload") == [(workspace / "outputs/scrabble/submission.csv").read_bytes()]
    stored = [(workspace / name).read_text() for name in ("params.yaml", "dvc.lock")]
    assert SECRET not in str([results, stored])


@pytest.mark.parametrize(
    ("call", "answer", "message", "submissions"),
    [
        ("GetSubmissionLimits", 401, "rejected the credentials", 0),
        ("GetSubmissionLimits", 403, "Accept the competition's rules", 0),
        ("GetSubmissionLimits", {"numToday": 5}, "quota is spent", 0),
        ("GetSubmissionLimits", 429, "limiting requests", 0),
        ("GetSubmissionLimits", echo_secrets, "HTTP 400: .* may not use", 0),
        ("GetSubmissionLimits", refusal(400, "The competition is over"), "competition is over", 0),
        ("GetSubmissionLimits", refusal(403, "Verify your phone"), r"phone\)\.$", 0),
        ("GetSubmissionLimits", refusal(403, "Accept the rules"), "/rules", 0),
        ("GetSubmissionLimits", {"numTotal": 9, "limitedByTotal": True}, "9 submissions, the", 0),
        ("upload", 400, "did not take the submission", 0),
        ("upload", stall, "did not take the submission", 0),
        ("CreateSubmission", 429, "limiting requests.*not sent again", 1),
        ("CreateSubmission", lambda request: None, "cut short.*not sent again", 1),
        ("CreateSubmission", 503, "not sent again", 1),
        ("CreateSubmission", stall, "no answer.*not sent again", 1),
        (
            "ListSubmissions",
            {"submissions": [{"ref": 7, "status": "ERROR", "errorDescription": "3 rows short"}]},
            "refused the submission: 3 rows short",
            1,
        ),
    ],
)
def test_a_refusal_is_named_and_nothing_is_submitted_twice(
    kaggle, submit, capsys, caplog, call, answer, message, submissions
):
    kaggle.answers[call] = answer
    with pytest.raises(BoardlabError, match=message) as refused:
        submit()
    assert len(kaggle.bodies("CreateSubmission")) == submissions
    assert len(kaggle.bodies("upload")) <= 1
    shown = f"{refused.value} {capsys.readouterr()} {caplog.text}"
    assert SECRET not in shown and SIGNATURE not in shown


def test_a_submission_that_was_taken_does_not_fail_for_want_of_its_score(kaggle, submit, capsys):
    kaggle.answers["ListSubmissions"] = 429
    assert submit() is None
    assert "the submission stands" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("call", "answer", "message"),
    [
        ("DownloadDataFiles", 403, "Accept the competition's rules"),
        ("data.zip", lambda request: request.reply(b"<html>"), "did not send a zip"),
    ],
)
def test_a_failed_download_is_named_and_leaves_no_file(kaggle, tmp_path, call, answer, message):
    kaggle.answers[call] = answer
    with pytest.raises(BoardlabError, match=message):
        Competition("scrabble-point-value", SETTINGS).download()
    assert not list(tmp_path.rglob("*.zip"))


def test_a_passing_429_is_retried(kaggle, submit):
    kaggle.answers["GetSubmissionLimits"] = [429, {"numAllowedNow": 1}]
    assert submit() == "12.5"


def test_no_credentials_is_a_plain_message(kaggle, submit, monkeypatch):
    monkeypatch.delenv("KAGGLE_KEY")
    monkeypatch.delenv("KAGGLE_USERNAME")
    with pytest.raises(BoardlabError, match="no Kaggle credentials"):
        submit()
    assert kaggle.calls == []


def test_a_download_that_is_always_cut_is_named(kaggle, tmp_path, monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    kaggle.answers["data.zip"] = lambda request: request.reply(ZIP[:100], length=len(ZIP))
    with pytest.raises(BoardlabError, match="cut short"):
        Competition("scrabble-point-value", SETTINGS).download()
    assert not list(tmp_path.rglob("*.zip"))


def test_a_token_signs_in_and_is_never_shown(kaggle, submit, monkeypatch, capsys):
    monkeypatch.delenv("KAGGLE_KEY")
    monkeypatch.delenv("KAGGLE_USERNAME")
    monkeypatch.setenv("KAGGLE_API_TOKEN", SECRET)
    kaggle.answers["IntrospectToken"] = {"active": True, "username": "tester"}
    kaggle.answers["CreateSubmission"] = echo_secrets
    with pytest.raises(BoardlabError, match="HTTP 400") as refused:
        submit()
    assert SECRET not in f"{refused.value} {capsys.readouterr()}"


def test_an_expired_token_is_called_so(kaggle, submit, monkeypatch):
    monkeypatch.delenv("KAGGLE_KEY")
    monkeypatch.setenv("KAGGLE_API_TOKEN", SECRET)
    kaggle.answers["IntrospectToken"] = {"active": False}
    with pytest.raises(BoardlabError, match="token in KAGGLE_API_TOKEN has expired"):
        submit()


def test_limits_that_are_all_zero_are_a_newcomers(kaggle, submit):
    kaggle.answers["GetSubmissionLimits"] = {}
    assert submit() == "12.5"
