"""Carries the officials' access over a restore, so that a link which was taken away stays dead."""

import structlog
from msgspec.structs import replace

from server.identity.people import ORGANISER, TOKENS, TYPED_NAMES, People
from server.identity.staff import ARBITERS
from server.store.base import Corrupt, Store, VaultEntry, Write

log = structlog.get_logger()


async def carry_officials_over(present: Store, people: People, restored: Store) -> None:
    """An arbiter whom only the file knows stays as they are there."""
    try:
        arbiters = list(await ARBITERS.list(present))
        entries = await _entries(present, arbiters)
    except (Corrupt, ValueError):
        log.warning("the present tokens cannot be read, so the restore revokes every arbiter's link")
        in_file = await ARBITERS.list(restored)
        entries = [ARBITERS.entry(id, replace(each, revoked=True)) for id, each in in_file.items()]
        entries += people.remembered_tokens(ORGANISER)
        earlier = await _tokens(restored, list(in_file))
    else:
        earlier = await _entries(restored, arbiters)
    await restored.write(Write(erasures=[(each.kind, each.key) for each in earlier], entries=entries))


async def _entries(store: Store, arbiters: list[str]) -> list[VaultEntry]:
    return [
        *await _tokens(store, arbiters),
        *(ARBITERS.entry(*each) for each in (await ARBITERS.get_many(store, arbiters)).items()),
        *(TYPED_NAMES.entry(*each) for each in (await TYPED_NAMES.get_many(store, arbiters)).items()),
    ]


async def _tokens(store: Store, arbiters: list[str]) -> list[VaultEntry]:
    """The organiser's too."""
    return [
        TOKENS.entry(*each)
        for id in (ORGANISER.id, *arbiters)
        for each in (await TOKENS.list(store, f"{id}/")).items()
    ]
