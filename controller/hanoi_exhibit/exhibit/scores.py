"""The leaderboard and the day's counts. These fields are a file's format: see docs/exhibit.md."""

from dataclasses import dataclass, field

from pydantic import FiniteFloat

from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.puzzle.rules import Rule

KEPT = 50  # for each puzzle

Puzzle = tuple[int, int, str]  # disks, pegs and rule


def puzzle_of(position: Position, rule: Rule) -> Puzzle:
    return position.disks, len(position.stacks), str(rule)


@dataclass(frozen=True)
class Score:
    """A score is one solved game on the leaderboard."""

    number: int
    name: str
    disks: int
    moves: int
    helps: int
    seconds: FiniteFloat  # a page cannot parse NaN
    date: str
    pegs: int = 3
    rule: str = "classic"

    @property
    def puzzle(self) -> Puzzle:
        return self.disks, self.pegs, self.rule


@dataclass
class Day:
    """A day counts what the exhibit has done on one date."""

    date: str = ""
    moves: int = 0
    rounds: int = 0
    games: int = 0
    calls: int = 0
    faults: dict[str, int] = field(default_factory=dict)


@dataclass
class Scores:
    """The scores are the best games of each puzzle, and today's counts."""

    scores: list[Score] = field(default_factory=list)
    recorded: int = 0  # ever, so that a number is never used again
    day: Day = field(default_factory=Day)

    def best(self, puzzle: Puzzle) -> list[Score]:
        alike = (each for each in self.scores if each.puzzle == puzzle)
        return sorted(alike, key=lambda score: (score.moves, score.helps, score.seconds))

    def record(self, name: str, puzzle: Puzzle, moves: int, helps: int, seconds: float) -> int:
        """Returns its number, even if it is not good enough to be kept."""
        self.recorded += 1
        disks, pegs, rule = puzzle
        score = Score(self.recorded, name, disks, moves, helps, seconds, self.day.date, pegs, rule)
        self.scores.append(score)
        dropped = self.best(puzzle)[KEPT:]
        self.scores = [each for each in self.scores if each not in dropped]
        return score.number

    def rank(self, number: int | None) -> int | None:
        """Where that score stands now. None if it is not on the leaderboard."""
        for score in self.scores:
            if score.number == number:
                return self.best(score.puzzle).index(score) + 1
        return None

    def remove(self, number: int) -> None:
        self.scores = [score for score in self.scores if score.number != number]

    def turn_to(self, date: str) -> None:
        if date != self.day.date:
            self.day = Day(date)
