"""Chance in a tournament. Like the game's (D1), every lot can be checked with `sha256sum`."""

from collections.abc import Iterable
from hashlib import sha256

from domain.tournament.state import Tournament


def lot(seed: str, purpose: str, player: int) -> str:
    return sha256(f"{seed}/{purpose}/{player}".encode()).hexdigest()


def by_lot(seed: str, purpose: str, players: Iterable[int]) -> list[int]:
    return sorted(players, key=lambda player: lot(seed, purpose, player))


def by_seeding(state: Tournament, players: Iterable[int]) -> list[int]:
    """The top seed first."""
    if state.play_off:
        seeds = {player: index for index, player in enumerate(state.play_off.seeds)}
        return sorted(players, key=lambda player: seeds.get(player, len(seeds)))
    return sorted(players) if state.settings.seeding == "listed" else by_lot(state.seed, "seeding", players)
