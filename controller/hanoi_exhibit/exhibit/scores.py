"""The leaderboard and the day's counts. These fields are a file's format: see docs/exhibit.md."""

from dataclasses import dataclass, field

KEPT = 50  # for each puzzle

Puzzle = tuple[int, int, str]  # disks, pegs and rule


@dataclass(frozen=True)
class Score:
    """A score is one visitor's finished game."""

    number: int
    name: str
    disks: int
    moves: int
    helps: int
    seconds: float
    date: str
    pegs: int = 3
    rule: str = "classic"


@dataclass
class Day:
    """A day holds the counts of what the exhibit has done on one date."""

    date: str = ""
    moves: int = 0
    rounds: int = 0
    games: int = 0
    calls: int = 0
    faults: dict[str, int] = field(default_factory=dict)


@dataclass
class Scores:
    """The scores are the best games for each puzzle, with today's counts."""

    scores: list[Score] = field(default_factory=list)
    recorded: int = 0  # ever, so that a number is never used again
    day: Day = field(default_factory=Day)

    def best(self, puzzle: Puzzle) -> list[Score]:
        alike = (each for each in self.scores if (each.disks, each.pegs, each.rule) == puzzle)
        return sorted(alike, key=lambda score: (score.moves, score.helps, score.seconds))

    def record(self, name: str, puzzle: Puzzle, moves: int, helps: int, seconds: float) -> int:
        """Returns its rank."""
        self.recorded += 1
        disks, pegs, rule = puzzle
        score = Score(self.recorded, name, disks, moves, helps, seconds, self.day.date, pegs, rule)
        self.scores.append(score)
        ranking = self.best(puzzle)
        self.scores = [each for each in self.scores if each not in ranking[KEPT:]]
        return ranking.index(score) + 1

    def remove(self, number: int) -> None:
        self.scores = [score for score in self.scores if score.number != number]

    def turn_to(self, date: str) -> None:
        if date != self.day.date:
            self.day = Day(date)
