"""Tells a program from its output, by its look alone."""

import re

SAMPLE = 200_000

# Parsing would not do: `(1, 3)` is good Python and a move, and a student's program may not parse.
_STATEMENT = re.compile(
    r"""^[ \t]{0,40}(?:
        def\ +\w+\ *\(
        | class\ +\w+\ *[(:]
        | import\ +[a-z_][\w.]*\ *(?:$|[,;\#\r]|as\ )
        | from\ +[\w.]+\ +import\ +[\w*(]
        | for\ +\(?[a-z_]\w*(?:,\ *\w+){0,5}\)?\ +in\ [^\n]{1,200}:
        | print\ *[("']
        | \w+\ *=\ *(?:lambda\b|(?:int\()?input\()
    )""",
    re.MULTILINE | re.VERBOSE,
)
_NOTEBOOK = re.compile(r'"cell_type"\s*:|"nbformat"\s*:')


def is_program(text: str) -> bool:
    """Whether it is Python source or a notebook."""
    head = text[:SAMPLE]
    if has_crashed(head):  # a traceback quotes the source
        return False
    if head.lstrip().startswith("{") and _NOTEBOOK.search(head):
        return True
    return bool(_STATEMENT.search(head))


def has_crashed(text: str) -> bool:
    """Whether it holds a traceback, other than one that is saved in a notebook."""
    return "Traceback (most recent call last)" in text and not _NOTEBOOK.search(text, 0, SAMPLE)
