"""The C interface in ctypes. A test compares all of it with the headers."""

from __future__ import annotations

import ctypes
import functools
from ctypes import (CFUNCTYPE, POINTER, Structure, c_bool, c_char, c_char_p, c_double, c_float,
                    c_int, c_size_t, c_uint, c_uint8, c_uint32, c_uint64, c_void_p)
from typing import Any

import _fragsynth_native

from . import errors

VERSION = "0.3.0"
MAX_CHANNELS = 64
MAX_EXTRA_GUIDES = 4
MAX_OBJECTS = 8
MAX_PASSES = 8
MAX_PICKED = 256
MAX_WINDOW = 1000
MAX_GROW = 200
MAX_HOLD = 24
MAX_LAYERS = 8
MAX_RENDERS = 10
KEYS_MATTES = 8
KEYS_FIXES = 9
THUMBNAIL_WIDTH = 64
THUMBNAIL_HEIGHT = 48
MAX_NOTE = 2048
CUT_THRESHOLD = 0.5
CUT_HISTORY = 50
DOUBTFUL = 0.5
ANY_DEVICE = -1
LIGHT_LINEAR = 1
LIGHT_PREMULTIPLIED = 2

# Each enum's members in order, under the start of their names.
ENUMS = {
    "PRESET": ("default", "fast", "best"),
    "CAMERA": ("auto", "locked"),
    "STAGE": ("auto", "fragment", "compute"),
    "PREFER": ("gpu", "software"),
    "VOTE": ("plain", "weighted"),
    "RECIPE": ("inpaint", "texture", "upscale", "stylize"),
    "COLOURS": ("photo", "painting"),
    "STEP": ("resize", "rotate", "blur", "edges", "grey", "match", "conv"),
    "TRANSITION": ("cut", "dissolve"),
    "INPUT": ("frame", "key", "mask", "guide", "flow", "styled", "front", "background",
              "strokes"),
    "FIT": ("exact", "rough", "lasso"),
    "PASS": ("error", "trust", "stmap", "layer", "matte"),
    "UNKEYED": ("refuse", "pass", "clear"),
    "BACKGROUND": ("none", "footage", "colour", "picture"),
    "METHOD": ("paint", "roto", "roto_across_keys", "deflicker", "remove", "retouch", "fix"),
}

# From status 1 on.
FAILURES = (errors.ArgumentError, errors.NoDeviceError, errors.OutOfMemoryError, errors.GPUError,
            errors.GPUResetError)


def _fields(*groups: tuple[Any, str]) -> list[tuple[str, Any]]:
    return [(name, kind) for kind, names in groups for name in names.split()]


class Image(Structure):
    _fields_ = _fields((c_int, "width height channels depth"), (c_void_p, "pixels"))


class Blob(Structure):
    _fields_ = _fields((c_void_p, "bytes"), (c_size_t, "size"))


class Request(Structure):
    _fields_ = _fields((c_int, "input frame to_frame guide step"))


FRACTION = CFUNCTYPE(None, c_void_p, c_float)
CANCELLED = CFUNCTYPE(c_bool, c_void_p)
READ = CFUNCTYPE(c_bool, c_void_p, POINTER(Request), POINTER(Image))
SPOOL = CFUNCTYPE(c_bool, c_void_p, c_int, Blob)
FETCH = CFUNCTYPE(c_bool, c_void_p, c_int, POINTER(Blob))
STEPS = CFUNCTYPE(c_bool, c_void_p, c_int, c_int)
FIND_MOTION = CFUNCTYPE(c_bool, c_void_p, c_uint64, POINTER(Blob))
KEEP_MOTION = CFUNCTYPE(c_bool, c_void_p, c_uint64, Blob)


class Callbacks(Structure):
    _fields_ = _fields((FRACTION, "progress"), (CANCELLED, "cancelled"), (c_void_p, "user"))


class Options(Structure):
    _fields_ = _fields(
        (c_int, "device preference stage"),
        (c_bool, "use_current_context plain_gl33 profile gl_debug"),
        (c_char_p, "shader_dir cache_dir"), (c_int, "capture_frame capture_level capture_round"),
        (c_void_p, "log log_user"))


class DeviceInfo(Structure):
    _fields_ = _fields(
        (c_int, "index"), (c_char_p, "renderer vendor gl_version"),
        (c_bool, "is_software has_compute"), (c_int, "stage max_side max_texture_units"))


class Guide(Structure):
    _fields_ = _fields((Image, "source target modulation"), (c_float, "weight"),
                       (POINTER(c_float), "channel_weights"))


class Job(Structure):
    _fields_ = _fields(
        (Image, "style"), (c_float, "style_weight"),
        (POINTER(c_float), "style_channel_weights"), (POINTER(Guide), "guides"),
        (c_int, "guide_count"), (c_uint64, "source_id"), (Image, "source_mask target_mask initial"),
        (c_bool, "blend_seam"), (c_int, "width height"), (c_bool, "tile"), (c_int, "rotations"),
        (c_bool, "mirror"), (c_uint64, "light"), (POINTER(c_uint64), "guide_lights"))


class Effort(Structure):
    _fields_ = _fields((c_int, "rounds searches stop_threshold"))


class Params(Structure):
    _fields_ = _fields(
        (c_float, "uniformity"), (c_int, "patch_size levels"), (Effort, "effort"),
        (POINTER(Effort), "level_efforts"), (c_int, "vote"), (c_bool, "extra_pass_3x3"),
        (c_int, "preset"), (c_uint32, "seed"), (Callbacks, "callbacks"))


class Result(Structure):
    _fields_ = _fields((Image, "image"), (c_void_p, "field error"))


class Recipe(Structure):
    _fields_ = _fields(
        (c_int, "kind"), (Image, "input mask"), (c_int, "width height"), (c_bool, "tile"),
        (c_int, "rotations"), (c_bool, "mirror"), (Image, "example"), (c_int, "factor"),
        (c_uint64, "light"), (c_int, "colours"))


class Step(Structure):
    _fields_ = _fields(
        (c_int, "kind width height"), (c_float, "degrees sigma"), (Image, "reference"),
        (c_int, "out_channels in_channels kernel_size"), (c_void_p, "weights bias"),
        (c_bool, "relu"))


class FilterJob(Structure):
    _fields_ = _fields((Image, "input"), (c_bool, "no_alpha"), (POINTER(Step), "steps"),
                       (c_int, "step_count"), (c_uint64, "light"))


class FlowParams(Structure):
    _fields_ = _fields((c_int, "preset"), (c_uint64, "light"))


class FlowResult(Structure):
    _fields_ = _fields((POINTER(Image), "forward backward occlusion"))


class Thumbnail(Structure):
    _fields_ = _fields((c_uint8 * (THUMBNAIL_HEIGHT * THUMBNAIL_WIDTH * 3), "rgb"))


class Transition(Structure):
    _fields_ = _fields((c_int, "kind first last"))


class Video(Structure):
    _fields_ = _fields(
        (c_int, "width height"), (c_bool, "has_masks has_flow has_strokes"),
        (c_int, "guide_count"), (c_void_p, "user"), (READ, "read"), (c_void_p, "write"),
        (SPOOL, "spool"), (FETCH, "fetch"), (c_void_p, "checkpoint"),
        (c_int, "checkpoint_interval"),
        (STEPS, "progress"), (FIND_MOTION, "find_motion"), (KEEP_MOTION, "keep_motion"),
        (c_uint64, "frame_light key_light styled_light"),
        (c_uint64 * MAX_EXTRA_GUIDES, "guide_lights"), (c_uint64, "front_light background_light"),
        (c_int, "key_channels key_depth"))


class VideoParams(Structure):
    _fields_ = _fields(
        (c_int, "preset"),
        (c_float, "style_weight colour_weight position_weight edge_weight temporal_weight"),
        (c_float, "mask_weight"), (c_float * MAX_EXTRA_GUIDES, "guide_weights"),
        (c_float, "uniformity"), (c_int, "patch_size"), (c_uint32, "seed"),
        (c_bool, "resizes_frames"), (c_uint32, "passes"), (c_float, "relight"),
        (c_bool, "keeps_luma"), (c_int, "camera"), (c_bool, "is_draft"),
        (c_int, "hold hold_origin unkeyed"), (c_bool, "has_front is_upper_layer"),
        (c_int, "background"), (c_uint32, "background_colour"),
        (c_uint32 * MAX_OBJECTS, "objects"), (c_bool, "cuts_out"), (c_int, "key_fit"),
        (c_bool, "is_tight"), (c_int, "matte_grow"), (c_float, "feather"), (c_int, "window"),
        (c_float, "strength"), (c_int, "grow"), (c_bool, "masks_are_traced"))


class Stretch(Structure):
    _fields_ = _fields(
        (c_int, "key end"), (c_bool, "end_is_key"), (c_int, "first_wanted last_wanted"),
        (Blob, "resume"), (c_bool, "is_keyless is_blank"), (c_int, "hold hold_origin"))


class Grade(Structure):
    _fields_ = _fields((c_float * 12, "rows"))


class Clip(Structure):
    _fields_ = _fields(
        (c_int, "method first last"), (POINTER(c_int), "keys"), (c_int, "key_count"),
        (POINTER(c_int), "cuts"), (c_int, "cut_count first_wanted last_wanted"), (Blob, "resume"),
        (POINTER(Grade), "grades"), (POINTER(c_int), "stops"), (c_int, "stop_count"),
        (POINTER(VideoParams), "params"))


class Shot(Structure):
    _fields_ = _fields((c_int, "method"), (VideoParams, "params"), (c_int, "layer_count"),
                       (c_bool, "has_mattes has_fixes"))


class PlannedRender(Structure):
    _fields_ = _fields((c_int, "method"), (VideoParams, "params"),
                       (c_int, "keys stops previous_as"))


class Frame(Structure):
    _fields_ = _fields((c_int, "number"), (Image, "image"), (c_float, "doubt unexplained"),
                       (Image * MAX_PASSES, "passes"))


class MethodFacts(Structure):
    _fields_ = _fields(
        (c_uint32, "inputs"), (c_bool, "needs_keys allows_keyless_shots needs_whole_shots"),
        (c_bool, "keys_are_mattes masks_are_holes mixes_keys_with_frames relights_keys"),
        (c_bool, "frames_gain_colour"), (c_uint32, "composited_inputs"),
        (c_int, "reach least_key_channels"), (c_bool, "results_are_opaque"),
        (c_int, "results_like result_channels"),
        (c_uint32, "passes"), (c_bool, "has_drafts"), (c_int, "spooled_bytes idle_setting"))


class InputCheck(Structure):
    _fields_ = _fields(
        (c_int, "method"), (VideoParams, "params"), (c_bool, "is_traced"),
        (c_int, "key_count frame_count"), (c_char * MAX_NOTE, "note"), (c_int, "blank_keys"),
        (c_bool, "has_opaque_key has_clear_key"), (c_int, "opaque_key clear_key"),
        (c_uint, "objects_in_any objects_in_all"), (c_bool, "has_white_mask"),
        (c_float, "brightest_mask"))


class LitImage(Structure):
    _fields_ = _fields((Image, "image"), (c_uint64, "light"))


class Weight(Structure):
    _fields_ = _fields((c_char_p, "name effect"), (c_size_t, "offset"))


# The structs that have defaults, under the ends of the names of their fsy_default_ calls.
DEFAULTS: dict[Any, str] = {
    Options: "options", Job: "job", Params: "params", Result: "result", Step: "step",
    FilterJob: "filter_job", FlowParams: "flow_params", FlowResult: "flow_result", Video: "video",
    VideoParams: "video_params", Stretch: "stretch", Clip: "clip",
}

_IMAGE, _INTS, _HANDLE, _STATUS = POINTER(Image), POINTER(c_int), c_void_p, c_int
_A_CLIP = (POINTER(Video), POINTER(VideoParams), POINTER(Clip))

# Each function's result, and then its arguments.
FUNCTIONS: dict[str, tuple[Any, ...]] = {
    **{f"default_{name}": (kind,) for kind, name in DEFAULTS.items()},
    "default_recipe": (Recipe, c_int),
    "default_recipe_params": (Params, c_int),
    "version": (c_char_p,),
    "error_message": (c_char_p,),
    "image_free": (None, _IMAGE),
    "convert_light": (_STATUS, _IMAGE, c_uint64, c_uint64, _IMAGE),
    "open": (_STATUS, POINTER(Options), POINTER(_HANDLE)),
    "close": (None, _HANDLE),
    "device_count": (c_int,),
    "device": (POINTER(DeviceInfo), _HANDLE),
    "check_job": (_STATUS, POINTER(Job), POINTER(Params)),
    "synthesize": (_STATUS, _HANDLE, POINTER(Job), POINTER(Params), POINTER(Result)),
    "run_recipe": (_STATUS, _HANDLE, POINTER(Recipe), POINTER(Params), _IMAGE),
    "check_filter": (_STATUS, POINTER(FilterJob), _IMAGE),
    "filter": (_STATUS, _HANDLE, POINTER(FilterJob), _IMAGE),
    "flow": (_STATUS, _HANDLE, _IMAGE, _IMAGE, POINTER(FlowParams), POINTER(FlowResult)),
    "make_light_thumbnail": (_STATUS, _IMAGE, c_uint64, POINTER(Thumbnail)),
    "cut_finder_open": (_STATUS, c_int, c_float, POINTER(_HANDLE)),
    "cut_finder_add": (_STATUS, _HANDLE, POINTER(Thumbnail)),
    "cut_finder_result": (POINTER(Transition), _HANDLE, c_int),
    "cut_finder_close": (None, _HANDLE),
    "pick_keys": (_STATUS, _HANDLE, POINTER(Video), POINTER(Clip), c_int, _INTS, _INTS,
                  POINTER(c_float)),
    "match_colours": (_STATUS, POINTER(Video), POINTER(Clip), POINTER(Grade)),
    "plan_stretch": (_STATUS, POINTER(Clip), c_int, POINTER(Stretch)),
    "plan_renders": (_STATUS, POINTER(Shot), POINTER(PlannedRender), _INTS),
    "method_info": (MethodFacts, c_int, POINTER(VideoParams)),
    "video_weight": (POINTER(Weight), c_int),
    "channels_for_both": (c_int, c_int, c_int),
    "traced_grow": (c_int, c_int, c_int),
    "check_aspect": (_STATUS, _IMAGE, c_int, c_int, POINTER(c_double)),
    "check_key": (_STATUS, POINTER(InputCheck), c_char_p, c_int, POINTER(LitImage),
                  POINTER(LitImage)),
    "check_mask": (_STATUS, POINTER(InputCheck), c_char_p, _IMAGE),
    "check_strokes": (_STATUS, c_char_p, _IMAGE),
    "check_all_masks": (_STATUS, POINTER(InputCheck), c_char_p, c_bool, c_bool),
    "method_look_ahead": (c_int, c_int, c_int),
    "check_clip": (_STATUS, *_A_CLIP),
    "render_open": (_STATUS, _HANDLE, *_A_CLIP, POINTER(_HANDLE)),
    "render_next": (_STATUS, _HANDLE, POINTER(POINTER(Frame))),
    "render_close": (None, _HANDLE),
}


@functools.lru_cache(maxsize=None)
def library() -> ctypes.CDLL:
    """Calls through it release the GIL."""
    try:
        loaded = _fragsynth_native.load_library()
        loaded.fsy_version.restype = c_char_p
        if (version := loaded.fsy_version().decode()) != VERSION:  # its structs would differ
            raise OSError(f"the library is version {version}, but this package needs {VERSION}")
        for name, (result, *arguments) in FUNCTIONS.items():
            function = getattr(loaded, f"fsy_{name}")
            function.restype, function.argtypes = result, arguments
    except OSError as error:
        raise errors.LibraryError(str(error)) from None
    except AttributeError as error:
        raise errors.LibraryError(f"the library does not suit this package: {error}") from None
    return loaded


def check(status: int, subject: str = "") -> None:
    """Raises for a failure, with the library's message."""
    if status:
        message = library().fsy_error_message().decode(errors="replace")
        failure = FAILURES[status - 1] if status <= len(FAILURES) else errors.Error
        raise failure(f"{subject}: {message}" if subject else message)
