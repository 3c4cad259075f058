"""Lists as people's programs print them."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hanoi_exhibit import IllegalMoveError, Position, solve
from tests.support.commands import checked, hanoi

NAMES = [
    *("ABC", "abc", "123", "012", "XYZ", "LMR"),
    ("left", "middle", "right"),
    ("Gauche", "Milieu", "Droite"),
    ("source", "auxiliary", "target"),
    ("départ", "intermédiaire", "arrivée"),
    ("origen", "auxiliar", "destino"),
]
LINES = [
    "{a} {b}",
    "{a}->{b}",
    "{b} <- {a}",
    "({a}, {b})",
    "['{a}', '{b}']",
    "T {a} -->T {b}",
    "{d} {a} {b}",
    "{a};{b};{d}",
    "{k}. {a} to {b}",
    "{k}\t{d}\t{a}\t{b}",
    "Step {k}: move disk {d} from {a} to {b}.",
    "Move disk {d} to {b} from {a}",
    "Move disk {d} from source {a} to destination {b}",
    "Move the top disk of peg {a} onto peg {b}",
    "Déplacer le disque n°{d} de la tige {a} vers la tige {b}",
    "Coup {k} : {a} ⟶ {b}",
    "Lege Scheibe {d} von {a} auf {b}",
    "Sposta il disco {d} da {a} a {b}",
    "Переложить диск {d} с {a} на {b}",  # noqa: RUF001
    "\x1b[32m[{k}]\x1b[0m disc #{z}: tower_{a} => tower_{b}",
    '{{"to": "{b}", "from": "{a}", "disk": {d}}}',
    "Move(disk={d}, source='{a}', target='{b}')",
]
HEADS = [
    "",
    "Tower of Hanoi\n=====\n",
    "How many disks? ",
    "{count}\n",
    "Solving {n} disks, A to C:\n",
]
TAILS = ["", "None\n", "Total: {count} moves\n", "Done!\n"]


def written(moves, line, names="ABC"):
    name = dict(zip("ABCD", [*names, "9" if names[0] in "01" else "H"], strict=True))
    return [
        line.format(k=k, d=d, z=d - 1, a=name[a], b=name[b]) + "\n"
        for k, (d, a, b) in enumerate(moves, start=1)
    ]


def as_json(moves):
    return [list(move) for move in moves]


@pytest.mark.parametrize("line", LINES)
def test_every_shape_with_every_naming(line):
    for number, names in enumerate(NAMES):
        plan = solve(2 + number % 4, goal="BC"[number % 2])
        facts = {"n": plan.start.disks, "count": plan.count}
        head, tail = (each[number % len(each)].format(**facts) for each in (HEADS, TAILS))
        outcome = checked(text := head + "".join(written(plan, line, names)) + tail)
        assert (outcome.json["moves"], outcome.status) == (as_json(plan), 0), text + outcome.err


PLAN = solve(3)
LEAVING = {"A": "de la gauche", "B": "du milieu", "C": "de la droite"}
REACHING = {"A": "la gauche", "B": "le milieu", "C": "la droite"}
RECORDS = [dict(zip(("disk", "from", "to"), move, strict=True)) for move in PLAN]


def traced(n=3, a=1, b=3, c=2, call="hanoi({n}, {a}, {b}, {c})\n", move="{a} -> {b}\n"):
    if not n:
        return ""
    facts, forms = {"n": n, "a": a, "b": b, "c": c}, {"call": call, "move": move}
    first, second = traced(n - 1, a, c, b, **forms), traced(n - 1, c, b, a, **forms)
    return call.format(**facts) + first + move.format(**facts) + second


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(RECORDS),
        json.dumps({"disks": 3, "moves": RECORDS}, indent=2),
        json.dumps(as_json(PLAN), indent=1),
        json.dumps([f"{a}->{b}" for _, a, b in PLAN]),
        hanoi("solve --json").out,
        hanoi("solve").out,
        repr(list(PLAN)),
        ", ".join(f"{ord(a) - 64} {ord(b) - 64}" for _, a, b in PLAN),
        " ".join(a + b for _, a, b in PLAN),
        "to,from,step\n" + "".join(written(PLAN, "{b},{a},{k}", "123")),
        "".join(written(PLAN, "(move-disk d{d} peg{a} peg{b})", "abc")) + "; cost = 7 (unit cost)",
        "".join(f"disk {4 - d}: {a} {b}\n" for d, a, b in PLAN),
        "".join(f"Move from {a} to {b} using {({*'ABC'} - {a, b}).pop()}\n" for _, a, b in PLAN),
        "".join(
            f"Move {'top disk' if d == 1 else f'disk {d}'} from {a} to {b}\n" for d, a, b in PLAN
        ),
        "".join(
            f"{a} -> {b}\n{as_json(PLAN.position_after(k).stacks)}\n"
            for k, (_, a, b) in enumerate(PLAN, start=1)
        ),
        "".join(f"Déplacer {LEAVING[a]} vers {REACHING[b]}\n" for _, a, b in PLAN),
        traced(),
        traced(3, *"ACB"),
        traced(3, *"ACB", "Moving {n} disks from {a} to {b}\n", "Move disk {n} from {a} to {b}\n"),
    ],
    ids=range(19),
)
def test_structures_and_traces(text):
    outcome = checked(text)
    assert (outcome.json["moves"], outcome.json["optimal"]) == (as_json(PLAN), True), outcome.err


@pytest.mark.parametrize("line", ["T {a} -->T {b}", "Déplacé: {a}→{b}"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_however_windows_saved_it(line, ending):
    text = "".join(written(PLAN, line, "123" if line[0] == "T" else "ABC")).replace("\n", ending)
    through_powershell = text.encode().decode("cp850").encode("utf-16")
    codecs = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp850")
    for data in (through_powershell, *(text.encode(codec, "replace") for codec in codecs)):
        assert checked(data).json["moves"] == as_json(PLAN)


@pytest.mark.parametrize("text", ["T 1 -->T 3", "A C", "Move disk 1 from A to C", "[[0, 2]]"])
def test_one_disk(text):
    assert checked(text).json["moves"] == [[1, "A", "C"]]


def truly_solves(moves, with_disks):
    """For any number of disks."""
    for disks in range(1, 8):
        position = Position.tower(disks, "A")
        try:
            for disk, a, b in moves:
                if position.legal_move(a, b).disk != disk and with_disks:
                    raise IllegalMoveError
                position = position.after(a, b)
        except IllegalMoveError:
            continue
        if position.whole_on in ("B", "C"):
            return True
    return False


@settings(max_examples=600)
@given(st.integers(1, 4), *map(st.sampled_from, (LINES, NAMES, HEADS, TAILS)), st.data())
def test_a_spoiled_solution_never_passes_and_is_never_misread(disks, line, names, head, tail, data):
    moves = list(solve(disks))
    at, peg = data.draw(st.integers(0, len(moves) - 1)), st.sampled_from("ABCD")
    other, (d, a, b) = (data.draw(st.integers(1, 4)), data.draw(peg), data.draw(peg)), moves[at]
    spoils = [[], [other], [moves[at]] * 2, [moves[at], other], [(d, b, a)], [(other[0], a, b)]]
    moves[at : at + 1] = data.draw(st.sampled_from(spoils))
    lines = written(moves, line, names)
    if reworded := moves and data.draw(st.booleans()):
        at = data.draw(st.integers(0, len(moves) - 1))
        lines[at] = written(
            moves, data.draw(st.sampled_from(["then " + line, line + " oops"])), names
        )[at]
    facts = {"n": disks, "count": 2**disks - 1}
    outcome = checked(text := head.format(**facts) + "".join(lines) + tail.format(**facts))
    with_disks = ("{d}" in line or "{z}" in line) and len(moves) > 3
    if not truly_solves(moves, with_disks) and len(moves) > 1:
        assert not outcome.json["solved"], text + outcome.err
    if outcome.status != 2 and len(moves) > 5 and not reworded:
        pegs = [
            [peg if peg in "ABC" else "D" for peg in move[1:]] for move in outcome.json["moves"]
        ]
        assert pegs == [list(move[1:]) for move in moves], text + outcome.err


@pytest.mark.parametrize(
    "stray",
    ["Mvoe disk 1 from C to A", "C to A", "Move disk 1 from C to None", "Move disk 1 from C"],
)
@pytest.mark.parametrize("at", [0, 3, 7])
def test_a_stray_line_that_may_be_a_move_is_never_just_skipped(stray, at):
    lines = written(PLAN, "Move disk {d} from {a} to {b}")
    lines.insert(at, stray + "\n")
    outcome = checked("".join(lines))
    assert (outcome.status, f"Line {at + 1} (" in outcome.err) == (2, True)
    assert "--shape" in outcome.err


@pytest.mark.parametrize(
    "text",
    [
        "Move A to B\nMove A to C\nMove B to C Move C to A",
        "Move A to B\nMove A to C\nMove B to C to A",
        "A -> B\nA -> None\nA -> C\nB -> C",
        "A -> B\nA -> C\nB -> C\nC -> ",
        "[[1,2],[1,3],[2,3],[3,null]]",
        "[[1,2],[1,3],[2,3],[3]]",
        "Move disk 1 from A to B\nMove 2 disks from A to B\nMove disk 2 from A to C\nB to C",
        "With 4 disks:\nA B\nA C\nB C",
        "A B\nA C\nB C\nTraceback (most recent call last):",
        "2 A B\n2 A C\n2 B C",
        "How many disks? 0 2 oops\n1 2",
        "Solving 2 disks, A to C:\nfrom source left to destination right",
        "1 A C\nthen 1 A B\n1 C B\n3 A C\n1 B A\n2 B C\n1 A C",
        "How many disks? T A -->T B\nT A -->T B\nT A -->T C\nT B -->T C",
    ],
)
def test_a_solution_with_something_wrong_beside_it_does_not_pass(text):
    assert not checked(text).json["solved"]


@pytest.mark.parametrize(
    "text",
    [
        "Source: A\nAuxiliary: B\nA -> B\nA -> C\nB -> C\nDone! It went from A to C.",
        ">>> hanoi(2, 1, 3, 2)\n1 2\n1 3\n2 3\n2^2 - 1 = 3",
        "# Exported: 2018-05-08\n1,1,A,B\n2,2,A,C\n3,1,B,C",
        "# Exported: 2018-03-24\n1,2\n1,3\n2,3",
        "2026-01-02 10:03:01,123 A B\n2026-01-02 10:03:01,124 A C\n2026-01-02 10:03:02,001 B C",
        "| Step | To | From |\n|--|--|--|\n| 1 | B | A |\n| 2 | C | A |\n| 3 | C | B |",
        "B reçoit le disque 1 de A\nC reçoit le disque 2 de A\nC reçoit le disque 1 de B",
        "TP du 01/02/2026\nT 1 -->T 2\nT 1 -->T 3\nT 2 -->T 3",
        "01/02/2026\n1 2\n1 3\n2 3",
        "1.0 2.0\n1.0 3.0\n2.0 3.0",
        '[{"toPeg":"B","fromPeg":"A"},{"toPeg":"C","fromPeg":"A"},{"toPeg":"C","fromPeg":"B"}]',
        "1号盘 1--->2\n2号盘 1--->3\n1号盘 2--->3",
        "円盤1を左から中央へ\n円盤2を左から右へ\n円盤1を中央から右へ",
    ],
)
def test_harmless_company(text):
    assert checked(text).json["moves"] == as_json(solve(2))


def test_the_options_that_a_refusal_names_settle_it():
    assert "--shape" in checked("1 1 3").err
    assert checked("1 1 3", "--shape", "{disk} {from} {to}").json["solved"]
    colours = "".join(written(PLAN, "{a} > {b}", ("red peg", "green_2", "blue")))
    assert "--names" in checked(colours).err
    assert checked(colours, "--names", "Red peg,green_2,blue").json["optimal"]


def test_pddl_must_be_right_about_what_a_disk_lies_on():
    good = "(move d1 d2 peg2)\n(move d2 peg1 peg3)\n(move d1 peg2 d2)\n"
    assert checked(good).json["moves"] == as_json(solve(2))
    assert checked(good.replace("peg2 d2", "peg2 peg3")).json["error"]["line"] == 3
    assert checked(good + "(move d1 d2)").status == 2


def test_the_first_illegal_move_is_shown_with_the_towers_and_the_rule():
    text = "Hanoi\nA C\nA B\nC B\nA B\nB A\nB C\nA C\n"
    outcome = checked(text)
    assert (outcome.status, outcome.json["legal"], outcome.json["error"]["line"]) == (1, False, 5)
    assert "disk 3 may not lie on the smaller disk 1" in outcome.err
    assert outcome.err.splitlines()[-2].split() == ["===3===", "==2==", "|"]
    assert "le coup 4, de A vers B, est interdit" in checked(text, "--lang", "fr").err


def test_unfinished_and_roundabout(monkeypatch):
    outcome = checked("A C\nA B\nC B\nA C\n")
    assert (outcome.status, outcome.json["legal"], outcome.json["error"]) == (1, True, None)
    assert "Legal but unfinished" in outcome.err
    long = "A C\nA B\nC B\nB C\nC B\nA C\nB A\nB C\nA C\n"
    assert "Solved in 9 moves; 7 is the best, and move 4 was the first detour" in checked(long).err
    assert checked(long, "--to", "B").status == checked(long, "--disks", "4").status == 1
    monkeypatch.delenv("HANOI_LANG")
    monkeypatch.setenv("LC_ALL", "fr_FR.UTF-8")
    assert "le premier détour est le coup 4" in checked(long).err


def test_another_shortest_way_is_no_detour():
    text = "A C\nA B\nA D\nB D\nC D\n"
    assert checked(text, "--pegs", "4").json["optimal"]
    assert "move 6 was" in checked(text + "D A\nA D\n", "--pegs", "4").err
    assert checked(text).json["error"]["line"] == 3
    assert "neighbouring" in checked("A C", "--rule", "adjacent").err


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param("", "No moves", id="empty"),
        pytest.param("[" * 100_000, "nested", id="deep"),
        pytest.param("x" * 3_000_000, "over 2000 characters", id="long"),
        pytest.param("A C\n" * 3000, "over 1000 entries", id="many"),
        pytest.param(b"\0" * 4_000_001, "over 4 MB", id="endless"),
        pytest.param(bytes(range(256)), "--", id="binary"),
    ],
)
def test_limits(monkeypatch, content, cause):
    monkeypatch.setattr("hanoi_exhibit.cli.check.MAX_MEGABYTES", 4)
    monkeypatch.setattr("hanoi_exhibit.puzzle.movelist.records.MOST_RECORDS", 1000)
    outcome = checked(content)
    assert (outcome.status, cause in outcome.err, outcome.err.count("\n")) == (2, True, 1)


@settings(max_examples=300)
@given(st.text('ABC123 0\n,-><[]()"dmove#é', max_size=40))
def test_any_text_gets_a_verdict_or_a_refusal(text):
    assert checked(text).status in (0, 1, 2)
