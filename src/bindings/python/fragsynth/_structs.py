"""Fills the library's structs from a caller's settings."""

from __future__ import annotations

import ctypes
import inspect
import operator
from collections.abc import Callable, Collection, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, TypeVar

from . import _abi
from .errors import ArgumentError

Struct = TypeVar("Struct", bound=ctypes.Structure)


def new(kind: type[Struct], /, **values: Any) -> Struct:
    """The library's defaults, and then those values."""
    struct: Struct = getattr(_abi.library(), f"fsy_default_{_abi.DEFAULTS[kind]}")()
    return fill(struct, **values)


def fill(struct: Struct, /, **values: Any) -> Struct:
    """None keeps what is there. ctypes alone would wrap a large number without a word."""
    for name, value in values.items():
        if value is None:
            continue
        is_whole = type(getattr(struct, name)) is int
        if is_whole:
            value = whole(value, name)
        try:
            setattr(struct, name, value)
        except TypeError:
            raise TypeError(f"{name} is {value!r}; give a number") from None
        if is_whole and getattr(struct, name) != value:
            raise ArgumentError(f"{name} is {value}, which is out of range")
    return struct


def whole(value: Any, name: str) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise TypeError(f"{name} is {value!r}; give a whole number") from None


def array_of(kind: Any, items: Sequence[Any]) -> Any:
    return (kind * len(items))(*items)


def member(enum: str, name: str) -> int:
    names = _abi.ENUMS[enum]
    if name not in names:
        raise ArgumentError(f"the {enum.lower()} {name!r} is unknown; use {', '.join(names)}")
    return names.index(name)


def facts_of(method: str, params: _abi.VideoParams) -> _abi.MethodFacts:
    facts: _abi.MethodFacts = _abi.library().fsy_method_info(member("METHOD", method), params)
    return facts


def pick(options: Mapping[str, Any], names: str) -> dict[str, Any]:
    return {name: options.get(name) for name in names.split()}


def light_of(options: Mapping[str, Any]) -> int:
    return (_abi.LIGHT_LINEAR * bool(options.get("linear"))
            | _abi.LIGHT_PREMULTIPLIED * bool(options.get("premultiplied")))


def refuse_unknown(options: Mapping[str, Any], known: Collection[str],
                   function: Callable[..., Any]) -> None:
    """`known` are the options that `function` takes besides its own parameters."""
    for name in options:
        if name in known:
            continue
        own = inspect.signature(function).parameters.values()
        names = [each.name for each in own
                 if each.kind != each.VAR_KEYWORD and each.name != "self"] + list(known)
        hint = "".join(f"did you mean {near!r}? " for near in get_close_matches(name, names, 1))
        raise TypeError(f"unexpected keyword argument {name!r}; {hint}{function.__name__}() takes "
                        + ", ".join(dict.fromkeys(names)))
