"""What the libraries and the system say in English, as sentences that can be translated."""

import re

from hanoi_exhibit.system.language import N_, _

# The first that fits is taken, and so the longer of two that begin alike comes first.
_MESSAGES = (
    # the command line, from Typer
    N_("No such option: {option} (Possible options: {near})"),
    N_("No such option: {option}"),
    N_("No such command {name}. Did you mean {near}"),
    N_("No such command {name}"),
    N_("Missing command"),
    N_("Missing argument {name}"),
    N_("Missing option {name}"),
    N_("Option {name} requires an argument"),
    N_("Option {name} does not take a value"),
    N_("Got unexpected extra argument(s) ({words})"),
    N_("Invalid value for {name}: Value error, {value} is not one of {choices}"),
    N_(
        "Invalid value for {name}: Input should be a valid integer, "
        "unable to parse string as an integer"
    ),
    N_(
        "Invalid value for {name}: Input should be a valid number, "
        "unable to parse string as a number"
    ),
    # a rig file's syntax, from tomllib
    N_("Invalid value"),
    N_("Invalid statement"),
    N_("Illegal character {character}"),
    N_("Unclosed array"),
    N_("Unclosed inline table"),
    N_("Unterminated string"),
    N_("Unescaped {backslash} in a string"),
    N_("Invalid hex value"),
    N_("Cannot overwrite a value"),
    N_("Cannot declare {table} twice"),
    N_("Invalid initial character for a key part"),
    N_("Expected newline or end of document after a statement"),
    N_("Expected '=' after a key in a key/value pair"),
    N_("Expected ']' at the end of a table declaration"),
    # its values, from pydantic
    N_("It should be greater than or equal to {least}"),
    N_("It should be less than or equal to {most}"),
    N_("It should be a valid number"),
    N_("It should be a finite number"),
    N_("It should be a valid integer"),
    N_("It should be a valid boolean"),
    N_("It should be a valid string"),
    N_("It should be a valid list"),
    N_("It should be a valid table"),
    N_("It should be a valid dictionary"),
    N_("It should be {some} or {last}"),
    N_("It should be {value}"),
    N_("List should have at least {least} items after validation, not {count}"),
    N_("List should have at least 1 item after validation, not 0"),
    N_("List should have at most {most} items after validation, not {count}"),
    N_("String should have at least 1 character"),
    # files, from the system
    N_("No such file or directory"),
    N_("Permission denied"),
    N_("Is a directory"),
    N_("Not a directory"),
    N_("File exists"),
    N_("File name too long"),
    N_("Invalid argument"),
    N_("No space left on device"),
    N_("Read-only file system"),
    N_("Input/output error"),
    # the network, from the system
    N_("Connection refused"),
    N_("Network is unreachable"),
    N_("Address already in use"),
    N_("Cannot assign requested address"),
    N_("Name or service not known"),
    N_("timed out"),
)


def translated(message: str | None) -> str:
    """One that is not in the table stays as it is."""
    for english in _MESSAGES:
        pattern = re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+)", re.escape(english))
        if found := re.fullmatch(pattern, str(message)):
            return _(english).format(**found.groupdict())
    return str(message)
