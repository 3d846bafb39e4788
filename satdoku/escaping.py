"""Keeping users' text inert on a terminal and in a spreadsheet."""


def printable(text: str) -> str:
    """One line, with control characters spelled out."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def csv_text(text: str) -> str:
    """A field that a spreadsheet will not run as a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
