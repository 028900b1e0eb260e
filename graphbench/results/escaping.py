"""Keeping a user's names as text in each language that a result is written in."""

import re

_MARKDOWN = re.compile(r"[\\`*_\[\]<>&|~$#!]|:(?=\S)|(?<=www)\.|@|^[-+=]")
_LATEX = {character: "\\" + character for character in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",  # at the start of a row, these would be read as arguments of the line break before it
    "]": "{]}",
    "*": "{*}",
    "±": r"$\pm$",
}


def printable(text: str) -> str:
    """Line breaks, terminal escapes and the like are spelt out."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def markdown(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", printable(text))


def latex(text: str) -> str:
    return "".join(_LATEX.get(character, character) for character in printable(text))


def spreadsheet(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running the text as a formula."""
    text = printable(text)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text
