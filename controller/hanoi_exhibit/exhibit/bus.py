"""The exhibit's state, through Redis. Each connection has a thread, so none can hold up the rig.

Everything flows away from the exhibit: it writes here, and acts on nothing that it finds.
"""

import json
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from hanoi_exhibit.errors import InputError
from hanoi_exhibit.system.language import _

State = dict[str, Any]
Client = redis.Redis

STATE_KEY = "hanoi:state"
EXPIRY_S = 5  # so that nobody takes a dead exhibit for a live one
TIMEOUT_S = 2
RETRY_S = 0.5
BACKLOG = 32
MAX_BYTES = 600_000  # 64 KB for a state, and the rest for a program's source
_FAILURES = (redis.RedisError, OSError, ValueError)


def connect(url: str | None) -> redis.Redis:
    """With no URL, to a server of its own in this process. Nothing is contacted yet."""
    if url is None:
        import fakeredis

        return fakeredis.FakeRedis(server=fakeredis.FakeServer())
    patience = {"socket_timeout": TIMEOUT_S, "socket_connect_timeout": TIMEOUT_S}
    try:
        client = redis.Redis.from_url(url, retry=Retry(NoBackoff(), 0), **patience)
        client.connection_pool.make_connection()  # which refuses an unknown option
    except (ValueError, TypeError, redis.RedisError):  # the URL may hold a password
        advice = _("--redis is not a Redis URL. Write it like redis://HOST:6379.")
        raise InputError(advice) from None
    return client


def trouble_with(url: str) -> str | None:
    try:
        with connect(url) as client:
            client.ping()
    except (redis.RedisError, OSError) as error:
        return str(error)
    return None


class _Connection:
    """A connection does its work with Redis on its own thread, and retries until it is closed."""

    def __init__(self, client: redis.Redis) -> None:
        self.trouble: str | None = None
        self._client = client
        self._closing = threading.Event()
        # Channels, unlike keys, are shared by all of a server's databases.
        self._channel = f"{STATE_KEY}:{client.get_connection_kwargs().get('db', 0)}"
        self._thread = threading.Thread(target=self._persist, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        self._thread.join(RETRY_S)

    def _persist(self) -> None:
        while not self._closing.is_set():
            try:
                self._work()
            except _FAILURES as error:
                self.trouble = str(error)
                self._closing.wait(RETRY_S)
        with suppress(*_FAILURES):
            self._client.close()

    def _work(self) -> None:
        raise NotImplementedError


class Publisher(_Connection):
    """A publisher stores each state of the exhibit in Redis, and announces it there."""

    def __init__(self, client: redis.Redis) -> None:
        self._states: deque[State] = deque(maxlen=BACKLOG)
        self._due = threading.Event()
        super().__init__(client)

    def publish(self, state: State) -> None:
        if self.trouble:  # only the present matters to whoever rejoins
            self._states.clear()
        self._states.append(state)
        self._due.set()

    def close(self) -> None:
        self._closing.set()
        self._due.set()
        super().close()

    def _work(self) -> None:
        self._due.wait()
        self._due.clear()
        with suppress(IndexError):
            while state := self._states.popleft():
                text = json.dumps(state, separators=(",", ":"))
                batch = self._client.pipeline()
                batch.set(STATE_KEY, text, ex=EXPIRY_S)
                batch.publish(self._channel, text)
                batch.execute()
                self.trouble = None


class Subscriber(_Connection):
    """A subscriber passes on each state that is published.

    It starts with the present state, and starts again after any silence.
    """

    def __init__(self, client: redis.Redis, hear: Callable[[bytes], None]) -> None:
        self._hear = hear
        super().__init__(client)

    def _work(self) -> None:
        with self._client.pubsub() as news:
            present = self._client.get(STATE_KEY)
            self.trouble = None if present else _("no exhibit is publishing there")
            news.subscribe(self._channel)
            self._pass_on(present)
            quiet_s = 0.0
            while quiet_s < TIMEOUT_S and not self._closing.is_set():
                message = news.get_message(timeout=RETRY_S / 2)
                if message:
                    quiet_s = 0
                    self._pass_on(message["data"])
                else:
                    quiet_s += RETRY_S / 2

    def _pass_on(self, data: object) -> None:
        if isinstance(data, bytes) and len(data) <= MAX_BYTES:
            self.trouble = None
            self._hear(data)
