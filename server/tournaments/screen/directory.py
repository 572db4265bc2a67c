"""Everyone's name as one kind of viewer sees it, to show, to sort and to search."""

from collections import Counter

from domain.chance import digest
from domain.tournament.state import Player, Tournament
from server.identity.name_search import plain
from server.tournaments.screen.schemas import Labels


class Directory:
    def __init__(self, state: Tournament, names: dict[int, str]) -> None:
        entrants = state.entrants()
        keys = {number: tuple(sorted(plain(name).split())) for number, name in names.items()}
        bearers = Counter(keys[each.number] for each in entrants)
        self.names = names
        self.told_apart = {
            each.number: _told_apart(each, names[each.number], bearers[keys[each.number]])
            for each in state.players
        }
        entered = {each.number for each in entrants}
        by_name = sorted(names, key=lambda number: plain(names[number]))
        self.entrants = [number for number in by_name if number in entered]
        self.removed = [number for number in by_name if number not in entered]
        self.labels = Labels(
            sorted({each.group for each in entrants} - {""}), sorted({each.club for each in entrants} - {""})
        )
        self.labels_digest = digest(repr(self.labels))[:12]
        self._texts = {
            each.number: plain(f"{names[each.number]} {each.nickname} {each.group} {each.club}")
            for each in state.players
        }

    def search(self, typed: str) -> set[int] | None:
        """Those with every word in their name, nickname, group or club. None if nothing is typed."""
        found = None
        for word in set(plain(typed).split()):
            found = {each for each in (self._texts if found is None else found) if word in self._texts[each]}
        return found


def _told_apart(player: Player, name: str, bearers: int) -> str:
    if name == player.nickname or bearers < 2:
        return name
    return f"{name} ({', '.join(filter(None, (player.group, player.nickname)))})"
