"""The life of a session, and whose turn it is to use it."""

from __future__ import annotations

import contextlib
import ctypes
import os
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple, NoReturn, TypeVar

from . import _abi
from ._calls import Call
from ._structs import member, new
from .errors import Error, NoDeviceError
from .options import Folder

Self = TypeVar("Self", bound="Context")

_FOR_WORKERS = ("open a Session in each worker, and start the workers with "
                "multiprocessing.get_context('spawn')")


class Device(NamedTuple):
    """What a session runs on. `max_side` is in pixels."""

    number: int
    renderer: str
    vendor: str
    gl_version: str
    is_software: bool
    stage: str
    max_side: int


def device_count() -> int:
    """How many devices `Session(device=...)` can choose from; the best GPU is number 0."""
    return int(_abi.library().fsy_device_count())


class Context:
    _handle = ctypes.c_void_p()

    def __init__(self, device: int | None = None, *, prefer: Literal["gpu", "software"] = "gpu",
                 stage: Literal["auto", "fragment", "compute"] = "auto",
                 cache_dir: Folder | None = None) -> None:
        """Opens a device.

        Args:
            device: A number below `device_count()`; by default the best that works.
            prefer: The kind of device to try first.
            stage: The kind of shader that does the work.
            cache_dir: Where compiled programs are kept; "" keeps none.
        """
        self._process = os.getpid()
        self._lock = threading.RLock()
        self._is_busy = False
        self._renders: list[ctypes.c_void_p] = []
        self._abandoned: list[ctypes.c_void_p] = []
        options = new(_abi.Options, device=device, preference=member("PREFER", prefer),
                      stage=member("STAGE", stage),
                      cache_dir=None if cache_dir is None else os.fsencode(cache_dir))
        self._handle = ctypes.c_void_p()
        _abi.check(_abi.library().fsy_open(options, self._handle))
        facts = _abi.library().fsy_device(self._handle).contents
        renderer, vendor, version = (text.decode(errors="replace") for text in
                                     (facts.renderer, facts.vendor, facts.gl_version))
        self._device = Device(facts.index, renderer, vendor, version, facts.is_software,
                              _abi.ENUMS["STAGE"][facts.stage], facts.max_side)

    @property
    def device(self) -> Device:
        """What it runs on."""
        return self._device

    def close(self) -> None:
        """Frees the device's memory, and ends any render. Closing twice does no harm."""
        if os.getpid() != self._process:
            return
        with self._lock:
            if self._handle:
                with self._turn():
                    self._abandoned += self._renders
                    self._close_abandoned()
                    handle, self._handle = self._handle, ctypes.c_void_p()
                    _abi.library().fsy_close(handle)

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *_failure: object) -> None:
        self.close()

    def __del__(self) -> None:
        if self._handle and not sys.is_finalizing():
            self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"a Session cannot be copied or sent to another process; {_FOR_WORKERS}")

    def __repr__(self) -> str:
        state = f"on {self._device.renderer}" if self._handle else "closed"
        return f"<fragsynth.Session {state}>"

    @contextlib.contextmanager
    def _turn(self) -> Iterator[None]:
        # Before the lock, which a thread of the parent may have held.
        if os.getpid() != self._process:
            raise NoDeviceError("this Session was opened before the process was forked, and OpenGL "
                                f"does not survive that; {_FOR_WORKERS}")
        with self._lock:
            if self._is_busy:
                raise Error("a callback or a sequence of frames used the Session that called it; "
                            "give it a Session of its own, or pass the frames as an iterator")
            if not self._handle:
                raise Error("the Session is closed; use it, and the frames that it gives, "
                            "inside its `with` block")
            try:
                self._is_busy = True
                yield
            finally:
                self._is_busy = False
                self._close_abandoned()

    def _run(self, call: Call, function: Callable[..., int], *arguments: Any) -> None:
        with self._turn():
            call.run(function, self._handle, *arguments)

    @contextlib.contextmanager
    def _rendering(self, call: Call, *clip: Any) -> Iterator[ctypes.c_void_p]:
        render = ctypes.c_void_p()
        try:
            with self._turn():
                self._renders.append(render)
                call.run(_abi.library().fsy_render_open, self._handle, *clip, render)
            yield render
        finally:
            self._abandon(render)

    def _abandon(self, render: ctypes.c_void_p) -> None:
        """The collector may end a render at any time; then whoever has the turn closes it."""
        self._abandoned.append(render)
        if (os.getpid() == self._process and not sys.is_finalizing()
                and self._lock.acquire(blocking=False)):
            try:
                if not self._is_busy:
                    self._close_abandoned()
            finally:
                self._lock.release()

    def _close_abandoned(self) -> None:
        while self._abandoned:
            render = self._abandoned.pop()
            if render in self._renders:
                self._renders.remove(render)
                _abi.library().fsy_render_close(render)
