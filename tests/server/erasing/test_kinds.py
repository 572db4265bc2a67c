"""Each kind of vault entry is searched for a child's name, or listed here with the reason why not."""

import sys

import server.app  # noqa: F401
from server.erasing.search import KINDS
from server.store.sealed_texts import TextKind
from server.store.vault import VaultKind

# Ids, numbers, secrets and nicknames.
NOTHING_TYPED = """
    card card_code club_settings default_rule_set erasure follow_up hidden_event host left_out links_version
    membership name_lock opened_file_kept pin presence revision revision_taken season_of seating settings
    signing_key star timeline token
"""
# The page points out a title that holds the name, and the organiser changes it.
PUBLIC_TITLES = "rule_set season"
# Someone's own file, which PostgreSQL keeps for a while.
OPENED = "opened_file"


def test_every_kind_is_searched_or_cannot_hold_a_name():
    modules = [module for name, module in sys.modules.items() if name.startswith("server.")]
    values = (each for module in modules for each in vars(module).values())
    kinds = {each.kind for each in values if isinstance(each, VaultKind | TextKind)}
    assert sorted(kinds - set(KINDS)) == sorted(f"{NOTHING_TYPED} {PUBLIC_TITLES} {OPENED}".split())
