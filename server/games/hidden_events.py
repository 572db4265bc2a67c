"""The events that the organiser has hidden, such as a trial. Lists, seasons and ratings leave them out."""

from projections.read_models.tournaments import TOURNAMENT_LIST
from server.store.base import Store
from server.store.vault import VaultKind

# By the id of a tournament or of a championship. Hiding must not change a signed hash, so it is not logged.
HIDDEN = VaultKind("hidden_event", bool)


async def hidden_events(store: Store) -> set[str]:
    """The ids of their tournaments, among them each section of a hidden championship."""
    hidden = set(await HIDDEN.list(store))
    sections = await store.select(TOURNAMENT_LIST, "WHERE championship > ''") if hidden else []
    return hidden | {each.id for each in sections if each.championship in hidden}
