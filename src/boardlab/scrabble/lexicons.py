"""What is published about the English lexicons: their names, and their two-letter words."""

import re
from collections.abc import Container, Iterable
from enum import StrEnum


class Family(StrEnum):
    """The lexicons of one family differ in few words."""

    AMERICAN = "North American"
    COLLINS = "Collins"
    COMMON = "Common English"


PREFIXES = {
    Family.AMERICAN: ("NWL", "TWL", "OWL", "OTCWL", "OSPD", "NSWL"),
    Family.COLLINS: ("CSW", "SOWPODS", "OSW"),
    Family.COMMON: ("ECWL", "CEL"),
}
"""How the names of each family's lexicons begin."""

_AMERICAN_TWOS = """
    AA AB AD AE AG AH AI AL AM AN AR AS AT AW AX AY BA BE BI BO BY DA DE DO ED EF EH EL EM EN ER
    ES ET EW EX FA FE GI GO HA HE HI HM HO ID IF IN IS IT JO KA KI LA LI LO MA ME MI MM MO MU MY
    NA NE NO NU OD OE OF OH OI OK OM ON OP OR OS OW OX OY PA PE PI PO QI RE SH SI SO TA TE TI TO
    UH UM UN UP US UT WE WO XI XU YA YE YO ZA
"""
_COLLINS_ONLY_TWOS = "CH DI EA EE FY GU IO JA KO KY NY OB OO OU ST UG UR YU ZE ZO"
AMERICAN_TWOS = frozenset(_AMERICAN_TWOS.split())
COLLINS_TWOS = AMERICAN_TWOS | frozenset(_COLLINS_ONLY_TWOS.split())

_TWOS_ADDED = {
    Family.AMERICAN: {2006: "FE KI OI QI ZA", 2014: "DA GI PO TE", 2018: "EW OK"},
    Family.COLLINS: {2007: "FE KI ZA", 2019: "EW OK ZE"},
    Family.COMMON: {},
}
_NUMBERED_EDITIONS = {
    **dict.fromkeys(("OWL1", "OTCWL1", "OSPD3"), 1998),
    **dict.fromkeys(("OWL2", "OTCWL2", "OSPD4"), 2006),
    **dict.fromkeys(("OWL3", "OTCWL3", "OSPD5"), 2014),
}

SIGNS_OF_COLLINS = 4
"""A North American game seldom has this many words that only the Collins list holds."""


def family(name: str) -> Family | None:
    """Return the family of a lexicon such as NWL23, or None if its name is unknown."""
    return next((each for each, starts in PREFIXES.items() if name.startswith(starts)), None)


def told_by(
    stood: Iterable[str], american: Container[str], collins: Container[str]
) -> Family | None:
    """Return Collins if the words that stood in a game show it.

    Nothing shows that a game is North American, since Collins allows nearly all of its words.
    """
    signs = {word for word in stood if word not in american and word in collins}
    return Family.COLLINS if len(signs) >= SIGNS_OF_COLLINS else None


def later_twos(name: str) -> frozenset[str]:
    """Return the two-letter words that joined a lexicon's family after this edition."""
    own = family(name)
    year = _year(name)
    if own is None or year is None:
        return frozenset()
    later = (words for added, words in _TWOS_ADDED[own].items() if added > year)
    return frozenset(" ".join(later).split())


def _year(name: str) -> int | None:
    if name in _NUMBERED_EDITIONS:
        return _NUMBERED_EDITIONS[name]
    found = re.fullmatch(r"[A-Z]+[-_ ]?(?:19|20)?(\d\d)", name)
    if not found:
        return None
    short = int(found[1])
    return short + (1900 if short > 70 else 2000)
