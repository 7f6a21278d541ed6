"""Real turns printed in the write-up of the Kaggle competition, with the humans' names replaced.

A turn is a rack, a location, a move and its points. BetterBot plays on the right.
"""

from tests.scrabble import gcg_text

_GAMES = [
    """
    ?EEEFJN 8G JEE +20         | CEGILRT J6 GIRL +20
    ?EFNRRU 7I F.R +19         | CEEITYZ 10G CITY +34
    ?ELNORU 6J .UL +6          | AEEIIIZ L6 .EI +11
    ?ENOORU G10 .OO +5         | AEIIPSZ H12 PIES +34
    ?ENNORU 15A REUNiON. +74   | AADEFIZ B12 FAZ. +32
    ANOOQUV 14B .OO +16        | ADEITUX 12B .AUX +28
    ACNQUVY 11D YA +33         | ABDDEIT 14F DI.D +19
    CNPQUVW K5 P.. +10         | AABEELT E11 ..E +10
    ACNQUVW M8 NAW +9          | AABELLT M3 BALL +17
    BCNQUVW 4L W.B +16         | AAENTTT N9 TEAT +15
    CKNQTUV 12L CU. +10        | AHIMNTT L1 THA. +15
    DEKNQTV O8 VENT +32        | EGIMMNT 1J ME.ING +27
    DEGKQSS K12 SEG +10        | AHIMSTV H4 VITA. +20
    ADIKOQS G5 QI +24          | DEHMORS F6 HO +27
    ?ADKOOS 15K SOAKs +32      | DEEIMRS E1 DERMIS +25
    """,
    """
    AAEGNTX H8 AX +18          | ?AEHNOY G7 AHOY +27
    AAEGNTT F9 GAT +24         | ?ADEENN 12A ANNExED +71
    ?AEFNOT C7 FONTA.gE +80    | DEJLTWW A11 J.WED +48
    CINOOOR B6 COO +18         | FILRRTW 8A W..F +42
    INORRSU 7G .R +12          | EEILRRT I4 RILE +9
    EINORSU 10B U. +4          | EELOPRT 5E REPT.LE +36
    DEINORS 15C SORDINE +88    | IILMOSS L1 LIMOS +26
    DIIOSUU 3K U.U +10         | AIIKNSU 1L .INK +24
    ADIIIOS -III +0            | AAIORSU J7 AURA +10
    ABDENOS 4D DOB +18
    """,
    """
    EFOPRST 8D FORPETS +82     | BEEEIIN F7 B.IE +8
    GNNOQWW E10 WOW +23        | EEEIIMN D11 NEEM +24
    EGIKNNQ J6 QI. +32         | DEEGIIT K3 DIGIT +27
    EGKNNUY 4H KEY.NG +38      | EEEINTZ M4 .EEZ +24
    ?LMNORU 5C UNMORaL +73     | ACEINRT 14A ANE.IC +32
    DLPSTTU A12 PL.T +27       | CDEEFRT C12 FR.T +27
    DELRSTU H7 R.SULTED +60    | ACDEEIJ J2 JA. +32
    ?AADHOU N5 AHA +40         | ABCDEEI D1 CABI. +24
    ?ADIOTU 1D .OATI +21       | DEEGHNS O7 GHEE +37
    ?AADORU - +0               | DINSVXY 2F XI +52
    ?AADORU - +0               | DNORSVY 13G V.NDORS +32
    ?AADORU - +0               | ELOSUVY L8 VOYEU. +32
    ?AADORU - +0               | AILNOS 14L SOIL +23
    ?AADORU - +0               | AN 3B NA. +10
    """,
]


def _gcg(text):
    pairs = (
        zip(("human", "BetterBot"), line.split("|"), strict=False)
        for line in text.strip().split("\n")
    )
    return "\n".join(f">{name}: {turn.strip()}" for pair in pairs for name, turn in pair)


def games():
    return [gcg_text.parse("known", _gcg(text)) for text in _GAMES]
