"""One game to and from its GCG text."""

from boardlab.core.base.errors import BadRecord
from boardlab.core.io.archives import Member
from boardlab.scrabble.formats import gcg
from boardlab.scrabble.game import END


def parse(name, text):
    (game,) = gcg.read(Member(name, text.encode()))
    if isinstance(game, BadRecord):
        raise game
    return game


def write(game, turns):
    lines = ["#character-encoding UTF-8"]
    lines += [f"#player{seat} {name} {name}" for seat, name in enumerate(game.players, 1)]
    if lexicon := game.details.get("lexicon"):
        lines.append(f"#lexicon {lexicon}")
    for event, _, _, score, *_ in turns:
        rack = event.rack or ("" if event.turn_type == END else "UNKNOWN")
        parts = (rack, event.location, event.move, f"{event.points:+d}", str(score))
        lines.append(f">{event.nickname}: {' '.join(filter(None, parts))}")
    for seat, name in enumerate(game.players, 1):
        if name in game.last_racks:
            lines.append(f"#rack{seat} {game.last_racks[name]}")
    return "\n".join(lines) + "\n"
