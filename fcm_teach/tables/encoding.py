"""Decode a text file to UTF-8, and ask for `encoding=` where chardet's guess is unreliable."""

import re
from contextlib import suppress
from itertools import islice

import chardet

# Digits alone score up to 0.03 for a multi-byte code page, so a lower confidence is no evidence.
MIN_MULTIBYTE_CONFIDENCE = 0.035
# The code pages in which Excel saves CSV. Rarer ones win on short text by chance.
CODE_PAGES = (
    *("cp1252", "gbk", "big5", "cp932", "cp949", "cp1250", "cp1251", "cp1253", "cp1254"),
    *("cp1255", "cp1256", "cp1257", "cp874", "cp850", "mac-roman"),
)
UNICODE_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be"),
)
MAX_WORD_COUNT = 200  # non-ASCII words that a suggested encoding must decode
_ASCII_WITHOUT_NUL = bytes(range(1, 128))
_NON_ASCII_WORD = re.compile(rb"[A-Za-z]{0,20}[\x80-\xff][\x40-\x7b\x7d-\xff]*")
_NON_ASCII_LETTER = re.compile(
    rb"[\x80-\x9f\xa1-\xff](?:(?<=[^\x80\x91-\x97\xa1-\xb5])|[a-z\xa1-\xff])"
)
_NON_LATIN_WORD = re.compile(rb"[\x80-\x9f\xa1-\xff]{3}")


class EncodingError(ValueError):
    """The text's encoding is unknown. The message names the `encoding=` argument."""


def decode(raw: bytes, encoding: str | None) -> tuple[bytes, str]:
    """Return the text as UTF-8, and the encoding that it had."""
    if not encoding and raw.isascii() and b"\0" not in raw:
        return raw, "ascii"
    encoding = encoding or _detect_encoding(raw)
    try:
        text = raw.decode(encoding).removeprefix("\ufeff").encode()
    except LookupError:
        raise ValueError(f"encoding={encoding!r} is not a known text encoding.") from None
    except UnicodeError:
        raise EncodingError(f"it is not {encoding} text. {_suggest_encodings(raw)}") from None
    if b"\0" in text:
        raise ValueError("it holds NUL bytes, so it is not plain text. Save it as CSV or .xlsx.")
    return text, encoding.lower()


def _detect_encoding(raw: bytes) -> str:
    # Rows of digits after the last non-ASCII character would outweigh a short header.
    max_bytes = len(raw.rstrip(_ASCII_WITHOUT_NUL)) + 2
    guess = chardet.detect(
        raw,
        max_bytes=max_bytes,
        include_encodings=UNICODE_ENCODINGS + CODE_PAGES,
        compat_names=False,
    )
    encoding = guess["encoding"]
    if encoding is None and str(guess["mime_type"]).startswith("image/"):
        raise ValueError(
            f"it is a {str(guess['mime_type']).removeprefix('image/').upper()} image, not a table. "
            "To cluster its pixels, use fcm_teach.images.segment."
        )
    if encoding is None:
        raise ValueError(
            f"it is binary data ({guess['mime_type']}), not a text table. "
            "Export the table as CSV or .xlsx from the program that wrote it."
        )
    if encoding.startswith("utf"):
        return encoding
    raw = raw[:max_bytes]
    if not _NON_ASCII_LETTER.search(raw):  # signs such as £ and ° form no word to ask about
        return "cp1252"
    text = raw.decode(encoding, "replace")
    if len(text) < len(raw):
        is_reliable = guess["confidence"] >= MIN_MULTIBYTE_CONFIDENCE
    else:
        # English cells make chardet guess cp1252 whatever the script of the header.
        is_reliable = text == raw.decode("cp1252", "replace") and not _NON_LATIN_WORD.search(raw)
    if not is_reliable:
        raise EncodingError(f"its encoding is uncertain. {_suggest_encodings(raw)}")
    return encoding


def _suggest_encodings(raw: bytes) -> str:
    """Show how each plausible code page reads the word that distinguishes the most of them."""
    matches = islice(_NON_ASCII_WORD.finditer(raw), MAX_WORD_COUNT)
    words = sorted((match[0] for match in matches), key=len, reverse=True)
    readings: dict[str, list[str]] = {}
    for encoding in CODE_PAGES:
        with suppress(UnicodeError):
            decoded = [word.decode(encoding)[:20] for word in words]
            if "".join("".join(decoded).split()).isprintable():
                readings[encoding] = decoded
    spellings = max(zip(*readings.values(), strict=True), key=lambda s: len(set(s)), default=())
    choices = "".join(
        f"\n  {text!r} with encoding={[*readings][spellings.index(text)]!r}"
        for text in dict.fromkeys(spellings)
    )
    return f"Save it as CSV UTF-8, or pass the encoding= that spells this word correctly:{choices}"
