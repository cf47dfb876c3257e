"""Which encoding a file's bytes are in. chardet decides; we choose what it is shown."""

import re

import chardet

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
ENCODINGS = ["ascii", *UNICODE, "cp1252", "cp1250", "cp1251", "gb18030", "big5", "cp932"]
CENTRAL_LETTERS = set("ąăćčđęěľłńňőřśşťţůűźżĄĂĆČĎĐĘĚĽŁŃŇŐŘŚŞŤŢŮŰŹŻ".encode("cp1250"))
# The later bytes of a Chinese or Japanese character can be ASCII letters and, in GB18030, digits.
FOREIGN_WORD = re.compile(rb"(?<![A-Za-z])[A-Za-z]*+[\x80-\xff](?:[\x40-\xff]|\d[\x81-\xfe]\d)*+")
# £ and ³ are also the Polish Ł and ł, so they count as signs only where no word goes on after them.
WESTERN_SIGNS = re.compile(
    "(?:[ -~]|[°€µ²±×½©®‘’“”–—…\xa0](?![¡-ÿ])|£(?![a-z¡-ÿ])|(?<=m)³$)*+".encode("cp1252")
)


def guess_encoding(data: bytes) -> str | None:
    """None for a file that is not text.

    A table is mostly digits and repeats, which drown its few accents: shown all of it, chardet takes año for
    ańo. So it is shown each foreign word once. Signs, as in °C, belong to no language that it could know.
    """
    allowed = ENCODINGS
    if b"\0" not in data and not is_utf8(data):
        words = dict.fromkeys(match[0] for match in FOREIGN_WORD.finditer(data))
        data = b" ".join(word for word in words if not WESTERN_SIGNS.fullmatch(word))
        if not data:
            return "windows-1252"
        if CENTRAL_LETTERS.isdisjoint(data):  # café fits both, but a £ beside it would become Ł
            allowed = [name for name in ENCODINGS if name != "cp1250"]
    return chardet.detect(data, include_encodings=allowed, max_bytes=len(data) + 1)["encoding"]


def is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True
