"""The results that are more than one array."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _abi

Array = NDArray[Any]


class Match(NamedTuple):
    """A synthesis, and where its pixels came from.

    Attributes:
        image: As from `synthesize`.
        field: (height, width, 2): x and y of each patch's centre in the style, or -1 outside a
            target mask.
        error: (height, width): each patch's error.
    """

    image: Array
    field: NDArray[np.int32]
    error: NDArray[np.float32]


class Motion(NamedTuple):
    """The flow between two frames, both ways.

    Attributes:
        forward: (height, width, 2): where each pixel of the first went, in pixels right and down.
        backward: The same from the second to the first.
        occlusion: (height, width): 255 where a pixel of the first is hidden in the second.
    """

    forward: NDArray[np.float32]
    backward: NDArray[np.float32]
    occlusion: NDArray[np.uint8]


class _Numbered(NamedTuple):
    number: int
    image: Array


class Frame(_Numbered):
    """One result of a clip. It unpacks as `number, image`, and the arrays are the caller's to keep.

    Attributes:
        passes: Those that were asked for, by name.
        doubt: Of a matte, from 0 to 1.
        unexplained: The share of a painted frame that no key explains; the highest needs a key.
    """

    passes: dict[str, Array]
    doubt: float
    unexplained: float

    @property
    def is_doubtful(self) -> bool:
        """An object of the matte is hidden or unsure, so it deserves a look."""
        return self.doubt > _abi.DOUBTFUL
