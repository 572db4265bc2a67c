"""New players: a nickname for the log, and a name and a card for the vault, all in one commit."""

from collections.abc import Sequence
from random import Random

from domain.refusal import Refusal
from domain.tournament.commands import Enter, Entry
from domain.tournament.state import Tournament
from projections.language import Language
from server.nicknames import nickname
from server.store.base import VaultEntry
from server.tournaments.cards import Holder, new_card
from server.tournaments.private import name_entries, tidy
from server.tournaments.shapes import NewPlayer
from server.tournaments.streams import Change


def visible(text: str) -> str:
    if not (tidied := tidy(text)):
        raise Refusal("malformed", "A name needs more than spaces.")
    return tidied


def enrolment(state: Tournament, players: Sequence[NewPlayer], language: Language) -> Change:
    taken = {each.nickname for each in state.players} | {each.nickname for each in players if each.nickname}
    dice = Random()
    entered: list[Entry] = []
    entries: list[VaultEntry] = []
    claims: list[VaultEntry] = []
    for number, player in enumerate(players, len(state.players) + 1):
        public = visible(player.nickname) if player.nickname else nickname(language, taken, dice)
        taken.add(public)
        entered.append(Entry(public, tidy(player.club), tidy(player.group), player.bot))
        if player.name:
            entries += name_entries(state, number, visible(player.name))
        if not player.bot:
            card = new_card(Holder(state.id, number), public)
            entries += card.entries
            claims.append(card.claim)
    return Change(Enter(tuple(entered)), entries, claims)
