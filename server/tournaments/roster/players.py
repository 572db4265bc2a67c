"""Makes players of a table's rows, and says why a row is left out."""

import re

from msgspec import Struct

from domain.limits import MAX_LABEL_LENGTH, MAX_NAME_LENGTH, MAX_REAL_NAME_LENGTH, MOST_PLAYERS_AT_ONCE
from projections.language import N_
from projections.phrases import Phrases
from replays.errors import Unreadable
from server.tournaments.roster import looks
from server.tournaments.roster.cells import Row
from server.tournaments.roster.columns import Table
from server.tournaments.roster.headers import NAME_ROLES, Role, header_roles
from server.tournaments.roster.notes import Notes

_ = Phrases(__name__)

LOST_LETTERS = re.compile("\\?\\?|\ufffd")
CLASS_AFTER_NAME = re.compile(r"(.+?)[ ,–—-]+\(?(\d.{1,10}?)\)?")
RUSSIAN_ORDER: tuple[Role, ...] = ("name", "surname", "first_name", "patronymic")
ENGLISH_ORDER: tuple[Role, ...] = ("name", "first_name", "patronymic", "surname")


class Player(Struct):
    name: str
    group: str
    club: str
    nickname: str | None
    row: int
    # The earlier row with the same name, class and club.
    repeats: int | None = None
    # The list says that this pupil has left the class.
    left: bool = False


def players_of(table: Table, notes: Notes) -> list[Player]:
    players: list[Player] = []
    heading = ""
    for row in table.rows:
        if len(row.filled) == 1 and (label := looks.class_in(row.text)):
            heading = label
            message = N_("Row {rows}, “{text}”, was taken for the class of the players below it.")
            notes.add("class_heading", message, [row.number], text=row.text)
        elif not _is_header(table, row) and (player := _player(table, row, notes)):
            player.group = player.group or heading
            players.append(player)
        if len(players) > MOST_PLAYERS_AT_ONCE:
            raise Unreadable(
                _(
                    "The list has more than {limit} players. Split it, and add the parts one by one.",
                    limit=MOST_PLAYERS_AT_ONCE,
                )
            )
    return players


def _is_header(table: Table, row: Row) -> bool:
    """Long lists repeat their header on each page, but a child may be called Child."""
    roles = header_roles(row.cells)
    if not any(role in NAME_ROLES for role in roles):
        return False
    same_titles = table.header is not None and roles == header_roles(table.header.cells)
    return same_titles or len(roles) > 1 or len(row.filled) == 1


def _value(table: Table, row: Row, role: Role) -> str:
    cells = (row.cell(index) for index, column in enumerate(table.columns) if column.role == role)
    return " ".join(filter(None, cells))


def _name(table: Table, row: Row) -> str:
    parts = {role: looks.unnumbered(_value(table, row, role)) for role in NAME_ROLES}
    order = RUSSIAN_ORDER if looks.is_cyrillic("".join(parts.values())) else ENGLISH_ORDER
    return " ".join(parts[role] for role in order if parts[role]).strip(" ,;")


def _player(table: Table, row: Row, notes: Notes) -> Player | None:
    nickname = _value(table, row, "nickname") or None
    name = _name(table, row) or nickname or ""
    player = Player(name, _value(table, row, "group"), _value(table, row, "club"), nickname, row.number)
    _check_lengths(player)
    if LOST_LETTERS.search(name):
        raise Unreadable(
            _(
                "Row {row} lost its letters when the file was saved: “{text}”. Save it again as XLSX.",
                row=row.number,
                text=name,
            )
        )
    if not any(map(str.isalpha, name)) or _is_remark(row, player):
        if any(map(str.isalpha, row.text)):
            message = N_("Row {rows} does not look like a player, and was left out: “{text}”.")
            notes.add("row_left_out", message, [row.number], text=row.text)
        return None
    _split_class_off(player)
    _note_shape(table, row, player, notes)
    if mark := next(filter(looks.says_left, row.filled), None):
        player.left = True
        notes.add(
            "has_left", N_("Row {rows}: “{name}” is marked “{text}”."), [row.number], name=name, text=mark
        )
    return player


def _is_remark(row: Row, player: Player) -> bool:
    # A child may be called List, but a title has no class beside it.
    return looks.is_remark(row.filled[0][:MAX_REAL_NAME_LENGTH]) and not looks.class_in(player.group)


def _split_class_off(player: Player) -> None:
    found = CLASS_AFTER_NAME.fullmatch(player.name)
    if found and not player.group and (label := looks.class_in(found[2])):
        player.name, player.group = found[1], label


def _check_lengths(player: Player) -> None:
    limits = (
        (player.name, MAX_REAL_NAME_LENGTH),
        (player.group, MAX_LABEL_LENGTH),
        (player.club, MAX_LABEL_LENGTH),
        (player.nickname or "", MAX_NAME_LENGTH),
    )
    for text, limit in limits:
        if len(text) > limit:
            raise Unreadable(
                _(
                    "In row {row}, “{text}…” is longer than {limit} characters. Shorten it.",
                    row=player.row,
                    text=text[:30],
                    limit=limit,
                )
            )


def _note_shape(table: Table, row: Row, player: Player, notes: Notes) -> None:
    halves = [column.role for column in table.columns if column.role in ("surname", "first_name")]
    if not all(_value(table, row, role) for role in halves):
        message = N_("Row {rows} has only a part of a name: “{name}”.")
        notes.add("part_of_name", message, [row.number], name=player.name)
    if table.header and any(row.cells[len(table.header.cells) :]):
        message = N_("Row {rows} has more cells than the header, so they may have slipped: “{text}”.")
        notes.add("extra_cells", message, [row.number], text=row.text)
