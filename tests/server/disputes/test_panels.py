"""The audit page's panels take any game, at any moment."""

from random import Random

import pytest

from domain.commands import Default
from domain.events import CommandAccepted
from replays.scoresheet import read_scoresheet, write_scoresheet
from server.disputes.audited_game import AuditedGame
from server.disputes.whatif_panel import whatif_panel
from server.disputes.why_panel import why_panel
from tests.domain.random_games import random_game


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("on_cardboard", [False, True])
def test_any_moment_is_shown_and_any_answer_can_be_replaced(seed, on_cardboard):
    random, game = Random(seed), random_game(seed)
    if on_cardboard:
        game = read_scoresheet(write_scoresheet(game.events, "en"))
    audited = AuditedGame("file/id", "ru", game.records())
    assert 'class="why"' in why_panel(audited, {"seq": str(random.randint(1, len(game.events)))})
    answers = {e.ask: seq for seq, e in enumerate(game.events, 1) if isinstance(e, CommandAccepted) and e.ask}
    for seq in answers.values():
        if isinstance(game.events[seq - 1].command, Default) and game.events[seq - 1].ask == "program":
            continue  # its form starts empty, which is no program
        assert "data-result" in whatif_panel(audited, {"replace": str(seq), "run": "1"})


def test_a_changed_file_is_explained_only_as_far_as_it_is_sound():
    records = random_game(0).records()
    audited = AuditedGame("file/id", "en", records[:20] + records[21:])
    page = why_panel(audited, {"seq": "0"})
    assert "fails the check at record 21" in page
    assert 'data-seq="20"' in page and 'data-seq="21"' not in page
    assert "<form" not in whatif_panel(audited, {"run": "1"})
