"""The library's checks of a clip's keys and masks, as exceptions and warnings."""

from __future__ import annotations

from typing import Any

from .. import _abi, _pictures
from .._pictures import image_of
from .._structs import member
from ..errors import ArgumentError
from ..results import Array

_LABELS = "For labels of 0 and 1, give `mask > 0`"


class Check:
    def __init__(self, method: str, params: _abi.VideoParams, **fields: Any) -> None:
        self._state = _abi.InputCheck(member("METHOD", method), params, **fields)

    @property
    def method(self) -> str:
        return _abi.ENUMS["METHOD"][int(self._state.method)]

    @property
    def params(self) -> _abi.VideoParams:
        return _abi.VideoParams.from_buffer_copy(self._state.params)

    def key(self, name: str, number: int, key: Array, frame: Array | None, light: int) -> None:
        under = None if frame is None else _abi.LitImage(image_of(frame), light)
        status = _abi.library().fsy_check_key(self._state, name.encode(), number,
                                              _abi.LitImage(image_of(key), light), under)
        self._tell(status, may_be_labels=frame is None and key.max() == 1)

    def mask(self, name: str, mask: Array) -> None:
        self._tell(_abi.library().fsy_check_mask(self._state, name.encode(), image_of(mask)))

    def all_masks(self, is_whole_clip: bool) -> None:
        """Masks that mark nothing are no error here, since all results have been given by now."""
        self._tell(_abi.library().fsy_check_all_masks(self._state, b"masks", is_whole_clip, False),
                   may_be_labels=True)

    def _tell(self, status: int, may_be_labels: bool = False) -> None:
        try:
            _abi.check(status)
        except ArgumentError as error:
            raise ArgumentError(f"{error}. {_LABELS}" if may_be_labels else str(error)) from None
        if self._state.note:
            _pictures.warn(self._state.note.decode(errors="replace"))
