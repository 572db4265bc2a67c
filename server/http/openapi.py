"""The OpenAPI 3.1 description, made from the types that decode requests and encode replies."""

import inspect
import json
import re
from collections.abc import Sequence
from functools import cache
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

import msgspec
from aiohttp import web

from server.http.problems import Problem
from server.http.routing import Operation

Json = dict[str, Any]

_PATH_PARAMETER = re.compile(r"\{(\w+)(?::[^}]*)?\}")
# Where two types share a name, msgspec puts the module before it. Generated clients rely on these.
_RELEASED_NAMES = {
    "server.games.api.creating.Settings": "server.api.creating.Settings",
    "server.tournaments.schemas.PlayerView": "server.tournaments.shapes.PlayerView",
}
_SECURITY: dict[str, list[Json]] = {
    "ignored": [],
    "optional": [{}, {"token": []}],
    "required": [{"token": []}],
}


@cache
def describe(operations: tuple[Operation, ...]) -> Json:
    types = [Problem, *(kind for operation in operations for kind in _types_of(operation).values())]
    schemas, components = msgspec.json.schema_components(types, ref_template="#/components/schemas/{name}")
    schema_of = dict(zip(types, schemas, strict=True))
    paths: dict[str, Json] = {}
    for operation in operations:
        path = _PATH_PARAMETER.sub(r"{\1}", operation.path)
        paths.setdefault(path, {})[operation.method.lower()] = _operation(operation, schema_of)
    described = {
        "openapi": "3.1.0",
        "info": {"title": "Parobots", "version": version("parobots")},
        "paths": paths,
        "components": {
            "schemas": components,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }
    return _with_released_names(described)


def _with_released_names(described: Json) -> Json:
    text = json.dumps(described)
    for name, released in _RELEASED_NAMES.items():
        text = text.replace(name, released)
    renamed: Json = json.loads(text)
    return renamed


def _types_of(operation: Operation) -> dict[str, Any]:
    types = {name: operation.hints[name] for name in ("body", "return") if name in operation.hints}
    if inspect.isclass(types["return"]) and issubclass(types["return"], web.StreamResponse | type(None)):
        del types["return"]
    return types | {f"?{field.encode_name}": field.type for field in _query_fields(operation)}


def _query_fields(operation: Operation) -> Sequence[msgspec.structs.FieldInfo]:
    return msgspec.structs.fields(operation.hints["query"]) if "query" in operation.hints else ()


def _operation(operation: Operation, schema_of: dict[Any, Json]) -> Json:
    summary, _, description = (inspect.getdoc(operation.handler) or "").partition("\n")
    schemas = {name: schema_of[kind] for name, kind in _types_of(operation).items()}
    status = (
        HTTPStatus.NO_CONTENT if operation.hints["return"] is type(None) else HTTPStatus(operation.status)
    )
    success: Json = {"description": status.phrase}
    if status not in (HTTPStatus.NO_CONTENT, HTTPStatus.SWITCHING_PROTOCOLS):
        success["content"] = {operation.media_type: {"schema": schemas.get("return", {})}}
    problem = {
        "description": "A problem",
        "content": {"application/problem+json": {"schema": schema_of[Problem]}},
    }
    described: Json = {
        "tags": [operation.tag],
        "summary": summary,
        "description": description.strip(),
        "security": _SECURITY[operation.role.token],
        "x-role": operation.role.who,
        "parameters": _parameters(operation, schemas),
        "responses": {str(status.value): success, "default": problem},
    }
    if "body" in schemas:
        described["requestBody"] = {
            "required": True,
            "content": {"application/json": {"schema": schemas["body"]}},
        }
    elif operation.takes_file:
        file = {"schema": {"type": "string", "format": "binary"}}
        described["requestBody"] = {"required": True, "content": {operation.takes_file: file}}
    return described


def _parameters(operation: Operation, schemas: dict[str, Json]) -> list[Json]:
    text = {"type": "string"}
    in_path = [
        {"name": n, "in": "path", "required": True, "schema": text}
        for n in _PATH_PARAMETER.findall(operation.path)
    ]
    in_query = [
        {
            "name": field.encode_name,
            "in": "query",
            "required": field.required,
            "schema": schemas[f"?{field.encode_name}"],
        }
        for field in _query_fields(operation)
    ]
    in_headers = [
        {"name": n, "in": "header", "description": d, "schema": text} for n, d in operation.headers.items()
    ]
    return [*in_path, *in_query, *in_headers]
