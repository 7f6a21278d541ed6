"""`boardlab settings`: what a player says once."""

from pathlib import Path

import click

from boardlab.cli.shared import json_option, print_json
from boardlab.core.base import player_settings
from boardlab.core.base.console import note, table
from boardlab.core.base.errors import BoardlabError


def _lexicon(name: str) -> str:
    from boardlab.scrabble import lexicons

    if lexicons.family(name.upper()) is None:
        starts = ", ".join(start for each in lexicons.PREFIXES.values() for start in each)
        raise BoardlabError(f"the lexicon {name} is unknown. Its name may begin {starts}")
    return name.upper()


def _word_list(path: str) -> str:
    from boardlab.scrabble.formats import words

    whole_path = Path(path).expanduser().resolve()
    words.read_path(whole_path)
    return str(whole_path)


_CHECKS = {"lexicon": _lexicon, "words": _word_list}


@click.command()
@click.argument("changes", nargs=-1, metavar="[KEY=VALUE]...")
@json_option
def settings(changes: tuple[str, ...], as_json: bool) -> None:
    """Show or save your own settings, which hold in every folder. KEY= forgets one.

    \b
    lexicon=NWL23    Scrabble's lexicon, for the games that name none
    words=CSW21.txt  your own Scrabble word list
    """
    saved = player_settings.load()
    for change in changes:
        key, equals, value = change.partition("=")
        if key not in _CHECKS or not equals:
            raise BoardlabError(f"{change} is not one of {', '.join(f'{k}=...' for k in _CHECKS)}")
        if value:
            saved[key] = _CHECKS[key](value)
        else:
            saved.pop(key, None)
    if changes:
        player_settings.save(saved)
    note(f"Your settings are kept in {player_settings.path()}.")
    if as_json:
        print_json({key: saved.get(key) for key in _CHECKS})
    else:
        click.echo(table(("key", "value"), [(key, saved.get(key, "not set")) for key in _CHECKS]))
