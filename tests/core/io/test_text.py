import pytest

from boardlab.core.io.text import decode

SENTENCES = {
    "cp1252": "Zoë a joué très bien, mais René a gagné la dernière partie à Orléans.",
    "cp932": "黒先で白を殺してください。表の手は失敗です。",
    "euc_jp": "黒先で白を殺してください。コウは失敗です。",
    "iso2022_jp": "黒先で白を殺してください。ポイントは隅です。",
    "cp949": "흑이 먼저 두어서 백을 잡는 문제입니다.",
    "gb18030": "黑先杀白。请找出正确的一手。打劫算失败。",
    "big5": "黑先殺白。請找出正確的一手也成功。",
    "cp1251": "Ход белых. Найдите лучший ход и убейте группу чёрных.",
}


@pytest.mark.parametrize("encoding", SENTENCES)
def test_a_sentence_is_enough_however_far_into_the_file_it_comes(encoding):
    for before in ("", "(;B[aa];W[bb])\n" * 10_000):
        text = f"{before}(;C[{SENTENCES[encoding]}]){before}"
        assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(encoding, newline):
    assert decode(f"Zoë{newline}René{newline}".encode(encoding)) == "Zoë\nRené\n"


@pytest.mark.parametrize(
    ("text", "encoding", "declared"),
    [
        ("表", "cp932", "Shift_JIS"),
        ("①", "cp932", "Shift_JIS"),
        ("똠", "cp949", "EUC-KR"),
        ("“Café…”", "cp1252", "Windows-1252"),
        ("Zoë", "latin-1", "ISO-8859-1"),
        ("Łucja", "iso8859-2", "ISO-8859-2"),
        ("Łucja", "utf-8", "ISO-8859-2"),
    ],
)
def test_a_declaration_settles_a_few_bytes(text, encoding, declared):
    assert decode(f"(;C[{text}])".encode(encoding), declared) == f"(;C[{text}])"
