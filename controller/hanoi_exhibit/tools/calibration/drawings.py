"""Small drawings of what to measure. They hold no words, so that they suit any language."""

from hanoi_exhibit.tools.calibration.person import Prompt

_GAP = r"""
      ______________
     |  __________  |
     | |          | |
     |_|<-------->|_|
         {value:g} mm
"""
_PEG = r"""
     | |            | |
     |_| . . /\ . . |_|
        <-=->||<-=->
     ________||________
             {part}
"""
_GUIDE = r"""
      o==__
           ==__   {value:g} deg
               ==>
                 /\
                 ||  {part}
"""
_ZERO_POSE = r"""
      o=======o====[==>
      |
      |
     _o_
"""
_BASE = r"""
        A    B    C
         \   |   /
       -  \  |  /  +
           \ | /
            (O)   {value:g} deg
"""
_SHOULDER = r"""
               o-------[=
              /
             /
            / \ {value:g} deg
          (O)- - - - -
         __|__
"""
_ELBOW = r"""
          (O)- - - - -
          /  `-.  / {value:g} deg
         /      `-.
        o          `o--[=
      __|__
"""
_DISTANCE_X = r"""
     ====[___]======[___]====  X
         |<-------->|
             ? mm
"""
_DISTANCE_Z = r"""
      Z ||[___] ---
        ||       |  ? mm
        ||[___] ---
      __||__
"""
_DRAWINGS = {
    ("gap", ""): _GAP,
    ("peg", ""): _PEG,
    ("guide", ""): _GUIDE,
    ("zero-pose", ""): _ZERO_POSE,
    ("angle", "base"): _BASE,
    ("angle", "shoulder"): _SHOULDER,
    ("angle", "elbow"): _ELBOW,
    ("ruler", "x"): _DISTANCE_X,
    ("ruler", "z"): _DISTANCE_Z,
}


def drawing_for(prompt: Prompt) -> str:
    """It is empty if there is nothing to measure."""
    drawing = _DRAWINGS.get((prompt.topic, prompt.part)) or _DRAWINGS.get((prompt.topic, ""), "")
    return drawing.format(value=prompt.value, part=prompt.part)
