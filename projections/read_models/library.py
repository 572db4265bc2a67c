"""The index that games are searched in, and the facts of each.

It takes a record's type, its rule and a drawn card, which every spectator sees. So it holds no secret of a
running game, and a search needs no viewer.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from domain.annotations import Annotation, Flagged, Ruled
from domain.events import CardDrawn, GameEnded
from domain.record_types import EVENT_TYPES, record_type
from domain.value import Value
from projections.read_models.game_facts import GameFacts, facts_after
from projections.read_models.model import Index, News, ReadModel, Table

TIE_BREAK = "G3"


class Moments(Value, frozen=True, array_like=True):
    """A game's records of one type, rule and card. Where they have no rule or card, it is empty."""

    game: str
    event: str
    rule: str
    card: str
    created_at: int
    seqs: tuple[int, ...]


class Tag(Value, frozen=True, array_like=True):
    """Something true of a whole game, such as `golem:spear`. `seqs` are the moments that show it, if any."""

    game: str
    tag: str
    created_at: int
    seqs: tuple[int, ...]


# Each index is in the order of the list of games, so a search reads no more than the page that it gives.
MOMENTS = Table(
    "game_moments",
    Moments,
    key=("game", "event", "rule", "card"),
    columns=("created_at",),
    indexes=(
        Index("game_moments_by_event", ("event", "created_at", "game")),
        Index("game_moments_by_rule", ("rule", "created_at", "game")),
        Index("game_moments_by_card", ("card", "created_at", "game"), where="card > ''"),
    ),
)
TAGS = Table(
    "game_tags",
    Tag,
    key=("game", "tag"),
    columns=("created_at",),
    indexes=(Index("game_tags_by_tag", ("tag", "created_at", "game")),),
)
FACTS = Table("game_facts", GameFacts, key=("game",), columns=("created_at", "status"))

Row = Moments | Tag | GameFacts


def tag(kind: str, value: str) -> str:
    """PostgreSQL's texts cannot hold every character that a nickname can."""
    return f"{kind}:{''.join(filter(str.isprintable, value))}"


def fold(rows: Sequence[Row], news: News) -> list[Row]:
    facts = facts_after(next((row for row in rows if isinstance(row, GameFacts)), None), news)
    moments: dict[tuple[str, str, str], list[int]] = defaultdict(list)
    tags: dict[str, list[int]] = defaultdict(list)
    for row in rows:
        if isinstance(row, Moments):
            moments[row.event, row.rule, row.card] += row.seqs
        elif isinstance(row, Tag) and row.tag.startswith("dispute:"):
            tags[row.tag] += row.seqs
    for seq, _time, event in news.entries:
        kind = type(event)
        card = event.card if kind is CardDrawn else ""
        moments[record_type(kind), getattr(event, "rule", ""), card].append(seq)
        if kind is GameEnded and facts.tie_broken:
            moments[record_type(kind), TIE_BREAK, ""].append(seq)
        elif kind is Flagged:
            tags[tag("dispute", "any")].append(event.at if 1 <= event.at <= seq else seq)
        elif kind is Ruled:
            tags[tag("dispute", "ruled")].append(seq)
            tags[tag("dispute", "any")] += [seq] if event.flag is None else []
    end = next((seqs for (event, _, _), seqs in moments.items() if event == record_type(GameEnded)), [])
    tags.update(_tags_of(facts, end))
    game, created_at = facts.game, facts.created_at
    return [
        *(Moments(game, *key, created_at, tuple(seqs)) for key, seqs in sorted(moments.items())),
        *(Tag(game, name, created_at, tuple(sorted(set(seqs)))) for name, seqs in sorted(tags.items())),
        facts,
    ]


def _tags_of(facts: GameFacts, end: list[int]) -> Iterator[tuple[str, list[int]]]:
    for seat in facts.seats:
        yield tag("player", seat.nickname), []
        if seat.golem:
            yield tag("golem", seat.golem), []
    if facts.tournament:
        yield tag("tournament", facts.tournament.id), []
    if facts.ending:
        yield tag("ending", facts.ending), end
    if facts.level:
        yield tag("ending", "level"), end


MODEL = ReadModel(
    "library",
    1,
    "game",
    (*EVENT_TYPES, *Annotation.__subclasses__()),
    (MOMENTS, TAGS, FACTS),
    fold,
    gives_way=True,
)
