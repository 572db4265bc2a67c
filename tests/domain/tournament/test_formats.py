import re
from pathlib import Path

import pytest

from domain.refusal import Refusal
from domain.scenario import Options
from domain.tournament import commands as do
from domain.tournament import settings
from domain.tournament.conduct import create
from domain.tournament.formats import FORMATS
from projections.language import PACKAGES, ROOT
from projections.tournament.standings import standings
from replays.archive.verify import verify_archive
from tests.domain.tournament.event import Event
from tests.domain.tournament.ladder import Ladder


def test_a_fourth_format_runs_a_whole_event_to_an_archive_that_verifies(monkeypatch):
    monkeypatch.setitem(FORMATS, "ladder", Ladder())
    event = Event(4, format="ladder", options=Options(rounds=1, setup="quick"))
    seated = []
    for _ in range(4):
        seated.append(event.start())
        for _, table in list(event.state.open_tables()):
            event.resign(table.running_game, seat=1 + table.players.index(min(table.players)))
    assert event.refusal(event.entries(1)) == "entry_closed"
    assert event.refusal(do.StartRound(5)) == "no_more_rounds"
    event.do(do.Close())

    assert seated == [[(1, 2), (3, 4)], [(2,), (1, 4), (3,)], [(2, 4), (1, 3)], [(4,), (2, 3), (1,)]]
    verified = verify_archive(event.archive())
    assert verified.describe().startswith("sound: 4 players, 4 rounds, 6 games; the standings are final")
    assert [(row.player, row.place) for row in standings(verified.state)] == [(4, 1), (3, 2), (2, 3), (1, 4)]


def test_an_unknown_format_is_refused_with_the_known_ones():
    with pytest.raises(Refusal, match="'ladder' is not one of swiss, round_robin, knockout"):
        create("cup", "seed", False, settings.Settings(format="ladder"))


@pytest.mark.parametrize("name", FORMATS)
def test_only_its_own_file_spells_a_formats_name(name):
    sources = (path for package in PACKAGES for path in (ROOT / package).rglob("*"))
    spelt = re.compile(rf"""["']{name}["']|[{{,] *{name}:(?! bool)|^ *{name}: """, re.MULTILINE)
    found = {
        path.relative_to(ROOT)
        for path in sources
        if path.suffix in (".py", ".js", ".html") and spelt.search(path.read_text(encoding="utf-8"))
    }
    default = {Path("domain/tournament/settings.py")} if name == settings.Settings().format else set()
    assert found == {Path(f"domain/tournament/formats/{name}.py"), *default}


def test_the_usual_tie_breaks_are_listed_by_format():
    assert settings.DEFAULT_TIE_BREAKS["round_robin"] == ("direct_encounter", "wins", "sonneborn_berger")
    assert settings.DEFAULT_TIE_BREAKS["swiss"] == settings.Settings().tie_breaks
