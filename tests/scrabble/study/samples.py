"""Short games whose mistakes are plain, and ways to add them."""

from tests.study_server import eventually
from tests.workspaces import DEMO

WHOLE_GAME = (DEMO["scrabble"] / "sample.gcg").read_text()
AFTER_RAT = "15/15/15/15/15/15/15/6RAT6/15/15/15/15/15/15/15"


def missed_bingo(opponent="Bob", title="Club night, 2024-03-30"):
    """Ann opens with RAT, though she holds a bingo. Her opponent's rack is unknown."""
    return (
        f"#player1 Ann_Lee Ann Lee\n#player2 {opponent} {opponent}\n#title {title}\n"
        ">Ann_Lee: AEINRST 8G RAT +6 6\n"
        f">{opponent}: OO I8 .OO +4 4\n"
    )


def send(call, files):
    return call("POST", "uploads", files=[("files", each) for each in files.items()])


def add(call, files):
    reply = send(call, files)
    assert reply.ok, reply.text
    return reply.json()


def reviewed(call, text, name="Ann Lee"):
    """Add one game as that player's, and give it once it has been reviewed."""
    call.json("PATCH", "me", json={"names": [name]})
    (number,) = add(call, {"game.gcg": text})["games"]
    eventually(lambda: not call.json("GET", "games")["waiting"], 240)
    game = call.json("GET", f"games/{number}")
    assert game["state"] == "reviewed", game["error"]
    return game


def question(call, kind="position"):
    return call.json("GET", "drills", params={"kind": kind})["question"]


def answer(call, asked, given, token="once"):
    return call("POST", f"drills/{asked['id']}/answer", json={"token": token, "answer": given})
