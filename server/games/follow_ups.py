"""Marks what a tournament has yet to follow up, since start-up does not load the closed ones.

A mark goes to the vault in the commit that calls for the work. It is erased once the tournament is closed
and the work is done.
"""

from server.identity.people import new_id
from server.store.base import VaultEntry
from server.store.vault import VaultKind

# Under "tournament/id", the games that have news for it.
FOLLOW_UPS = VaultKind("follow_up", list[str])


def follow_up(tournament: str, *games: str) -> VaultEntry:
    return FOLLOW_UPS.entry(f"{tournament}/{new_id()}", list(games))
