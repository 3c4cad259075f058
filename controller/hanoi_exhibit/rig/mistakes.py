"""Turn a parser's complaint about a rig file into its line, its cause and the likely fix."""

import re
import reprlib
from difflib import get_close_matches

from pydantic import ValidationError

from hanoi_exhibit.rig.spec import RigSpec

_LIKELY_FIXES = {
    "[\u2018\u2019\u201c\u201d\u00ab\u00bb]": 'Use straight quotes, "like this".',
    r"=\s*-?\d+,\d": "Write decimals with a point, like 1.5.",
    r'"[^"]*\\': "Put text that has backslashes in single quotes.",
    r"=\s*-?[\d.]+\s*[^\d\s.,}\]]": "Write the number alone, without a unit.",
    r"=\s*(?i:true|false)": "Write true and false in lower case.",
    r"=\s*[A-Za-z/]": 'Put text in quotes, "like this".',
}


def explain_syntax(text: str, error: Exception) -> str:
    found = re.fullmatch(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", str(error))
    if not found:
        return " is not a TOML file that can be read. `hanoi init` writes a good one."
    lines = text.split("\n")
    number = int(found[2] or len(lines))
    line = lines[number - 1].split("#")[0]
    fixes = (fix for pattern, fix in _LIKELY_FIXES.items() if re.search(pattern, line[:200]))
    fix = next(fixes, "Compare it with a file from `hanoi init`.")
    return f", line {number}: {found[1]}. {fix}"


def explain_kind(text: str, kind: object, choices: str) -> str:
    return _located(text, ("kind",), f"kind is {reprlib.repr(kind)}. Write {choices}.")


def explain_values(text: str, error: ValidationError, schema: type[RigSpec]) -> str:
    problems = error.errors()
    # A misspelt key is also a missing one; the misspelling is the cause.
    problem = min(problems, key=lambda each: each["type"] != "extra_forbidden")
    place = problem["loc"]
    key = ".".join(part for part in place if isinstance(part, str))
    if problem["type"] == "missing":
        cause = f"{key} is missing. Copy it from a file made by `hanoi init`."
    elif problem["type"] == "extra_forbidden":
        missing = [str(each["loc"][-1]) for each in problems if each["type"] == "missing"]
        near = get_close_matches(str(place[-1]).lower(), [*missing, *_optional_keys(schema)], n=1)
        if near and near[0] != place[-1]:
            advice = f"Did you mean {near[0]}?"
        else:
            advice = "Remove it, or move it to where it belongs; port goes at the very top."
        cause = f"{key!r} is not a setting. {advice}"
    elif problem["type"] == "string_pattern_mismatch":
        allowed = "M3, M4, M5, M7, M8, M9, M42, M62 to M65, M106, M107 or M280"
        cause = f'{key} has {reprlib.repr(problem["input"])}. Use {allowed}, like "M3 S900".'
    else:
        wanted = re.sub("dictionary or instance of .*", "table", problem["msg"])
        cause = f"{key} is {reprlib.repr(problem['input'])}. {wanted.replace('Input', 'It')}."
    return _located(text, place, cause)


def _optional_keys(schema: type[RigSpec]) -> list[str]:
    """The keys that a file of this kind may leave out, in any of its tables."""
    top = schema.model_json_schema()
    keys = []
    for table in (top, *top["$defs"].values()):
        keys += [key for key in table["properties"] if key not in table.get("required", ())]
    return keys


def _located(text: str, place: tuple[int | str, ...], cause: str) -> str:
    """`cause`, after the line that sets the most of the key path `place`."""
    names = [part for part in place if isinstance(part, str)]
    table: list[str] = []
    best, best_depth = None, 0
    for number, line in enumerate(text.split("\n"), start=1):
        if header := re.match(r"\s*\[+([\w.]+)\]", line):
            path = table = header[1].split(".")
        elif setting := re.match(r"\s*([\w.-]+)\s*=", line):
            path = table + setting[1].split(".")
        else:
            continue
        if len(path) > best_depth and path == names[: len(path)]:
            best, best_depth = number, len(path)
    return f", line {best}: {cause}" if best else f": {cause}"
