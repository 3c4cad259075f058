import os
from importlib.util import find_spec

# These tests import OpenCV. A user may lack the `camera` extra, and CI may not.
collect_ignore_glob = [] if find_spec("cv2") or os.environ.get("CI") else ["test_*.py"]
