"""What the pages and the API say of a format. They never ask for one by name."""

from domain.tournament.formats.base import TournamentFormat
from domain.tournament.settings import FORMAT_SETTINGS
from domain.tournament.versions import current_regulations
from projections.language import LANGUAGES, Language, translator
from server.tournaments.schemas import FormatView


def format_view(format: TournamentFormat) -> FormatView:
    def translated(message: str) -> dict[Language, str]:
        return {each: translator(each, TournamentFormat.__module__)(message) for each in LANGUAGES}

    return FormatView(
        title=translated(format.title),
        summary=translated(format.summary),
        ranking_note=translated(format.ranking_note) if format.ranking_note else None,
        absence_notes=[translated(note) for note in format.absence_notes],
        tie_breaks=format.tie_breaks,
        pointless_tie_breaks=format.pointless_tie_breaks,
        settings={name: name in format.settings for name in FORMAT_SETTINGS},
        open_field=format.open_field,
        late_entry=format.late_entry,
        has_bracket=format.has_bracket,
    )


def offered_formats() -> dict[str, FormatView]:
    return {name: format_view(format) for name, format in current_regulations().formats.items()}
