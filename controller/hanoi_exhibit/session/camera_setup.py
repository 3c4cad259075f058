"""Getting a camera ready for a robot: opening it, and teaching it if need be."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from math import inf

from hanoi_exhibit.camera.camera import Camera, Source
from hanoi_exhibit.camera.feet import Example
from hanoi_exhibit.camera.learning import check_disks, learn
from hanoi_exhibit.camera.lesson import Lesson, load_lesson, save_lesson
from hanoi_exhibit.camera.pictures import Pixels
from hanoi_exhibit.camera.reader import Reader
from hanoi_exhibit.camera.simulated.source import SimulatedSource
from hanoi_exhibit.camera.webcam import Webcam
from hanoi_exhibit.control.entry import Game
from hanoi_exhibit.control.start import Afresh, Resume
from hanoi_exhibit.control.teaching import teaching_moves
from hanoi_exhibit.errors import InputError, RigError
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.session.open_rigs import OpenRigs
from hanoi_exhibit.session.operators import SimulatedOperator, TerminalOperator
from hanoi_exhibit.session.options import Options
from hanoi_exhibit.session.ports.auto_port import AUTO
from hanoi_exhibit.session.records import Records, folder_for, open_records
from hanoi_exhibit.session.rigs import ChosenRobot, FilePath, RigSet, choose_rig
from hanoi_exhibit.session.session import Session
from hanoi_exhibit.sim.device import Conditions
from hanoi_exhibit.system.language import _

SIMULATED = "sim"
LESSON_FILE = "camera.json"
SETTLING_S = 1  # before a taught picture, for the camera's lag and its exposure
TRIES = 3  # at each of those


@dataclass(frozen=True)
class CameraSetup:
    """A camera set-up is a robot's camera and its lesson. It outlasts any one session."""

    robot: ChosenRobot
    lesson: Lesson
    webcam: Webcam | None  # None for a simulated one
    seed: int

    def for_a_session(self, open_rigs: OpenRigs, position: Position) -> Camera:
        if position.disks > self.lesson.disks:
            advice = _("The camera has been taught only {most} disks. Start again with --disks.")
            raise InputError(advice.format(most=self.lesson.disks))
        source = self.webcam or _simulated(self.robot, open_rigs, position, self.seed)
        return Camera(source, Reader(self.lesson, position.disks), open_rigs.port.now)


@contextmanager
def with_a_camera(
    name: str,
    rigs: RigSet,
    options: Options,
    state_dir: FilePath | None,
    tell: Callable[[str], None],
    teach_again: bool = False,
) -> Iterator[Options]:
    """This yields the options with a camera that is ready. Teaching it moves the robot."""
    robot = _robot_to_watch(name, rigs)
    start = options.position
    check_disks(start.disks)
    seed = options.conditions.seed or 0
    if robot.simulated:  # teaching it takes a moment, so nothing is kept
        tell(_("Teaching the simulated camera."))
        conditions = Conditions(physics=options.conditions.physics)
        lesson = _teach(robot, Options(start, conditions=conditions), Records(), None, seed)
        yield replace(options, camera=CameraSetup(robot, lesson, None, seed))
        return

    path = folder_for(robot, state_dir) / LESSON_FILE
    known = None if teach_again else load_lesson(path)
    with ExitStack() as cleanup:
        webcam = cleanup.enter_context(closing(Webcam(name)))
        has_started = webcam.wait_until_started()
        if not known or known.disks < start.disks or known.pegs != len(start.stacks):
            _check_that_it_may_teach(options, has_started)
            tell(_teaching_in_words(robot, start))
            asked = Options(start, start=Afresh(options.start == Afresh(confirmed=True)))
            with open_records(robot, state_dir) as records:
                known = _teach(robot, replace(asked, view=options.view), records, webcam, seed)
            save_lesson(known, path)
            tell(_("The camera has learnt the puzzle. That is kept in {file}.").format(file=path))
            options = replace(options, start=Afresh(confirmed=True))
        yield replace(options, camera=CameraSetup(robot, known, webcam, seed))


def lesson_of(rig: str, state_dir: FilePath | None) -> Lesson:
    """What the camera of that rig, as a real one, has learnt."""
    lesson = load_lesson(folder_for(choose_rig(rig, AUTO), state_dir) / LESSON_FILE)
    if not lesson:
        advice = _(
            "Nothing has been taught. Add --teach for a few pictures, or name a --rig whose "
            "camera has learnt its puzzle."
        )
        raise InputError(advice)
    return lesson


def _robot_to_watch(name: str, rigs: RigSet) -> ChosenRobot:
    if not rigs.robot:
        raise InputError(_("--camera is for a robot, since a panel has no disks to watch."))
    if rigs.robot.simulated and name != SIMULATED:
        raise InputError(_("A simulated robot takes `--camera sim`. For a real one, add --port."))
    if not rigs.robot.simulated and name == SIMULATED:
        advice = _("`--camera sim` is for a simulated robot. Give a device number, such as 0.")
        raise InputError(advice)
    return rigs.robot


def _check_that_it_may_teach(options: Options, has_started: bool) -> None:
    if isinstance(options.start, Resume):
        advice = _(
            "The camera has not been taught this puzzle. Resume without --camera, or teach it "
            "with `hanoi calibrate --camera`."
        )
        raise InputError(advice)
    if not has_started:
        raise _no_picture()


def _teaching_in_words(robot: ChosenRobot, start: Position) -> str:
    steps = teaching_moves(start)
    pictures = sum(step.shows_something_new for step in steps)
    seconds = (len(steps) + 2 * pictures) * robot.move_seconds(start)
    words = _(
        "The robot will first teach the camera, with {moves} moves, in about {minutes} min. "
        "Keep everyone out of the camera's view."
    )
    return words.format(moves=len(steps), minutes=max(1, round(seconds / 60)))


def _teach(
    robot: ChosenRobot, options: Options, records: Records, webcam: Webcam | None, seed: int
) -> Lesson:
    """In a session of its own. If that is cut off, `--resume` brings the disks back."""
    start = options.position
    steps = teaching_moves(start)
    rigs = RigSet([robot.name], [robot.port_name])
    operator = TerminalOperator() if webcam else SimulatedOperator()
    options = replace(options, game=Game(start, start), speed=inf)
    clear: list[Example] = []
    with_the_robot: list[Example] = []
    session = Session(rigs, options, records, operator)
    with _saying_how_to_put_back(robot, session), session:
        source = webcam or _simulated(robot, session.open_rigs, start, seed)
        session.controller.state.expect(len(steps))
        position = start
        for move, shows_something_new in steps:
            session.move(move.source, move.target)
            position = position.after(move.source, move.target)
            if session.controller.status.position != position:
                advice = _("The disks were moved while the camera was being taught. Start again.")
                raise RigError("not-calibrated", advice)
            if shows_something_new:
                with_the_robot.append(Example(_picture(session, source), position))
                session.withdraw()
                clear.append(Example(_picture(session, source), position))
        session.park()
        with_the_robot.append(Example(_picture(session, source), position))
    try:
        return learn(clear, with_the_robot)
    except InputError as error:  # the robot has moved, so this is a job that failed
        raise RigError("not-calibrated", str(error)) from None


@contextmanager
def _saying_how_to_put_back(robot: ChosenRobot, session: Session) -> Iterator[None]:
    try:
        yield
    except (RigError, KeyboardInterrupt) as error:
        if session.has_begun and not robot.simulated:
            note = _(
                "The camera has learnt nothing. To put the disks back, run "
                "`hanoi run --rig {rig} --port {port} --resume`, with the same --state-dir if any."
            )
            error.add_note(note.format(rig=robot.name, port=robot.port_name))
        raise


def _picture(session: Session, source: Source) -> Pixels:
    for _try in range(TRIES):
        session.wait(SETTLING_S)
        picture = source.picture()
        if picture is not None:
            return picture
    raise _no_picture()


def _simulated(robot: ChosenRobot, open_rigs: OpenRigs, position: Position, seed: int) -> Source:
    assert open_rigs.robot_board is not None
    return SimulatedSource(robot.picture(len(position.stacks)), open_rigs.robot_board, seed)


def _no_picture() -> RigError:
    advice = _(
        "The camera gives no picture. Check its cable, close any other program that uses it, and "
        "check the number or the address in --camera."
    )
    return RigError("no-camera", advice)
