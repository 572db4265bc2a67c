"""The JSON that outsiders may send: only what every program reads, and writes back, the same way."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any, NoReturn, TypeVar

import msgspec

from domain.limits import MAX_INTEGER, MAX_JSON_DEPTH
from replays.errors import Unreadable

MAX_DEPTH = MAX_JSON_DEPTH  # a public name

T = TypeVar("T")


def parse(text: bytes | str) -> Any:
    try:
        text = text if isinstance(text, str) else text.decode()
        value = _decode(text)
    except UnicodeDecodeError:
        raise Unreadable("the text is not UTF-8") from None
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}" if error.lineno > 1 else f"column {error.colno}"
        raise Unreadable(f"not JSON: {error.msg.removesuffix(' at')} at {where}") from None
    except RecursionError:
        _too_deep()
    if not text.isascii() or "\\u" in text or text.count("[") + text.count("{") > MAX_JSON_DEPTH:
        _check(value, MAX_JSON_DEPTH)
    return value


def convert(value: Any, kind: type[T]) -> T:
    try:
        converted: T = _decoder(kind).decode(msgspec.json.encode(value))
    except msgspec.ValidationError as error:
        raise Unreadable(_clipped(str(error))) from None
    return converted


# msgspec.convert would work out a union's members again at every call.
_decoder: Callable[[Any], msgspec.json.Decoder[Any]] = cache(msgspec.json.Decoder)


def canonical(value: Any) -> bytes:
    """RFC 8785, for parsed JSON. msgspec's own sorting differs from it on keys beyond U+FFFF."""
    return msgspec.json.encode(_sorted_by_utf16(value))


def _sorted_by_utf16(value: Any) -> Any:
    if isinstance(value, dict):
        return {
            key: _sorted_by_utf16(value[key]) for key in sorted(value, key=lambda k: k.encode("utf-16-be"))
        }
    if isinstance(value, list | tuple):
        return [_sorted_by_utf16(item) for item in value]
    return value


def _check(value: Any, depth_left: int) -> None:
    if isinstance(value, str):
        if not value.isascii() and any("\ud800" <= char <= "\udfff" for char in value):
            raise Unreadable("a string holds a lone surrogate")
    elif isinstance(value, dict | list):
        if not depth_left:
            _too_deep()
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(item, depth_left - 1)


def _too_deep() -> NoReturn:
    raise Unreadable(f"the JSON is nested more than {MAX_JSON_DEPTH} deep") from None


def _integer(digits: str) -> int:
    if len(digits) > len(str(-MAX_INTEGER)) or abs(int(digits)) > MAX_INTEGER:
        raise Unreadable("an integer is 2^53 or more")
    return int(digits)


def _no_float(digits: str) -> NoReturn:
    raise Unreadable(f"{_clipped(digits)} is not an integer, and floats are not allowed")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise Unreadable("an object names a field twice")
    return fields


def _clipped(text: str) -> str:
    return text if len(text) <= 200 else f"{text[:120]}...{text[-60:]}"


_decode = json.JSONDecoder(
    object_pairs_hook=_object, parse_int=_integer, parse_float=_no_float, parse_constant=_no_float
).decode
