"""Reads of the vault that are asked for at the same moment share one query."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

Read = Callable[[str, Sequence[str]], Awaitable[dict[str, str]]]


class VaultReads:
    """A query starts after all its readers have asked, so none of them gets an older value by sharing."""

    def __init__(self, read: Read) -> None:
        self._read = read
        self._gathering: dict[str, tuple[set[str], asyncio.Task[dict[str, str]]]] = {}

    async def get(self, kind: str, keys: Sequence[str]) -> dict[str, str]:
        if not keys:
            return {}
        if kind not in self._gathering:
            self._gathering[kind] = set(), asyncio.create_task(self._query(kind))
        wanted, query = self._gathering[kind]
        wanted.update(keys)
        found = await asyncio.shield(query)
        return {key: found[key] for key in keys if key in found}

    async def _query(self, kind: str) -> dict[str, str]:
        wanted, _ = self._gathering.pop(kind)
        return await self._read(kind, list(wanted))
