"""Names duplicates, namesakes and odd names, and gives each class and club one spelling."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from projections.language import N_
from server.tournaments.roster import looks
from server.tournaments.roster.notes import Notes
from server.tournaments.roster.players import Player
from server.tournaments.roster.public_values import is_plain_group, is_private, is_year, without_aside

# "5.2", "7B2" or "10 IT", among plainer classes.
NUMBERED_CLASS = re.compile(r"\d.{0,5}")


def review(players: Sequence[Player], columns_chosen: bool, notes: Notes) -> None:
    for field in ("group", "club"):
        _withhold_strays(players, field, columns_chosen, notes)
        _unify_spelling(players, field, notes)
    by_name = defaultdict(list)
    for player in players:
        by_name[tuple(sorted(looks.words_of(player.name)))].append(player)
        _note_odd_name(player, notes)
    for namesakes in by_name.values():
        _note_namesakes(namesakes, notes)
    _drop_repeated_nicknames(players, notes)
    _note_what_goes_public(players, notes)


def _withhold_strays(players: Sequence[Player], field: str, columns_chosen: bool, notes: Notes) -> None:
    """A column of classes may hold a note on one child, or a cell that has slipped."""

    def trimmed(value: str) -> str:
        return without_aside(value) if field == "group" else value

    def is_plain(value: str) -> bool:
        return is_plain_group(value) or is_year(value) or bool(NUMBERED_CLASS.fullmatch(value))

    values = [trimmed(value) for player in players if (value := getattr(player, field))]
    # The organiser may choose a column of such values on purpose, as for a children's home's team.
    meant = columns_chosen and looks.most(values, is_private)
    only_plain = field == "group" and not columns_chosen and looks.most(values, is_plain)
    withheld = defaultdict(list)
    for player in players:
        kept = trimmed(value := getattr(player, field))
        if (is_private(kept) and not meant) or (only_plain and not is_plain(kept)):
            kept = ""
        if kept != value:
            withheld[value].append(player.row)
            setattr(player, field, kept)
    for value, rows in withheld.items():
        message = N_(
            "“{text}” holds something other than a class or a club, which will not be published "
            "(rows: {rows})."
        )
        notes.add("value_withheld", message, rows, text=value)


def _note_what_goes_public(players: Sequence[Player], notes: Notes) -> None:
    """Nicknames and classes stay in the log, so a real name must not slip into one."""
    if nickname := next((player.nickname for player in players if player.nickname), None):
        message = N_(
            "Nicknames such as “{text}” are public, and can never be erased. Keep real names out of them."
        )
        notes.add("public_nicknames", message, text=nickname)
    sizes = Counter(player.group for player in players)
    for player in players:
        lone_word = sizes[player.group] == 1 and len(player.group) > 2 and looks.is_name(player.group)
        if lone_word and not looks.is_full_name(player.name):
            message = N_("Row {rows}: the class “{text}” may be a part of the name. Classes are public.")
            notes.add("group_like_name", message, [player.row], text=player.group)


def _unify_spelling(players: Sequence[Player], field: str, notes: Notes) -> None:
    """Otherwise "5А" and "5 а" would each get standings and diplomas of their own."""
    alike = defaultdict(list)
    for player in players:
        if label := getattr(player, field):
            alike[looks.label_key(label)].append(player)
    for members in alike.values():
        [(usual, _count)] = Counter(getattr(player, field) for player in members).most_common(1)
        if odd := [player for player in members if getattr(player, field) != usual]:
            message = N_("“{odd}” was read as “{usual}” (rows: {rows}).")
            notes.add(
                "respelled", message, [each.row for each in odd], odd=getattr(odd[0], field), usual=usual
            )
        for player in odd:
            setattr(player, field, usual)


def _note_odd_name(player: Player, notes: Notes) -> None:
    if looks.mixes_alphabets(player.name):
        message = N_("Row {rows}: “{name}” mixes Russian and Latin letters.")
        notes.add("mixed_alphabets", message, [player.row], name=player.name)
    elif not looks.is_name(player.name):
        message = N_("Row {rows}: “{name}” does not look like one person's name.")
        notes.add("odd_name", message, [player.row], name=player.name)


def _note_namesakes(namesakes: Sequence[Player], notes: Notes) -> None:
    alike = defaultdict(list)
    for player in namesakes:
        alike[player.group, player.club].append(player)
    for first, *later in alike.values():
        for player in later:
            player.repeats = first.row
        if later:
            message = N_("“{name}” is listed more than once: rows {rows}.")
            notes.add("duplicate", message, [each.row for each in (first, *later)], name=first.name)
    if len(alike) > 1:
        message = N_(
            "“{name}” is in rows {rows}, with different classes or clubs. Are they different people?"
        )
        notes.add("namesakes", message, [each.row for each in namesakes], name=namesakes[0].name)


def _drop_repeated_nicknames(players: Sequence[Player], notes: Notes) -> None:
    taken: set[str] = set()
    for player in players:
        if player.nickname is None:
            continue
        key = player.nickname.casefold()
        if key in taken:
            message = N_("Row {rows}: the nickname “{name}” is taken, so the player will get another.")
            notes.add("nickname_taken", message, [player.row], name=player.nickname)
            player.nickname = None
        taken.add(key)
