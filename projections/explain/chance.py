"""D1 and D3: the arithmetic behind a card or a lot, for anyone to do again."""

from msgspec import UNSET

from domain import events as e
from domain.cards import Deck, kind_of
from domain.chance import Seeded, digest, lot_text, shuffle_text
from domain.rules.questions import legal_answers
from projections.explain.draft import Draft
from projections.explain.model import Hashed
from projections.explain.readings import other_deck

LOTS_SHOWN = 3


def deck_shuffled(why: Draft, event: e.DeckShuffled) -> str:
    _ = why.translate
    if event.rule == "E7":
        why.fact(
            _("A card had to be drawn from the empty deck, so the discards became a new one."), "E7", "house"
        )
    if _open_seed(why):
        why.fact(_("The cards are sorted by their hashes, with the smallest on top."), "D1")
        if stacked := _stacked(why, event):
            why.fact(_("Then the scenario put these cards on top: {cards}.", cards=", ".join(stacked)))
        why.arithmetic += _sorted_cards(why, event, chosen=None)
    return _("Shuffle {number}: {deck}.", number=event.number, deck=why.words.name("deck", event.deck))


def why_this_card(why: Draft, deck: Deck, seq: int) -> None:
    """How the card that record `seq` took from a deck came to lie on top."""
    _ = why.translate
    other_deck(why, deck)
    if not _open_seed(why):
        return
    shuffled_at, shuffle = why.story.latest(e.DeckShuffled, seq, lambda event: event.deck == deck)
    card, stacked = why.story.before(seq).decks[deck][0], _stacked(why, shuffle)
    put_under = why.story.between(e.TilePutUnder, shuffled_at, seq)
    if deck == "terrain" and any(event.card == kind_of(card) for _seq, event in put_under):
        why.fact(_("This card went under the deck earlier, and has come up again."), "S4")
    if card in stacked:
        why.fact(
            _(
                "This was not chance: the game's scenario stacked the deck, with {card} as card {place}.",
                card=card,
                place=stacked.index(card) + 1,
            ),
            "D1",
            seq=1,
        )
    rows = _sorted_cards(why, shuffle, card)
    rank = next(row.rank for row in rows if row.chosen)
    why.arithmetic += rows[max(rank - 2, 0) : rank + 1]
    if card not in stacked:
        why.fact(
            _(
                "In shuffle {number}, the hash of {card} is number {rank} of {total}, from the smallest. "
                "All the cards above it had been taken, so it lay on top.",
                number=shuffle.number,
                card=card,
                rank=rank,
                total=len(rows),
            ),
            "D1",
            seq=shuffled_at,
        )


def why_this_lot(why: Draft, seat: int) -> None:
    """How the default chose the answer that the record being explained carries out."""
    _, state = why.translate, why.before
    answers = legal_answers(state, seat)
    why.fact(
        _(
            "The default is drawn by lot: of the legal answers ({count}), it is the one with the smallest "
            "hash.",
            count=len(answers),
        ),
        "D3",
    )
    if seed := _open_seed(why):
        for rank, answer in enumerate(seed.by_lot(state.turn, answers)[:LOTS_SHOWN], start=1):
            text = lot_text(seed.seed, state.turn, answer)
            why.arithmetic.append(Hashed(rank, why.words.command(answer), text, digest(text), rank == 1))


def drawn_by_hand(why: Draft) -> None:
    _ = why.translate
    why.fact(
        _("The cards were shuffled and drawn by hand, so the draw is taken as written and cannot be checked.")
    )


def _open_seed(why: Draft) -> Seeded | None:
    """The seed, if the reader may see it. If not, the chain says why there is no arithmetic."""
    _, created = why.translate, why.story.created
    if why.story.seed is not None:
        return Seeded(why.story.seed)
    if created.seed_hash is UNSET:
        drawn_by_hand(why)
    else:
        why.cite("D1")
        why.fact(
            _(
                "The arithmetic needs the seed, which is secret until the game ends. It cannot be changed: "
                "its hash, {hash}, has been public from the start.",
                hash=created.seed_hash,
            ),
            "H1",
            seq=1,
        )
    return None


def _stacked(why: Draft, shuffle: e.DeckShuffled) -> tuple[str, ...]:
    stacks = why.story.created.scenario.decks or {}
    return shuffle.cards[: len(stacks.get(shuffle.deck, ()))] if shuffle.number == 1 else ()


def _sorted_cards(why: Draft, shuffle: e.DeckShuffled, chosen: str | None) -> list[Hashed]:
    seed, names = why.story.seed or "", "terrain" if shuffle.deck == "terrain" else "card"
    texts = {card: shuffle_text(seed, shuffle.deck, shuffle.number, card) for card in shuffle.cards}
    return [
        Hashed(rank, why.words.name(names, kind_of(card)), texts[card], digest(texts[card]), card == chosen)
        for rank, card in enumerate(sorted(texts, key=lambda card: digest(texts[card])), start=1)
    ]
