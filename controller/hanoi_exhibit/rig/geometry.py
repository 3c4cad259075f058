"""A fingerprint of the part of a rig file that decides where the robot goes."""

import json
from hashlib import sha256
from typing import Any

from hanoi_exhibit.rig.spec import RobotSpec

# Journals hold fingerprints, so adding a name that rig files already use would change theirs.
# A name stands for that key in any table, unless it names its table.
NOT_GEOMETRY = frozenset(
    {
        "format",
        "port",
        "baud",
        "pins",
        "simulation",
        "rehome_every",
        "speed",
        "acceleration",
        "homing_speed",
        "lift_speed",
        "settle_time",
        "dead_band",
        "wrist_part",
        "gripper.open",
        "gripper.shut",
        "gripper.open_us",
        "gripper.shut_us",
        "gripper.open_time",
        "gripper.shut_time",
        "gripper.switch",
    }
)


def fingerprint(spec: RobotSpec) -> str:
    """Keys at their defaults are left out, so that a later release may add one."""
    geometry = _geometry_in(spec.model_dump(exclude_defaults=True), table="")
    return sha256(json.dumps(geometry, sort_keys=True).encode()).hexdigest()[:16]


def _geometry_in(values: dict[str, Any], table: str) -> dict[str, Any]:
    return {
        key: _geometry_in(value, key) if isinstance(value, dict) else value
        for key, value in values.items()
        if key not in NOT_GEOMETRY and f"{table}.{key}" not in NOT_GEOMETRY
    }
