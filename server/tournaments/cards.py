"""Players' cards: a token for the QR link, and a code to type. Neither holds an address."""

import hmac
import secrets
import time
import unicodedata
from collections.abc import Awaitable, Callable
from contextlib import suppress
from ipaddress import ip_network
from typing import NamedTuple

from domain.chance import digest
from domain.limits import LOCKOUT_SECONDS, WRONG_CODES_IN_ALL, WRONG_CODES_PER_ADDRESS
from domain.refusal import Refusal
from domain.value import Value
from server.identity.members import Member
from server.identity.people import People, Person, new_token
from server.identity.players import Holder, holder_with, is_holder, person_id
from server.runtime.context import Runtime
from server.store.base import Store, VaultEntry, Write
from server.store.vault import VaultKind

# The more cards there are, the sooner a guess hits one of them; so a large event's codes are longer.
SHORT_CODES = 200


class Card(Value, frozen=True):
    """Kept whole, unlike other tokens, so that it can be printed again."""

    token: str
    code: str


# A card is for one player of one event, or for the member with this id.
Owner = Holder | str

CARDS = VaultKind("card", Card)
_CODES: VaultKind[Owner] = VaultKind("card_code", Owner)  # type: ignore[arg-type]


def id_of(owner: Owner) -> str:
    return owner if isinstance(owner, str) else person_id(*owner)


def holder_of(person: Person) -> Holder:
    if person.role != "player" or not is_holder(person.id):
        raise Refusal("forbidden", "This token is not a tournament player's card.")
    return holder_with(person.id)


class NewCard(NamedTuple):
    entries: list[VaultEntry]
    # Conflicts if another card has this code.
    claim: VaultEntry


def new_card(holder: Holder, nickname: str) -> NewCard:
    return _new_card(holder, holder.player, nickname)


def members_card(member: Member) -> NewCard:
    return _new_card(member.id, member.number, member.nickname)


def _new_card(owner: Owner, number: int, nickname: str) -> NewCard:
    person = Person(id_of(owner), nickname=nickname)
    token, token_entry = new_token(person)
    digits = 9 if number <= SHORT_CODES else 12
    code = f"{secrets.randbelow(10**digits):0{digits}}"
    return NewCard([token_entry, CARDS.entry(person.id, Card(token, code))], _CODES.entry(code, owner))


class Cards:
    def __init__(self, store: Store, people: People, runtime: Runtime) -> None:
        self._store = store
        self._people = people
        self._wrong_codes = runtime.throttle(WRONG_CODES_PER_ADDRESS, "wrong codes")
        self._locked_until: dict[str, float] = {}
        self._all_wrong_codes = runtime.throttle(WRONG_CODES_IN_ALL, "wrong codes")
        self._strangers_locked_until = 0.0
        self._last_seen_at: dict[str, str] = {}

    def seen(self, person: str, address: str) -> None:
        """A card vouches for one address, which others' guessing then cannot lock out."""
        self._last_seen_at[person] = address

    async def revoke(self, owner: Owner) -> None:
        if lost := await CARDS.get(self._store, id_of(owner)):
            await self._store.write(Write(erasures=[(_CODES.kind, lost.code), (CARDS.kind, id_of(owner))]))
        await self._people.revoke(id_of(owner))

    async def replace(self, owner: Owner, card: NewCard) -> None:
        """The lost card stops working first, so that a crash cannot leave it valid beside the new one."""
        await self.revoke(owner)
        await self._store.write(Write(claims=[card.claim], entries=card.entries))

    async def look_up(
        self, typed: str, address: str, takes_codes: Callable[[str], Awaitable[bool]]
    ) -> tuple[Owner, Card]:
        """Only wrong codes count against an address, so a whole school can sign in at once."""
        code = "".join(str(unicodedata.decimal(each)) for each in typed if each.isdecimal())
        self._require_unlocked(address)
        owner = await _CODES.get(self._store, code)
        if isinstance(owner, Holder) and not await takes_codes(owner.tournament):
            owner = None
        card = await CARDS.get(self._store, id_of(owner)) if owner else None
        # Guesses sent together all pass the first check.
        self._require_unlocked(address)
        if owner and card and hmac.compare_digest(card.code, code):
            self.seen(id_of(owner), address)
            return owner, card
        self._count_wrong_code(address)
        raise Refusal("wrong_code", "No card has this code.")

    def _count_wrong_code(self, address: str) -> None:
        now = time.monotonic()
        try:
            self._wrong_codes.spend(address)
        except Refusal:
            self._locked_until = {other: until for other, until in self._locked_until.items() if until > now}
            self._locked_until[address] = now + LOCKOUT_SECONDS
        try:
            self._all_wrong_codes.spend()
        except Refusal:
            self._strangers_locked_until = now + LOCKOUT_SECONDS

    def _require_unlocked(self, address: str) -> None:
        now = time.monotonic()
        if self._locked_until.get(address, 0) > now:
            raise Refusal("too_fast", f"Too many wrong codes. Wait {LOCKOUT_SECONDS} seconds.")
        if self._strangers_locked_until > now and not self._is_a_room(address):
            raise Refusal("too_fast", "Someone is guessing codes. Scan the card's QR code instead.")

    def _is_a_room(self, address: str) -> bool:
        with suppress(ValueError):
            if ip_network(address, strict=False).is_private:
                return True
        return address in self._last_seen_at.values()

    async def token_for_one_game(self, owner: Owner, card: Card, nickname: str, game: str) -> str:
        """Always the same for one card and game, so that signing in again stores nothing more."""
        person = Person(id_of(owner), nickname=nickname, game=game)
        return await self._people.issue(person, digest(f"{card.token}/{game}")[:32])
