"""One cell of a spreadsheet: a number as people write it, a missing value, or text."""

import re
import unicodedata
from functools import lru_cache

# "None" and "-" are not here, since either can be the name of a class.
_NO_LABEL = {"", "na", "n/a", "#n/a", "nan", "null", "?", "<na>", "\\n"}
_NO_NUMBER = _NO_LABEL | {"none", "-", "--", "–", "—", ".", "/", "无", "缺失"}
_CURRENCY = "[$€£¥]"


def _pattern(decimal: str, groups: str) -> re.Pattern[str]:
    whole = rf"\d+|[1-9]\d{{0,2}}(?:[{groups} '’]\d{{3}})+"
    digits = rf"(?:{whole})(?:[{decimal}]\d*)?|[{decimal}]\d+"
    return re.compile(
        rf"(?:{_CURRENCY} ?)?(?P<sign>[-+−–]?){_CURRENCY}?(?P<digits>{digits})"
        rf"(?P<exponent>[eE][-+]?\d+)? ?(?:(?P<percent>%)|{_CURRENCY})?"
    )


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def lacks_label(cell: str) -> bool:
    return cell.casefold() in _NO_LABEL


def lacks_number(cell: str) -> bool:
    return cell.casefold() in _NO_NUMBER


@lru_cache(maxsize=1 << 16)
def number(cell: str, decimal: str) -> float | None:
    """The value of a cell whose decimal mark is "." or ",", or None if that makes no number."""
    if len(cell) > 100:
        return None
    # NFKC turns full-width digits into plain ones, but it would also turn 10² into 102.
    if not cell.isascii() and any(c.isdigit() and not c.isdecimal() for c in cell):
        return None
    match = _PATTERNS[decimal].fullmatch(unicodedata.normalize("NFKC", cell))
    if not match:
        return None
    digits = re.sub(rf"[^\d{decimal}]", "", match["digits"]).replace(",", ".")
    value = float(digits + (match["exponent"] or "")) / (100 if match["percent"] else 1)
    return value if match["sign"] in ("", "+") else -value


def is_number(cell: str) -> bool:
    return number(cell, ".") is not None or number(cell, ",") is not None


def is_text(cell: str) -> bool:
    return not lacks_number(cell) and not is_number(cell)


def mostly_numbers(cells: list[str]) -> bool:
    present = [cell for cell in cells if not lacks_number(cell)]
    return 2 * sum(map(is_number, present)) >= max(len(present), 1)


def decimal_mark(cells: list[str]) -> str | None:
    """The mark that more of these cells need, or None if they leave it open."""
    lead = sum((number(c, ".") is not None) - (number(c, ",") is not None) for c in cells)
    return None if not lead else "." if lead > 0 else ","
