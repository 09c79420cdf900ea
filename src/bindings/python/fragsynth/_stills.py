"""A session's calls on single pictures."""

from __future__ import annotations

import ctypes
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _abi, _pictures
from ._calls import Call, hears_signals
from ._context import Context
from ._pictures import MOST_PICTURE_CHANNELS, as_picture, blank, channels_of, image_of
from ._structs import array_of, fill, light_of, member, new, pick, refuse_unknown
from .errors import ArgumentError
from .filters import Step
from .options import Guide, JobOptions, Picture, Preset, SearchOptions
from .results import Array, Match, Motion

if TYPE_CHECKING:
    from typing_extensions import Unpack

Options = Mapping[str, Any]


class _Loans:
    """Keeps alive the arrays that a call's structs point to."""

    def __init__(self) -> None:
        self._arrays: list[Array] = []

    def image(self, given: Picture | None, name: str) -> _abi.Image | None:
        if given is None:
            return None
        self._arrays.append(as_picture(given, name, _abi.MAX_CHANNELS))
        return image_of(self._arrays[-1])


def _with_like_channels(first: Array, second: Array) -> tuple[Array, Array]:
    """Grey meets colour, and opaque meets alpha. The library refuses other mixtures."""
    counts = channels_of(first), channels_of(second)
    if counts[0] == counts[1] or max(counts) > MOST_PICTURE_CHANNELS:
        return first, second
    channels = _pictures.channels_for_both(*counts)
    return (_pictures.widen(first, channels, first.dtype),
            _pictures.widen(second, channels, second.dtype))


def _split_weight(weight: Any, picture: Array, name: str) -> tuple[Any, Any]:
    """One for all channels, or else one for each."""
    if np.ndim(weight) == 0:
        return weight, None
    if len(weight) != channels_of(picture):
        raise ArgumentError(f"{name} has {channels_of(picture)} channels and {len(weight)} weights")
    return None, array_of(ctypes.c_float, weight)


def _read_guides(given: Iterable[Sequence[Any]]) -> list[Guide]:
    guides = list(given)
    if not all(isinstance(guide, (tuple, list)) and 2 <= len(guide) <= len(Guide._fields)
               for guide in guides):
        raise TypeError("guides must be a list, as in [(source, target, weight)]")
    return [Guide(*guide) for guide in guides]


def _guide_struct(guide: Guide, name: str, usual_weight: float, loans: _Loans) -> _abi.Guide:
    source, target = _with_like_channels(
        as_picture(guide.source, f"the source of {name}", _abi.MAX_CHANNELS),
        as_picture(guide.target, f"the target of {name}", _abi.MAX_CHANNELS))
    weight, each = _split_weight(usual_weight if guide.weight is None else guide.weight, source,
                                 name)
    return fill(_abi.Guide(), source=loans.image(source, name), target=loans.image(target, name),
                modulation=loans.image(guide.modulation, f"the modulation of {name}"),
                weight=weight, channel_weights=each)


def _read_job(style: Picture, given: Iterable[Sequence[Any]], options: Options,
              loans: _Loans) -> tuple[_abi.Job, Array]:
    example, initial = as_picture(style, "the style", _abi.MAX_CHANNELS), options.get("initial")
    if initial is not None:
        pair = _with_like_channels(example, as_picture(initial, "initial", _abi.MAX_CHANNELS))
        depth = _pictures.deeper_of(pair[0].dtype, pair[1].dtype)
        example, initial = (_pictures.widen(picture, channels_of(picture), depth, light_of(options))
                            for picture in pair)
    guides = _read_guides(given)
    structs = [_guide_struct(guide, f"guide {index}", 1 / len(guides), loans)
               for index, guide in enumerate(guides, 1)]  # as the library's messages count
    weight, each = _split_weight(options.get("style_weight"), example, "the style")
    job = new(_abi.Job, style=loans.image(example, "the style"), style_weight=weight,
              style_channel_weights=each, guides=array_of(_abi.Guide, structs),
              guide_count=len(guides), initial=loans.image(initial, "initial"),
              source_mask=loans.image(options.get("source_mask"), "source_mask"),
              target_mask=loans.image(options.get("target_mask"), "target_mask"),
              light=light_of(options),
              guide_lights=array_of(ctypes.c_uint64, [light_of(g._asdict()) for g in guides]),
              **pick(options, "source_id blend_seam width height tile rotations mirror"))
    return job, example


def _result_size(job: _abi.Job, params: _abi.Params) -> tuple[int, int]:
    like = job.guides[0].target if job.guide_count else job.initial
    if like.pixels:
        return like.height, like.width
    _abi.check(_abi.library().fsy_check_job(job, params))  # before a wild size is allocated
    return job.height, job.width


def _set_search(params: _abi.Params, options: Options, call: Call) -> _abi.Params:
    fill(params, **pick(options, "uniformity patch_size levels extra_pass_3x3 seed"))
    fill(params.effort, **pick(options, "rounds searches stop_threshold"))
    for name in ("preset", "vote"):
        if options.get(name) is not None:
            setattr(params, name, member(name.upper(), options[name]))
    progress = options.get("progress")
    if progress is not None:
        params.callbacks.progress = _abi.FRACTION(call.guard(progress))
    if progress is not None or hears_signals():  # each callback waits for the GIL
        params.callbacks.cancelled = _abi.CANCELLED(call.has_failed)
    return params


class Stills(Context):
    def synthesize(self, style: Picture, guides: Iterable[Sequence[Any]] = (),
                   **options: Unpack[JobOptions]) -> Array:
        """Paints the guides' targets as `style` paints their sources.

        Args:
            style: The example, of up to 8 channels.
            guides: Each a `Guide`, or a tuple (source, target) or (source, target, weight).
            **options: Those of `JobOptions` and `SearchOptions`.

        Returns:
            A picture of the targets' size, with the style's channels and type.
        """
        return self._synthesize(style, guides, options, wants_match=False)[0]

    def match(self, style: Picture, guides: Iterable[Sequence[Any]] = (),
              **options: Unpack[JobOptions]) -> Match:
        """Like `synthesize`, but also gives each pixel's place in the style, and its error."""
        return Match(*self._synthesize(style, guides, options, wants_match=True))

    def inpaint(self, picture: Picture, mask: Picture | None = None,
                **options: Unpack[SearchOptions]) -> Array:
        """Fills what is white in `mask` or, with no mask, what is not opaque.

        All other pixels keep their values. `options` are those of `SearchOptions`.
        """
        return self._run_recipe("inpaint", picture, {"mask": mask}, options)

    def texture(self, sample: Picture, width: int, height: int, *, tile: bool = False,
                source_mask: Picture | None = None, **options: Unpack[SearchOptions]) -> Array:
        """Grows `sample` to that size, without what is white in `source_mask`.

        With `tile` the result wraps around. `options` are those of `SearchOptions`.
        """
        return self._run_recipe("texture", sample, {"mask": source_mask}, options, width=width,
                                height=height, tile=tile)

    def upscale(self, picture: Picture, example: Picture, factor: int = 2,
                **options: Unpack[SearchOptions]) -> Array:
        """Enlarges `picture` 2 to 8 times, with the fine detail of a sharp `example`.

        `options` are those of `SearchOptions`.
        """
        small, sharp = _with_like_channels(as_picture(picture, "the picture"),
                                           as_picture(example, "the example"))
        return self._run_recipe("upscale", small, {"example": sharp}, options, factor=factor)

    def stylize(self, photo: Picture, painting: Picture, *,
                colours: Literal["photo", "painting"] = "photo",
                **options: Unpack[SearchOptions]) -> Array:
        """Paints `photo` with the brushwork of an unrelated `painting`, in the `colours` of either.

        `options` are those of `SearchOptions`.
        """
        array = as_picture(photo, "the photo")
        if colours == "painting":
            array = _pictures.widen(array, _pictures.channels_for_both(channels_of(array), 3),
                                    array.dtype)
        return self._run_recipe("stylize", array, {"example": painting}, options,
                                colours=member("COLOURS", colours))

    def filter(self, picture: Picture, *steps: Step, dtype: DTypeLike = None, alpha: bool = True,
               linear: bool = False, premultiplied: bool = False) -> Array:
        """Runs steps from `fragsynth.filters` in order, in floats on the device.

        Args:
            picture: Of up to 64 channels.
            dtype: The result's: uint8, uint16 or float32. By default the picture's, or float32
                after a convolution. Integers clamp.
            alpha: False takes the last of 2 or 4 channels as data.
            linear, premultiplied: Say so of the picture's floats.
        """
        if not all(isinstance(step, Step) for step in steps):
            raise TypeError("each step must be a call such as fragsynth.filters.blur(1.5)")
        array = as_picture(picture, "the picture", _abi.MAX_CHANNELS)
        if dtype is None:
            dtype = np.float32 if any(step._kind == "conv" for step in steps) else array.dtype
        if np.dtype(dtype) not in _pictures.DEPTHS:
            raise ArgumentError(f"dtype is {np.dtype(dtype)}; use uint8, uint16 or float32")
        job = new(_abi.FilterJob, input=image_of(array), no_alpha=not alpha, step_count=len(steps),
                  steps=array_of(_abi.Step, [step._struct() for step in steps]),
                  light=light_of({"linear": linear, "premultiplied": premultiplied}))
        shape = _abi.Image()
        _abi.check(_abi.library().fsy_check_filter(job, shape))
        result = blank(shape.height, shape.width, shape.channels, dtype, array)
        self._run(Call(), _abi.library().fsy_filter, job, image_of(result))
        return result

    def flow(self, first: Picture, second: Picture, *, preset: Preset = "default",
             linear: bool = False) -> NDArray[np.float32]:
        """Where each pixel of `first` is in `second`: (height, width, 2), in pixels right and down.

        `linear` says that floats are scene-linear light.
        """
        return self._find_flow(first, second, preset, linear, 1)[0]

    def motion(self, first: Picture, second: Picture, *, preset: Preset = "default",
               linear: bool = False) -> Motion:
        """Like `flow`, but both ways, and with what becomes hidden."""
        return Motion(*self._find_flow(first, second, preset, linear, len(Motion._fields)))

    def _synthesize(self, style: Picture, guides: Iterable[Sequence[Any]], options: Options,
                    wants_match: bool) -> list[Array]:
        refuse_unknown(options, JobOptions.__annotations__, self.synthesize)
        loans, call = _Loans(), Call()
        job, example = _read_job(style, guides, options, loans)
        params = _set_search(new(_abi.Params), options, call)
        size = _result_size(job, params)
        arrays = [blank(*size, channels_of(example), example.dtype, example)]
        result = new(_abi.Result, image=image_of(arrays[0]))
        if wants_match:
            arrays += [blank(*size, 2, np.int32), blank(*size, 1, np.float32)]
            result.field, result.error = arrays[1].ctypes.data, arrays[2].ctypes.data
        self._run(call, _abi.library().fsy_synthesize, job, params, result)
        return arrays

    def _run_recipe(self, name: str, picture: Picture, others: Mapping[str, Picture | None],
                    options: Options, **settings: Any) -> Array:
        refuse_unknown(options, SearchOptions.__annotations__, getattr(self, name))
        library, kind, loans, call = _abi.library(), member("RECIPE", name), _Loans(), Call()
        array = as_picture(picture, "the picture")
        recipe, params = library.fsy_default_recipe(kind), library.fsy_default_recipe_params(kind)
        output = _abi.Image()
        fill(recipe, input=image_of(array), light=light_of(options), **settings,
             **pick(options, "rotations mirror"),
             **{role: loans.image(other, f"the {role}") for role, other in others.items()})
        _set_search(params, options, call)
        try:
            self._run(call, library.fsy_run_recipe, recipe, params, output)
            return _pictures.copy_of(output, array)
        finally:
            library.fsy_image_free(output)

    def _find_flow(self, first: Picture, second: Picture, preset: Preset, linear: bool,
                   count: int) -> list[Array]:
        frames = as_picture(first, "the first frame"), as_picture(second, "the second frame")
        params = new(_abi.FlowParams, preset=member("PRESET", preset),
                     light=light_of({"linear": linear}))
        kinds = [(2, np.float32), (2, np.float32), (1, np.uint8)][:count]
        arrays = [blank(frames[0].shape[0], frames[0].shape[1], *kind) for kind in kinds]
        result = new(_abi.FlowResult, **{name: ctypes.pointer(image_of(array))
                                         for name, array in zip(Motion._fields, arrays)})
        self._run(Call(), _abi.library().fsy_flow, *map(image_of, frames), params, result)
        return arrays
