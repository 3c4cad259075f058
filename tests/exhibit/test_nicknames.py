import pytest
from hypothesis import given
from hypothesis import strategies as st

from hanoi_exhibit.errors import RefusedError
from hanoi_exhibit.exhibit.nicknames import nickname

FAMILY = "\U0001f468\u200d\U0001f469\u200d\U0001f467\u200d\U0001f466"
WALES = "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"
PERSIAN = "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627"
RAINBOW_FLAG = "\U0001f3f3\ufe0f\u200d\U0001f308"


def test_a_nickname_is_one_visible_line():
    assert nickname("  Zoe\u0301\n\u202e<b>\x00\ud800 \u3164") == "Zoé <b>"


@pytest.mark.parametrize("name", [FAMILY * 6, WALES, PERSIAN, f"Léa {RAINBOW_FLAG}", "x" * 20, ""])
def test_real_names_and_joined_emoji_stay_whole(name):
    assert nickname(name) == name


@pytest.mark.parametrize(
    "typed", ["\u3164", "\u115f\u1160", "\uffa0 \u2800", "\u200d", "\u200b", "\ufe0f", "\U000e0067"]
)
def test_an_invisible_name_is_refused(typed):
    with pytest.raises(RefusedError, match="cannot be seen"):
        nickname(typed)


@pytest.mark.parametrize("typed", ["x" * 21, "x" + "\u0334" * 200, "x\u200d" * 30])
def test_a_long_name_is_refused(typed):
    with pytest.raises(RefusedError, match="20 characters"):
        nickname(typed)


@given(st.text(max_size=12))
def test_a_name_that_is_accepted_is_accepted_again_unchanged(typed):
    try:
        name = nickname(typed)
    except RefusedError:
        return
    assert nickname(name) == name
