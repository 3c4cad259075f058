"""The scores that the release's `hanoi show` wrote still open, and are still shown."""

import json
import shutil
from dataclasses import asdict

from hanoi_exhibit.exhibit.json_file import JsonFile
from hanoi_exhibit.exhibit.scores import Scores
from tests.compat.release import RELEASE, assert_all_found
from tests.support.exhibit import exhibit

SCORES = RELEASE / "scores.json"


def test_the_scores_open_whole(tmp_path):
    copy = shutil.copyfile(SCORES, tmp_path / "scores.json")
    written = json.loads(SCORES.read_text("utf-8"))
    del written["format"]
    assert_all_found(written, asdict(JsonFile(copy, Scores, print).read()))


def test_a_show_has_the_winner_on_its_leaderboard(tmp_path):
    shutil.copyfile(SCORES, tmp_path / "scores.json")
    with exhibit("gantry", disks=2, state_dir=tmp_path) as page:
        leaders = page.state["leaders"]
    winner = {"name": "Zoé Lefèvre", "moves": 3, "helps": 1, "seconds": 1.6, "date": "2026-12-26"}
    assert_all_found([winner], leaders, "leaders")
