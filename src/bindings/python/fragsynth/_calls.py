"""Carries Python's exceptions across the C library, which ctypes would print and drop."""

from __future__ import annotations

import contextlib
import functools
import signal
import threading
from collections.abc import Callable, Iterator
from typing import Any

from . import _abi

_SIGNALS = [getattr(signal, name) for name in
            ("SIGINT", "SIGTERM", "SIGBREAK", "SIGHUP", "SIGALRM", "SIGUSR1", "SIGUSR2")
            if hasattr(signal, name)]


def hears_signals() -> bool:
    return threading.current_thread() is threading.main_thread()


class Call:
    """The callbacks of a call, and the first exception that any of them met.

    A signal's handler runs as the next callback starts, before any `try` in it. So while the
    library runs, handlers are wrapped, and what they raise is kept like a callback's exception.
    """

    def __init__(self) -> None:
        self._failure: BaseException | None = None
        self._may_raise = False

    def has_failed(self, _user: object = None) -> bool:
        return self._failure is not None

    def guard(self, work: Callable[..., object]) -> Callable[..., bool]:
        """A callback that gives `work` all but `user`, and says whether to go on."""
        def callback(_user: object, *arguments: Any) -> bool:
            try:
                self._may_raise = True
                if self._failure is None:
                    work(*arguments)
                self._may_raise = False
            except BaseException as error:
                self._may_raise = False
                self._failure = error
            return self._failure is None
        return callback

    def run(self, function: Callable[..., int], *arguments: Any) -> None:
        """Calls the library, and raises what stopped it."""
        with self._handlers_wrapped():
            status = function(*arguments)
        if self._failure is not None:
            try:
                raise self._failure
            finally:
                self._failure = None  # its traceback would hold the pictures in a cycle
        _abi.check(status)

    def _on_signal(self, handler: Callable[..., object], *arguments: Any) -> None:
        try:
            handler(*arguments)
        except BaseException as error:
            if self._may_raise:  # the caller's own code may be waiting for something
                self._may_raise = False
                raise
            self._failure = error

    @contextlib.contextmanager
    def _handlers_wrapped(self) -> Iterator[None]:
        wrapped: list[tuple[int, Any, Any]] = []
        try:
            for number in _SIGNALS if hears_signals() else ():
                handler = signal.getsignal(number)
                if callable(handler):
                    wrapper = functools.partial(self._on_signal, handler)
                    wrapped.append((number, handler, wrapper))
                    with contextlib.suppress(ValueError):  # not the main interpreter
                        signal.signal(number, wrapper)
            yield
        finally:
            for number, theirs, ours in reversed(wrapped):
                if signal.getsignal(number) is ours:
                    signal.signal(number, theirs)
