"""Nothing that a release offered is gone. Additions pass."""

import re

from tests.release import surface

# Internals that were replaced, each with what does its job. An entry covers its members and parameters.
REPLACED: dict[str, str] = {
    "projections.narration.voice:Voice.card": "Voice.words.card",
    "projections.narration.voice:Voice.has_seat": "Voice.words.has_seat",
    "projections.narration.voice:Voice.line": "Voice.words.line",
    "projections.narration.voice:Voice.listed": "Voice.words.subject",
    "projections.narration.voice:Voice.name": "Voice.words.player",
    "projections.narration.voice:Voice.seats": "Voice.words.subject",
    "projections.narration.voice:Voice.word": "Voice.words.name",
}


def gone(release, part, today):
    assert release.surface[part]
    return sorted(set(release.surface[part]) - set(today))


async def test_routes_fields_and_metrics_remain(release, client):
    today = await surface.served(client)
    assert [line for part in today for line in gone(release, part, today[part])] == []


def test_commands_and_options_remain(release):
    assert gone(release, "commands", surface.commands()) == []


def test_record_types_and_annotation_kinds_remain(release):
    assert gone(release, "records", surface.records()) == []


def test_python_names_remain(release):
    def is_replaced(line):
        return any(re.match(re.escape(name) + r"($|[:.(])", line) for name in REPLACED)

    missing = gone(release, "python", surface.python_names())
    assert [line for line in missing if not is_replaced(line)] == []
