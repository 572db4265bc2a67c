"""What outside programs can rely on, as lines of text. Run as a script, it writes them to a file."""

import ast
import asyncio
import contextlib
import inspect
import io
import json
import pkgutil
import re
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

from domain.annotations import KnownAnnotation
from domain.tournament.events import EVENT_TYPES as TOURNAMENT_EVENTS
from replays.game_records import EVENT_TYPES as GAME_EVENTS
from replays.record import record_type
from server.cli import main
from tests.support.client import server_here
from tests.support.every_route import routes_of
from tests.support.process import ORGANISER_TOKEN

PUBLIC_PACKAGES = ("domain", "projections", "replays", "server.bots")


async def served(client):
    document = (await client.call("GET", "/api/openapi.json")).json
    metrics = (await client.call("GET", "/metrics", token=ORGANISER_TOKEN)).content.decode()
    return {
        "routes": {re.sub(r"{\w+}", "{}", route) for route in routes_of(client.app)},
        "operations": set(_operations(document["paths"])),
        "components": {
            line
            for name, schema in document["components"]["schemas"].items()
            for line in _fields(name, schema)
        },
        "metrics": set(re.findall(r"# TYPE (parobots_.*)", metrics)),
    }


def _operations(paths):
    for path, methods in paths.items():
        for method, operation in methods.items():
            name = f"{method.upper()} {path}"
            yield name
            for parameter in operation.get("parameters", ()):
                yield from _fields(f"{name} {parameter['in']} {parameter['name']}", parameter["schema"])
            for part, message in {"body": operation.get("requestBody", {}), **operation["responses"]}.items():
                if message:
                    yield f"{name} {part}"
                for media_type, content in message.get("content", {}).items():
                    yield from _fields(f"{name} {part} {media_type}", content.get("schema", {}))


def _fields(name, schema):
    """A JSON Schema's fields, with the types and values that each may have."""
    if not isinstance(schema, dict):
        return
    if "$ref" in schema:
        yield f"{name}: {schema['$ref'].rpartition('/')[2]}"
    elif "enum" in schema:
        yield from (f"{name} = {value}" for value in schema["enum"])
    elif "type" in schema:
        yield f"{name}: {schema['type']}"
    elif "anyOf" not in schema:
        yield name
    for choice in schema.get("anyOf", ()):
        yield from _fields(name, choice)
    for field, inner in schema.get("properties", {}).items():
        yield from _fields(f"{name}.{field}", inner)
    for inner in (schema.get("items"), schema.get("additionalProperties"), *schema.get("prefixItems", ())):
        yield from _fields(f"{name}[]", inner)


def commands():
    for command in re.findall(r"^  (\w+)", _help().partition("Commands:")[2], re.MULTILINE):
        yield command
        for usage in re.findall(r"^  (-.*?)(?:  |$)", _help(command).partition("Options:")[2], re.MULTILINE):
            options = re.findall(r"(?<!\S)--?[\w-]+", usage)
            yield from (f"{command} {option}" for option in options)
            for choices in re.findall(r"\[(\S+\|\S+)]", usage):
                yield from (f"{command} {options[-1]} {choice}" for choice in choices.split("|"))


def _help(*command):
    with (
        patch.object(sys, "argv", ["parobots", *command, "--help"]),
        contextlib.redirect_stdout(io.StringIO()) as output,
        contextlib.suppress(SystemExit),
    ):
        main()
    return output.getvalue()


def records():
    for stream, kinds in {"game": GAME_EVENTS, "tournament": TOURNAMENT_EVENTS}.items():
        for kind in kinds:
            yield from _record(f"{stream} {record_type(kind)}", kind)
    for kind in KnownAnnotation.__args__:
        yield from _record(f"annotation {kind.__struct_config__.tag}", kind)


def _record(name, kind):
    return [name, *(f"{name}.{field}" for field in kind.__struct_encode_fields__)]


def python_names(names_in=dir):
    """By default with what a module imports, since a name that has moved may be imported back."""
    for package in map(import_module, PUBLIC_PACKAGES):
        inside = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        for module in (package, *(import_module(each.name) for each in inside)):
            yield module.__name__
            for name in _public(names_in(module)):
                yield from _described(f"{module.__name__}:{name}", getattr(module, name))


def _described(name, value):
    yield name
    if not str(getattr(value, "__module__", "")).startswith(PUBLIC_PACKAGES):
        return
    if inspect.isroutine(inspect.unwrap(value)) or inspect.isclass(value):
        with contextlib.suppress(ValueError):  # a class whose constructor is built in
            parameters = _public(inspect.signature(value).parameters)
            yield from (f"{name}({each})" for each in parameters if each not in ("self", "args", "kwargs"))
    if inspect.isclass(value):
        ours = [base for base in value.__mro__ if base.__module__.startswith(PUBLIC_PACKAGES)]
        for member in _public({member for base in ours for member in vars(base)}):
            yield from _described(f"{name}.{member}", getattr(value, member))


def _public(names):
    return [name for name in names if not name.startswith("_")]


def _defined_in(module):
    yield from getattr(module, "__all__", ())
    for node in ast.parse(Path(module.__file__).read_bytes()).body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign) and not _is_a_type_variable(node.value):
            for target in getattr(node, "targets", None) or [node.target]:
                yield from (
                    each.id for each in getattr(target, "elts", [target]) if isinstance(each, ast.Name)
                )


def _is_a_type_variable(value):
    return isinstance(value, ast.Call) and ast.unparse(value.func) == "TypeVar"


async def _write(path):
    with tempfile.TemporaryDirectory() as folder:
        async with server_here(Path(folder, "parobots.db")) as client:
            parts = await served(client)
    parts |= {"commands": commands(), "records": records(), "python": python_names(_defined_in)}
    surface = {part: sorted(set(lines)) for part, lines in parts.items()}
    path.write_bytes(json.dumps(surface, indent=0).encode() + b"\n")


if __name__ == "__main__":
    asyncio.run(_write(Path(sys.argv[1])))
