"""Turn a parser's complaint about a rig file into its line, its cause and the likely fix."""

import re
import reprlib
from difflib import get_close_matches

from pydantic import ValidationError

from hanoi_exhibit.rig.spec import RigSpec
from hanoi_exhibit.system.language import N_, _
from hanoi_exhibit.system.library_messages import translated

# Its # begins a comment, and so the parser stumbles only on a later line.
_BARE_COLOUR = re.compile(r"[^#]*[=\[]\s*#[0-9A-Fa-f]{6}\b")
_LIKELY_FIXES = {
    "[\u2018\u2019\u201c\u201d\u00ab\u00bb]": N_('Use straight quotes, "like this".'),
    r"=\s*-?\d+,\d": N_("Write decimals with a point, like 1.5."),
    r'"[^"]*\\': N_("Put text that has backslashes in single quotes."),
    r"=\s*-?[\d.]+\s*[^\d\s.,}\]]": N_("Write the number alone, without a unit."),
    r"=\s*(?i:true|false)": N_("Write true and false in lower case."),
    r"=\s*(?i:yes|no|on|off|vrai|faux|oui|non)\b": N_("Write true or false."),
    r"=\s*[A-Za-z/]": N_('Put text in quotes, "like this".'),
}


def explain_syntax(file: str, text: str, error: Exception) -> str:
    found = re.fullmatch(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", str(error))
    if not found:
        advice = _("{file} is not a TOML file that can be read. `hanoi init` writes a good one.")
        return advice.format(file=file)
    lines = text.split("\n")
    number = int(found[2] or len(lines))
    for earlier, line in enumerate(lines[:number], start=1):
        if _BARE_COLOUR.match(line):
            return _at_line(file, earlier, _('Put each colour in quotes, like "#FF0000".'))
    line = lines[number - 1].split("#")[0]
    fixes = (_(fix) for pattern, fix in _LIKELY_FIXES.items() if re.search(pattern, line[:200]))
    fix = next(fixes, _("Compare it with a file from `hanoi init`."))
    return _at_line(file, number, f"{translated(found[1])}. {fix}")


def explain_kind(file: str, text: str, kind: object, choices: str) -> str:
    cause = _("kind is {value}. Write kind = {choices}.")
    return _located(file, text, ("kind",), cause.format(value=reprlib.repr(kind), choices=choices))


def explain_values(file: str, text: str, error: ValidationError, schema: type[RigSpec]) -> str:
    problems = error.errors()
    # A misspelt key is also a missing one; the misspelling is the cause.
    unknown_keys = [each for each in problems if each["type"] == "extra_forbidden"]
    problem = (unknown_keys or problems)[0]
    place = problem["loc"]
    key = ".".join(part for part in place if isinstance(part, str))
    if problem["type"] == "missing":
        cause = _("{key} is missing. Copy it from a file made by `hanoi init`.").format(key=key)
    elif problem["type"] == "extra_forbidden":
        missing = [str(each["loc"][-1]) for each in problems if each["type"] == "missing"]
        near = get_close_matches(str(place[-1]).lower(), [*missing, *_optional_keys(schema)], n=1)
        if near and near[0] != place[-1]:
            cause = _("{key!r} is not a setting. Did you mean {near}?").format(
                key=key, near=near[0]
            )
        else:
            cause = _(
                "{key!r} is not a setting. "
                "Remove it, or move it to where it belongs; port goes at the very top."
            ).format(key=key)
    elif problem["type"] == "string_pattern_mismatch":
        cause = _(
            "{key} has {value}. "
            'Use M3, M4, M5, M7, M8, M9, M42, M62 to M65, M106, M107 or M280, like "M3 S900".'
        ).format(key=key, value=reprlib.repr(problem["input"]))
    else:
        wanted = re.sub("dictionary or instance of .*", "table", problem["msg"])
        wanted = translated(wanted.replace("Input", "It"))
        value = reprlib.repr(problem["input"])
        cause = _("{key} is {value}. {wanted}.").format(key=key, value=value, wanted=wanted)
    return _located(file, text, place, cause)


def _optional_keys(schema: type[RigSpec]) -> list[str]:
    """The keys that a file of this kind may leave out, in any of its tables."""
    top = schema.model_json_schema()
    keys = []
    for table in (top, *top["$defs"].values()):
        keys += [key for key in table["properties"] if key not in table.get("required", ())]
    return keys


def _located(file: str, text: str, place: tuple[int | str, ...], cause: str) -> str:
    """`cause`, after the file and the line that sets the most of the key path `place`."""
    names = [part for part in place if isinstance(part, str)]
    table: list[str] = []
    best = None
    best_depth = 0
    for number, line in enumerate(text.split("\n"), start=1):
        header = re.match(r"\s*\[+([\w.]+)\]", line)
        setting = re.match(r"\s*([\w.-]+)\s*=", line)
        if header:
            table = header[1].split(".")
            path = table
        elif setting:
            path = table + setting[1].split(".")
        else:
            continue
        if len(path) > best_depth and path == names[: len(path)]:
            best = number
            best_depth = len(path)
    if best:
        return _at_line(file, best, cause)
    return _("{file}: {cause}").format(file=file, cause=cause)


def _at_line(file: str, line: int, cause: str) -> str:
    return _("{file}, line {line}: {cause}").format(file=file, line=line, cause=cause)
