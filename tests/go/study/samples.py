"""Small problems and games, made up for these tests."""

import io
import zipfile

PASSWORD = {"password": "correct horse"}
PROBLEM = "(;SZ[9]AB[ab][bb][cb]AW[ac][bc][cc][db];B[ba]C[Correct])"
# Their text names a colour and a point, so they are never flipped or recoloured.
FIXED = """(;SZ[9]AB[ab][bb][cb][db][da][hh][gi]AW[ac][bc][cc][dc][ec][eb][ea][hi][ih][fi]
C[Black lives near A9. <img src=x onerror=alert(1)>]
(;B[ba]C[The vital point.];W[fa];B[ii]C[Correct. Two eyes.])
(;B[aa]C[Too slow.];W[ba]C[One eye only.];B[ca]C[It takes one stone.];W[ba]C[And dies.]))"""
KO = "(;SZ[5]AB[ba][ab][bc]AW[ca][bb][db][cc][de][ed]C[Black at C4?])"
GAME = "(;SZ[13]PB[Ann]PW[Bob]RE[W+R];B[cc];W[dc];B[cd];W[dd];B[kk])"
OLD_GAME = "(;SZ[19]AB[dp][pd]AW[dd][pp]PB[Huang]PW[Xu]RE[B+3];W[qf];B[nc];W[cn])"
WIDE = "(;SZ[19]AB[aa][ss]AW[as][sa]C[Black at K10.];B[jj]C[Correct])"


def three_in_a_row(lines=""):
    """Black lives at B9, `ba`, and nowhere else. Any reader proves it."""
    return f"(;SZ[9]AB[ab][bb][cb][db][da]AW[ac][bc][cc][dc][ec][eb][ea]C[Black, near A9.]{lines})"


def lost_corner(elsewhere="ii", players="PB[Émile]PW[Bob]"):
    """A game in which Black reaches `three_in_a_row`, and at move 15 plays `elsewhere`."""
    black = ["gg", "gh", "ab", "bb", "cb", "db", "da", elsewhere]
    white = ["ac", "bc", "cc", "dc", "ec", "eb", "ea", "ba"]
    moves = "".join(f";B[{b}];W[{w}]" for b, w in zip(black, white, strict=True))
    return f"(;SZ[9]{players}RE[W+R]{moves})"


def numbered(number, answer="aa"):
    """A different problem for each number up to 2,047."""
    stones = "".join(f"[{chr(97 + bit)}d]" for bit in range(11) if number >> bit & 1)
    return f"(;SZ[13]AB[ab][bb]AW[ac]{stones};B[{answer}]C[Correct])"


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        for name, data in files.items():
            opened.writestr(name, data)
    return archive.getvalue()


def written(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)


def newcomer(server, name):
    return {"name": name, "join_code": server.join_code} | PASSWORD


def member(server, name):
    call = server.client()
    assert call("POST", "account/register", json=newcomer(server, name)).ok
    return call
