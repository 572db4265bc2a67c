"""Settings as the API takes them: a preset, and only the fields that differ."""

from typing import Any

import msgspec

from domain.refusal import Refusal
from domain.scenario import without_usual_readings
from domain.tournament.settings import Settings
from domain.tournament.versions import current_regulations
from replays import strict_json
from replays.errors import Unreadable
from server.tournaments.enrolment import visible


def patched(settings: Settings, changes: dict[str, Any]) -> Settings:
    """A new format brings its own tie-breaks, unless they are given too. A null `box` takes the box away."""
    fields = msgspec.to_builtins(settings)
    if isinstance(changes.get("options"), dict):
        changes = changes | {"options": without_usual_readings(fields["options"] | changes["options"])}
    if isinstance(changes.get("title"), str):
        changes = changes | {"title": visible(changes["title"], "title")}
    fields |= changes
    if "box" in fields and fields["box"] is None:
        del fields["box"]
    if "play_off" in fields and fields["play_off"] is None:
        del fields["play_off"]
    try:
        new = strict_json.convert(fields, Settings)
        format = current_regulations().format(new.format)
    except (Unreadable, Refusal) as error:
        raise Unreadable(f"in the settings: {error}") from None
    if new.format != settings.format and "tie_breaks" not in changes:
        return msgspec.structs.replace(new, tie_breaks=format.tie_breaks)
    return new
