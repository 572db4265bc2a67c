"""Writes as rows, which are the same in both databases."""

from collections.abc import Sequence
from typing import Any

import msgspec

from projections.listing import Listing
from server.store.base import Write

COLUMNS = {
    "records": ("stream", "seq", "time", "type", "data", "hash", "idempotency_key"),
    "vault": ("kind", "key", "value"),
    "games": ("id", "status", "created_at", "updated_at", "private", "driven", "listing"),
}

decode_listing = msgspec.json.Decoder(Listing).decode


def record_rows(writes: Sequence[Write]) -> list[tuple[Any, ...]]:
    return [
        (write.stream, r.seq, r.time, r.type, str(r.data, "utf-8"), r.hash, None if index else write.key)
        for write in writes
        for index, r in enumerate(write.records)
    ]


def listing_row(game: Listing) -> tuple[Any, ...]:
    whole = msgspec.json.encode(game).decode()
    return game.id, game.status, game.created_at, game.updated_at, game.private, game.driven, whole
