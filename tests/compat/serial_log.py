"""These helpers read a file from `--log-serial`, and play the host's part in it again."""

from typing import NamedTuple

PATIENCE_S = 2.5  # longer than a board takes to start, and shorter than its heartbeat allows


class Line(NamedTuple):
    """A line that crossed the wire has a time, a sender, and its text with the checksum."""

    seconds: float
    from_host: bool
    text: str


def read_log(path):
    lines = []
    for row in path.read_text("ascii").splitlines():
        if not row.startswith("#"):
            seconds, direction, text = row.split(maxsplit=2)
            lines.append(Line(float(seconds), direction == ">", text))
    return lines


def replay(board, lines):
    """Send the host's lines to a virtual board, and return the text of each line that it sends.

    Each line waits for as many replies as came before it in the log. If the host sent it at once
    on the last of those, so does this. Otherwise it keeps its distance from the host's last line.
    """
    replies = []
    replies_due = 0
    last_reply_seconds = None
    delay = board.now  # of the replay, behind the log
    for line in lines:
        if line.from_host:
            if line.seconds != last_reply_seconds:
                replies += listen(board, until=line.seconds + delay)
            board.write(f"{line.text}\n".encode())
            delay = board.now - line.seconds
        else:
            replies_due += 1
            last_reply_seconds = line.seconds
            deadline = board.now + PATIENCE_S
            while len(replies) < replies_due and board.now < deadline:
                replies += _texts(board.read(deadline))
    return replies


def listen(board, until):
    """Let the board run up to that time, and return the text of each line that it sends."""
    replies = []
    while board.now < until:
        replies += _texts(board.read(until))
    return replies


def _texts(data):
    return [text for text in data.decode().splitlines() if text]
