"""Output that shows the towers, several games, a table's heading, or a count of the disks."""

import json
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hanoi_exhibit import solve
from tests.support.commands import checked
from tests.support.submissions import SCRIPT, notebook


def spaced(pile, nothing=""):
    return " ".join(map(str, pile)) or nothing


def columns(a, b, c):
    height = len(a + b + c)
    piles = [sorted(pile, reverse=True) + ["|"] * height for pile in (a, b, c)]
    rows = (" ".join(str(pile[level]) for pile in piles) for level in reversed(range(height)))
    return "\n".join([*rows, "-----"])


def drawing(a, b, c):
    height = len(a + b + c) + 1
    bars = [[f"{'#' * disk}|{'#' * disk}" for disk in sorted(pile)[::-1]] for pile in (a, b, c)]
    piles = [pile + ["|"] * height for pile in bars]
    rows = ("".join(pile[level].center(14) for pile in piles) for level in reversed(range(height)))
    return "\n".join([*rows, "=" * 42])


LAYOUTS = [
    lambda a, b, c: f"{a} {b} {c}",
    lambda a, b, c: str([a, b, c]),
    lambda a, b, c: str({"A": a, "B": b, "C": c}),
    lambda a, b, c: json.dumps({"gauche": a, "milieu": b, "droite": c}),
    lambda a, b, c: f"A: {a}\nB: {b}\nC: {c}\n",
    lambda a, b, c: f"Tour 1 : {a}   Tour 2 : {b}   Tour 3 : {c}",
    lambda a, b, c: f"source {a} target {c} spare {b}",
    lambda a, b, c: f"{a}\n{b}\n{c}\n-----",
    lambda a, b, c: f"A=deque({a}) B=deque({b}) C=deque({c})",
    lambda a, b, c: f"{tuple(a)} {tuple(b)} {tuple(c)}",
    lambda a, b, c: f"Peg A: {spaced(a, '-')}\nPeg B: {spaced(b, '-')}\nPeg C: {spaced(c, '-')}",
    lambda a, b, c: f"A| {spaced(a)}\nB| {spaced(b)}\nC| {spaced(c)}\n",
    lambda a, b, c: f"{spaced(a)} | {spaced(b)} | {spaced(c)}",
    lambda a, b, c: f"État : {a} / {b} / {c}",
    columns,
    drawing,
]
MOVES = ["", "Move disk {0} from {1} to {2}\n", "{1} -> {2}\n"]


def output(disks, hops, layout, move="", first_state=True, top_first=False):
    """What a program prints that makes those moves, whether or not they are legal."""
    piles = {"A": list(range(disks, 0, -1)), "B": [], "C": []}

    def state():
        return layout(*(pile[::-1] if top_first else pile[:] for pile in piles.values())) + "\n"

    text = state() if first_state else ""
    for source, target in hops:
        piles[target].append(piles[source].pop())
        text += move.format(piles[target][-1], source, target) + state()
    return text


def hops_of(disks):
    return [move[1:] for move in solve(disks)]


def moves_of(disks):
    return [list(move) for move in solve(disks)]


def listed(disks, count=None, line="{1} -> {2}\n"):
    return "".join(line.format(*move) for move in moves_of(disks)[:count])


@pytest.mark.parametrize("layout", LAYOUTS, ids=range(len(LAYOUTS)))
def test_the_moves_are_found_from_the_states(layout):
    for move, first_state, top_first in product(MOVES, [True, False], [True, False]):
        disks = 3 + first_state
        text = output(disks, hops_of(disks), layout, move, first_state, top_first)
        outcome = checked(text)
        assert (outcome.json["moves"], outcome.status) == (moves_of(disks), 0), text + outcome.err
        assert not outcome.json["disks_guessed"]


@settings(max_examples=150)
@given(st.integers(3, 5), st.sampled_from(LAYOUTS[:-2]), st.sampled_from(MOVES), st.data())
def test_states_of_a_wrong_game_never_pass(disks, layout, move, data):
    hops = hops_of(disks)
    hops = hops[: data.draw(st.integers(2, len(hops) - 1))]
    before = solve(disks).position_after(len(hops))
    tops = {peg: stack[-1] for peg, stack in zip("ABC", before.stacks, strict=True) if stack}
    is_illegal = len(tops) > 1 and data.draw(st.booleans())
    if is_illegal:
        hops.append((max(tops, key=tops.get), min(tops, key=tops.get)))
    text = output(disks, hops, layout, move, data.draw(st.booleans()), data.draw(st.booleans()))
    outcome = checked(text)
    assert (outcome.status, outcome.json["legal"]) == (1, not is_illegal), text + outcome.err
    assert outcome.json["position"] == [list(stack) for stack in before.stacks]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[3,2,1] [] []\n[3,2] [] [1]\n[] [3,2] [1]\n", "several disks"),
        ("[3,2,1] [] []\n[3,2] [] [1]\n[3] [] [1]\n", "disk 2 has vanished"),
        ("[2,1] [] []\nA -> B\n[2] [1] []\nA -> C\n[2] [] [1]\nB -> C\n[] [] [2,1]\n", "printed"),
    ],
)
def test_states_that_no_move_leads_to(text, words):
    outcome = checked(text)
    assert outcome.status == 1
    assert words in outcome.err


@pytest.mark.parametrize("title", ["{} disks:\n", "=== Avec {} disque(s) ===\n", "n = {}\n"])
def test_every_game_of_several_is_judged(title):
    right = [title.format(disks) + listed(disks) for disks in (1, 2, 3)]
    assert checked("".join(right)).json["moves"] == moves_of(3)
    half = title.format(4) + listed(4, 7)
    assert checked("".join([right[1], half, right[2]])).status == 1


def test_games_with_no_title_are_told_apart_by_their_states_or_else_refused():
    text = "".join(output(disks, hops_of(disks), LAYOUTS[0]) for disks in (2, 3))
    assert checked(text).json["optimal"]
    assert checked(f"{listed(2)}\n{listed(3)}").status == 2


HEADINGS = [
    "Départ;Arrivée",
    "source,target",
    '"Tour de départ";"Tour de destination"',
    "Source\tDestination",
    "Origine Cible",
    "from,to",
]


@pytest.mark.parametrize("heading", HEADINGS)
@pytest.mark.parametrize(
    "names", ["ABC", "123", ("gauche", "milieu", "droite"), ("1,00", "2,00", "3,00")]
)
def test_a_heading_is_never_a_move(heading, names):
    name = dict(zip("ABC", names, strict=True))
    rows = "".join(f"{name[source]};{name[target]}\r\n" for source, target in hops_of(3))
    assert checked(f"{heading}\r\n{rows}").json["moves"] == moves_of(3)
    assert checked(f"{heading}\r\n").status == 2


def test_a_heading_can_put_the_target_first_and_roles_can_still_name_pegs():
    assert checked("Arrivée;Départ\n" + listed(3, line="{2};{1}\n")).json["moves"] == moves_of(3)
    name = {"A": "départ", "B": "pivot", "C": "arrivée"}
    rows = "".join(f"{name[source]};{name[target]}\n" for source, target in hops_of(3))
    for text in (rows, f"Départ;Arrivée\n{rows}"):
        assert checked(text).json["moves"] == moves_of(3)


@pytest.mark.parametrize(
    "head",
    [
        "How many disks? 4\n",
        "Nombre de disques : 4\n",
        "Tours de Hanoï à 4 disques\n",
        "hanoi(4, 'A', 'C', 'B')\n",
        "n = 4\n",
        "Hauteur de la tour ? 4\n",
        "Tour de 4 palets\n",
        "[4, 3, 2, 1] [] []\n",
    ],
)
def test_half_a_solution_is_unfinished_where_the_text_shows_the_count(head):
    result = checked(head + listed(4, 7)).json
    assert (result["legal"], result["solved"], result["disks"]) == (True, False, 4)


def test_a_count_that_is_a_guess_is_called_one():
    assert "only a guess" in checked(listed(4, 7)).err
    assert "guess" not in checked(listed(3), "--disks", "3").err


@pytest.mark.parametrize("source", [SCRIPT, "print 'A -> C'\n", notebook(SCRIPT)])
def test_a_program_is_not_run_and_not_judged(source):
    outcome = checked(source)
    assert outcome.status == 2
    assert "hanoi mark" in outcome.err
