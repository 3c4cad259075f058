"""How a run starts: from the position that was asked for, or from the journal's last entry."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from hanoi_exhibit.control.entry import Doubt, Entry, Game
from hanoi_exhibit.errors import InputError
from hanoi_exhibit.puzzle.position import Place, Position, read_like
from hanoi_exhibit.system.language import _


@dataclass(frozen=True)
class Afresh:
    """This start takes the position that was asked for."""

    confirmed: bool = False  # the caller vouches for it, so nobody need be asked


@dataclass(frozen=True)
class OfferLast:
    """This start offers the position where the last run ended, to confirm or correct."""


@dataclass(frozen=True)
class Restacked:
    """This start takes a position that a person has just made, if the robot then finds it so."""

    before: Position  # what was there, if the journal does not say


@dataclass(frozen=True)
class Resume:
    """This start carries on with the journal's run, without asking."""

    stated: Place | None = None  # where the disks really are
    otherwise: Afresh | OfferLast = Afresh()


Start = Afresh | OfferLast | Restacked | Resume


class Proof(Enum):
    """A proof is what vouches for the position before a robot first carries a disk."""

    CALLER = auto()  # with --yes, or by having built a simulation so
    JOURNAL = auto()
    PERSON = auto()  # who will be asked
    SENSOR = auto()  # until it agrees, the journal keeps the earlier run


@dataclass(frozen=True)
class Beginning:
    """A beginning is what a controller starts from, once the journal has been consulted."""

    position: Position
    game: Game | None
    entry: Entry
    proof: Proof
    stated: bool = False  # a person gave the position, in place of the entry's
    unfinished: Entry | None = None  # a run that a person must first agree to give up
    alternative: Position | None = None  # a sensor may find the disks so instead
    remark: str = ""
    geometry: str | None = None  # it replaces the entry's once any question has been answered
    rig_has_changed: bool = False  # since the unfinished run that this one takes up


def begin(
    start: Start, asked: Entry, last: Entry | None, *, real: bool, attended: bool, senses: bool
) -> Beginning:
    """Decide how to begin the run that was `asked` for, given the journal's `last` entry.

    `real` is false for a simulated rig. `attended` says that a person is at the terminal, and
    `senses` that the robot can find the disks.
    """
    beginning = _begin(start, asked, last, real=real, attended=attended, senses=senses)
    # A simulation is built from the file as it is now, so the two always agree.
    takes_up_a_real_run = real and isinstance(start, Resume | OfferLast)
    has_changed = takes_up_a_real_run and _was_cut_off_on_another_rig(last, asked)
    return replace(beginning, geometry=asked.geometry, rig_has_changed=has_changed)


def rig_change_in_words() -> str:
    return _(
        "The geometry in the rig file has changed since the last run was cut off. "
        "If it no longer matches the rig, the robot will crash."
    )


def _was_cut_off_on_another_rig(last: Entry | None, asked: Entry) -> bool:
    if not last or last.finished or last.geometry is None:
        return False
    return last.geometry != asked.geometry


def _begin(
    start: Start, asked: Entry, last: Entry | None, *, real: bool, attended: bool, senses: bool
) -> Beginning:
    if isinstance(start, Resume):
        if last:
            return _resume(start.stated, asked, last, real)
        if start.stated is not None:
            advice = _("There is no run to resume. Leave out --position, and use --from.")
            raise InputError(advice)
        beginning = begin(start.otherwise, asked, None, real=real, attended=attended, senses=senses)
        return replace(beginning, remark=_("There is no run to resume, so this one starts afresh."))

    if isinstance(start, Restacked):
        return _restacked(start.before, asked, last, senses)

    confirmed = isinstance(start, Afresh) and start.confirmed
    proof = Proof.PERSON if real and not confirmed else Proof.CALLER
    afresh = Beginning(asked.position, asked.game, asked, proof)
    if not (real and last and last.has_robot):
        return afresh
    if isinstance(start, OfferLast):
        return _offer(afresh, last)
    if last.finished:
        return afresh
    if confirmed and not attended and last.firmware == asked.firmware:
        remark = _("An earlier run is unfinished, so the robot first feels for the disks.")
        return replace(afresh, entry=last, proof=Proof.SENSOR, remark=remark)
    entry = replace(asked, busy_s=last.busy_s)
    return replace(afresh, entry=entry, proof=Proof.PERSON, unfinished=last)


def _resume(stated: Place | None, asked: Entry, last: Entry, real: bool) -> Beginning:
    if last.firmware != asked.firmware:
        advice = _("The journal is that of a {firmware} rig. Give the --rig that it had.")
        raise InputError(advice.format(firmware=last.firmware))
    if asked.game and not last.game and _size(asked) != _size(last):
        disks, pegs = _size(last)
        advice = _("That run had --disks {disks} --pegs {pegs}. Say so.")
        raise InputError(advice.format(disks=disks, pegs=pegs))

    game = last.game or asked.game
    position = last.position if stated is None else read_like(last.position, stated)
    if real and last.has_robot:
        proof = Proof.JOURNAL
        entry = replace(last, game=game)
        if last.game and last.finished:  # with no move to make, nothing else would check
            entry = replace(entry, doubt=Doubt.DISKS)
    else:  # a simulated robot is built anew, at rest
        proof = Proof.CALLER
        entry = Entry(last.firmware, last.position, game)
    remark = _remark_on_resuming(position, last.game)
    return Beginning(position, game, entry, proof, stated=stated is not None, remark=remark)


def _remark_on_resuming(position: Position, game: Game | None) -> str:
    if not game:
        return _("Resuming the journal's run, last seen at {position}.").format(position=position)
    return _(
        "Resuming the journal's run, last seen at {position}, for {goal}, "
        "with {rounds} more rounds."
    ).format(position=position, goal=game.goal, rounds=game.rounds - 1)


def _restacked(before: Position, asked: Entry, last: Entry | None, senses: bool) -> Beginning:
    """The robot feels from above the taller of the two towers, in case nothing was changed."""
    if not senses:
        return Beginning(asked.position, asked.game, asked, Proof.CALLER)
    if not last or last.firmware != asked.firmware:
        last = Entry(asked.firmware, before)
    return Beginning(asked.position, asked.game, replace(last, doubt=Doubt.DISKS), Proof.SENSOR)


def _offer(afresh: Beginning, last: Entry) -> Beginning:
    """A person will be asked before anything moves, or is overwritten."""
    asked = afresh.entry
    if last.firmware == asked.firmware and _size(last) == _size(asked):
        # With only a button and no screen, people stack the disks on A before they press it.
        tower = Position.tower(last.position.disks, "A", len(last.position.stacks))
        entry = replace(last, doubt=Doubt.DISKS)
        return replace(afresh, position=last.position, entry=entry, alternative=tower)
    entry = replace(asked, busy_s=last.busy_s, aloft=last.aloft, doubt=Doubt.DISKS)
    return replace(afresh, entry=entry)


def _size(entry: Entry) -> tuple[int, int]:
    """The numbers of disks and of pegs."""
    return entry.position.disks, len(entry.position.stacks)
