"""Judges one game that a program played, with the disks and the pegs that its call gave."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from hanoi_exhibit.puzzle.movelist import reader
from hanoi_exhibit.puzzle.movelist.judge import Task, Verdict
from hanoi_exhibit.puzzle.movelist.naming import lowered, naming_of
from hanoi_exhibit.puzzle.movelist.reading import Reading
from hanoi_exhibit.puzzle.movelist.refusals import NoMovesError, UnreadableError, no_moves
from hanoi_exhibit.puzzle.position import FEWEST_PEGS, PEGS, Place
from hanoi_exhibit.puzzle.program import CallStack, Outcome
from hanoi_exhibit.puzzle.rules import Rule
from hanoi_exhibit.tools.mark.functions import Function
from hanoi_exhibit.tools.mark.names import Role
from hanoi_exhibit.tools.mark.report import Recording, Transcript

FIRST_PEG = PEGS[Role.SOURCE]
LAST_PEG = PEGS[Role.TARGET]


@dataclass(frozen=True)
class Game:
    """A game is a judged list of moves, with what is known of the calls that made them."""

    reading: Reading
    verdict: Verdict
    goal: Place | None = None
    recording: Recording | None = None
    transcript: Transcript | None = None

    @property
    def outcome(self) -> Outcome:
        if self.verdict.broken:
            return Outcome.ILLEGAL
        if not self.verdict.solved:
            return Outcome.UNFINISHED
        return Outcome.OPTIMAL if self.verdict.optimal else Outcome.SOLVED

    def stacks(self, moves: Sequence[int]) -> list[CallStack]:
        """The calls that were under way at each of those moves, which count from 0."""
        if not self.recording or not self.transcript:
            return []
        by_line = self.transcript.stacks
        call = f"{self.recording.function}("
        first = by_line[self.reading.line_of(0) - 1]
        came_at_once = not any(each.text.startswith(call) for each in first)
        if came_at_once and (steps := self._steps(self.recording)):
            return [steps[move] for move in moves]
        return [by_line[self.reading.line_of(move) - 1] for move in moves]

    def _steps(self, recording: Recording) -> list[CallStack]:
        """A recursion moves between its two calls, and perhaps where it makes no call."""
        every = [stack for _is_a_leaf, stack in recording.steps]
        between_calls = [stack for is_a_leaf, stack in recording.steps if not is_a_leaf]
        count = len(self.verdict.moves)
        return next((steps for steps in (every, between_calls) if len(steps) == count), [])


@dataclass(frozen=True)
class Brief:
    """A brief is what a game was asked to do."""

    disks: int | None
    function: Function | None = None
    is_the_markers_call: bool = False


def judge_recording(recording: Recording, brief: Brief) -> Game:
    """Raises UnreadableError unless one of its transcripts holds moves."""
    _drop_the_echo(recording)
    try:
        return _judge_best_transcript(recording, brief)
    except UnreadableError as refusal:
        if isinstance(refusal, NoMovesError) or len(recording.printed_in_the_call) < 2:
            raise
    # A greeting that names two pegs can look like a move.
    return _judge_best_transcript(_without_greetings(recording), brief)


def _without_greetings(recording: Recording) -> Recording:
    """Of what is printed before and after the call, this keeps only lists, such as the towers."""
    kept = Transcript()
    for number, line in enumerate(recording.printed.lines):
        if number in recording.printed_in_the_call or "[" in line:
            kept.add(line, recording.printed.stacks[number])
    return replace(recording, printed=kept)


def _judge_best_transcript(recording: Recording, brief: Brief) -> Game:
    games: list[Game] = []
    refusal: UnreadableError = no_moves()
    for transcript in _transcripts_of(recording):
        try:
            game = _judge_transcript(transcript, recording, brief)
        except UnreadableError as error:
            refusal = error if isinstance(refusal, NoMovesError) else refusal
            continue
        if len(game.verdict.moves) > 1 and not _may_be_misread(game, recording):
            return game
        games.append(game)  # a title can look like one move
    if not games:
        raise refusal
    return max(reversed(games), key=lambda game: len(game.verdict.moves) > 1)


def judge_text(text: str, disks: int | None) -> Game:
    """Of moves that come with no call. They start on the first peg, or else where they seem to."""
    task = Task(disks, FIRST_PEG, None, FEWEST_PEGS, Rule.CLASSIC)
    game = Game(*reader.read_and_judge(text, task))
    first_source = game.verdict.moves[0].source
    if first_source in PEGS[1:FEWEST_PEGS] and len(game.verdict.moves) > 1:
        with suppress(UnreadableError):
            other = Game(*reader.read_and_judge(text, replace(task, start=first_source)))
            return other if other.verdict.solved else game
    return game


def _drop_the_echo(recording: Recording) -> None:
    """A function may print each move and also return them all, which are then printed again."""
    inside = recording.printed_in_the_call
    if len(inside) == len(recording.returned.lines) > 0:
        recording.printed.keep_only(inside.stop)


def _transcripts_of(recording: Recording) -> Iterator[Transcript]:
    """What the student meant to show comes first."""
    for transcript in (recording.driven, recording.printed, recording.returned, recording.watched):
        if transcript.lines:
            yield transcript


def _may_be_misread(game: Game, recording: Recording) -> bool:
    """Stacks that are printed are less sure than the same stacks in memory."""
    is_printed = game.transcript is recording.printed
    return is_printed and not game.verdict.solved and bool(game.reading.state_count)


def _judge_transcript(transcript: Transcript, recording: Recording, brief: Brief) -> Game:
    text = "\n".join(transcript.lines)
    task = Task(brief.disks, FIRST_PEG, None, FEWEST_PEGS, Rule.CLASSIC)
    pegs = _pegs_in_the_call(recording, brief.function)
    letters = _letters_of(pegs)
    names: list[str] = []
    if transcript is recording.driven and (start := recording.driven_from):
        task = Task(start.disks, start.whole_on or str(start), None, len(start.pegs), Rule.CLASSIC)
    elif transcript is recording.watched:
        goal = LAST_PEG if recording.watched_target_is_last else None
        if letters.get(Role.SOURCE) == FIRST_PEG:
            goal = letters.get(Role.TARGET)
        task = replace(task, disks=recording.watched_disks, goal=goal)
    elif letters:
        task = replace(task, start=letters[Role.SOURCE], goal=letters.get(Role.TARGET))
    elif len({str(peg).lower() for peg in pegs.values()} - {""}) == len(Role):
        names = [str(pegs[role]) for role in Role]
        task = replace(task, goal=LAST_PEG)
    else:
        return replace(judge_text(text, brief.disks), recording=recording, transcript=transcript)

    if not brief.function or Role.TARGET not in brief.function.named_roles:
        task = replace(task, goal=None)  # the order of the parameters is only a guess
    reading, verdict = reader.read_and_judge(text, task, names)
    went_left_to_right = (verdict.start.whole_on, verdict.end.whole_on) == (FIRST_PEG, LAST_PEG)
    if went_left_to_right and not verdict.solved and not brief.is_the_markers_call:
        # The student's own call did the usual task, whatever the parameters are named.
        task = replace(task, goal=None)
        reading, verdict = reader.read_and_judge(text, task, names)
    return Game(reading, verdict, task.goal, recording, transcript)


def _pegs_in_the_call(recording: Recording, function: Function | None) -> dict[Role, int | str]:
    roles = function.roles if function else {}
    arguments = recording.arguments
    return {role: arguments[name] for role, name in roles.items() if name in arguments}


def _letters_of(pegs: dict[Role, int | str]) -> dict[Role, str]:
    """Empty unless the pegs are named in one of the usual ways."""
    if Role.SOURCE not in pegs or Role.TARGET not in pegs:
        return {}
    values = {role: int(peg) if str(peg).isdecimal() else peg for role, peg in pegs.items()}
    try:
        naming = naming_of(list(values.values()), FEWEST_PEGS)
        letters = {role: PEGS[naming[lowered(value)]] for role, value in values.items()}
    except (UnreadableError, KeyError):
        return {}
    return letters if letters[Role.SOURCE] != letters[Role.TARGET] else {}
