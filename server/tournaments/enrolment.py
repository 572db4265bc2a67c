"""New players: a nickname for the log, and a name and a card for the vault, all in one commit."""

from collections.abc import Iterable, Sequence
from random import Random

from domain.refusal import Refusal
from domain.tournament.commands import Enter, Entry
from domain.tournament.state import Player, Tournament
from projections.language import Language
from server.identity.nicknames import nickname
from server.store.base import VaultEntry
from server.tournaments.cards import Holder, new_card
from server.tournaments.commands import Change
from server.tournaments.personal_data import name_entries, tidy
from server.tournaments.roster.looks import label_key
from server.tournaments.schemas import NewPlayer


def visible(text: str, what: str = "name") -> str:
    if not (tidied := tidy(text)):
        raise Refusal("malformed", f"A {what} needs more than spaces.")
    return tidied


class Spelling:
    """Keeps "5А" and "5 a" one class, with one table of standings, whenever each was typed."""

    def __init__(self, players: Iterable[Player]) -> None:
        labels = dict.fromkeys((player.club, player.group) for player in players)
        self._clubs = {label_key(club): club for club, _ in labels}
        self._groups = {label_key(group): group for _, group in labels}

    def club(self, typed: str) -> str:
        return self._clubs.setdefault(label_key(tidy(typed)), tidy(typed))

    def group(self, typed: str) -> str:
        return self._groups.setdefault(label_key(tidy(typed)), tidy(typed))


def enrolment(
    state: Tournament, players: Sequence[NewPlayer], language: Language, beside: Sequence[Player] = ()
) -> Change:
    """`beside` are the players of a championship's other sections."""
    taken = {each.nickname for each in (*state.players, *beside)} | {
        each.nickname for each in players if each.nickname
    }
    dice, spelling = Random(), Spelling([*beside, *state.entrants()])
    entered: list[Entry] = []
    entries: list[VaultEntry] = []
    claims: list[VaultEntry] = []
    for number, player in enumerate(players, len(state.players) + 1):
        public = visible(player.nickname) if player.nickname else nickname(language, taken, dice)
        taken.add(public)
        entered.append(Entry(public, spelling.club(player.club), spelling.group(player.group), player.bot))
        if player.name:
            entries += name_entries(state, number, visible(player.name))
        if not player.bot:
            card = new_card(Holder(state.id, number), public)
            entries += card.entries
            claims.append(card.claim)
    return Change(Enter(tuple(entered)), entries, claims)
