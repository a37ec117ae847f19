"""Numbers that are spelt out, as in "six months" and "minus two"."""

_TO_NINETEEN = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_VALUES = {word: value for value, word in enumerate(_TO_NINETEEN)} | {
    word: 10 * tens for tens, word in enumerate(_TENS, start=2)
}

# A pattern for any number up to ninety-nine.
NUMERAL = (
    rf"\b(?a:(?:{'|'.join(_TENS)})(?:[ -](?:{'|'.join(_TO_NINETEEN[1:10])}))?"
    rf"|{'|'.join(_TO_NINETEEN)})\b"
)


def value_of(numeral: str) -> int:
    """The value of text that matches NUMERAL."""
    return sum(_VALUES[word] for word in numeral.lower().replace("-", " ").split())
