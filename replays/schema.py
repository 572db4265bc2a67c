"""The JSON Schema of a replay's line, made from the classes that write it."""

from functools import cache
from typing import Any

import msgspec

from domain.annotations import KnownAnnotation
from replays.game_records import EVENT_TYPES
from replays.record import record_type


@cache
def record_schema() -> dict[str, Any]:
    (*schemas, known_annotation), definitions = msgspec.json.schema_components(
        [*EVENT_TYPES, KnownAnnotation]
    )
    by_type = {record_type(kind): schema for kind, schema in zip(EVENT_TYPES, schemas, strict=True)}
    any_annotation = {"type": "object", "properties": {"kind": {"type": "string"}}, "required": ["kind"]}
    by_type["annotation"] = {"anyOf": [known_annotation, any_annotation]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "One line of a Parobots replay",
        "type": "object",
        "properties": {
            "seq": {"type": "integer", "minimum": 1},
            "time": {"type": "integer", "minimum": 0},
            "type": {"enum": sorted(by_type)},
            "data": {"type": "object"},
            "hash": {"type": "string", "pattern": "^[0-9a-f]{64}$"},
        },
        "required": ["seq", "time", "type", "data", "hash"],
        "additionalProperties": False,
        "allOf": [
            {"if": {"properties": {"type": {"const": name}}}, "then": {"properties": {"data": schema}}}
            for name, schema in sorted(by_type.items())
        ],
        "$defs": definitions,
    }
