"""Makes players of a table's rows, and says why a row is left out."""

import re
from collections.abc import Sequence

from msgspec import Struct

from domain.limits import MAX_LABEL_LENGTH, MAX_NAME_LENGTH, MAX_REAL_NAME_LENGTH, MOST_PLAYERS_AT_ONCE
from projections.language import N_
from projections.phrases import Phrases
from replays.errors import Unreadable
from server.tournaments.roster import looks, remarks
from server.tournaments.roster.cells import Row
from server.tournaments.roster.columns import Table
from server.tournaments.roster.headers import NAME_ROLES, Role, title_key
from server.tournaments.roster.notes import Notes

_ = Phrases(__name__)

LOST_LETTERS = re.compile("\\?\\?|\ufffd")
CLASS_AFTER_NAME = re.compile(r"(.+?)[ ,–—-]+\(?(\d.{1,10}?)\)?")
FIGURE = re.compile(r"\d[\d.,]* ?%?")
EXTREMES = ("max", "min", "макс", "мин")
ROLE_TITLES = ("роль", "должность", "статус", "role", "position", "status", "type")
ADULTS_ROLE = re.compile(
    r"учитель|педагог|родитель|тренер|сопровождающ\w+|(?:классный )?руководитель"
    r"|(?:[\w-]+ )?teacher|parent|guardian|coach|staff|instructor",
    re.IGNORECASE,
)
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
    usual = _usual_cells(table)
    for row in table.rows:
        if len(row.filled) == 1 and (label := looks.class_in(row.text)):
            heading = label
            message = N_("Row {rows}, “{text}”, was taken for the class of the players below it.")
            notes.add("class_heading", message, [row.number], text=row.text)
        elif player := _player(table, row, usual, not players, notes):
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


def _usual_cells(table: Table) -> list[int]:
    """The columns that every row with a full name fills."""
    named = [row for row in table.rows if remarks.is_written_as_name(_name(table, row))]
    named = [row for row in named if not remarks.is_only_remark(_name(table, row))]
    filled = [at for at in range(len(table.columns)) if all(row.cell(at) for row in named)]
    return filled if len(named) > 1 else []


def _cells(table: Table, row: Row, role: Role) -> list[str]:
    return [
        cell for cell, column in zip(row.cells, table.columns, strict=False) if cell and column.role == role
    ]


def _value(table: Table, row: Row, role: Role) -> str:
    return " ".join(_cells(table, row, role))


def _group(table: Table, row: Row) -> str:
    cells = sorted(_cells(table, row, "group"), key=looks.is_letter)
    if len(cells) == 2 and cells[0].isdecimal() and looks.is_letter(cells[1]):
        return cells[0] + "".join(filter(str.isalpha, cells[1]))
    return " ".join(cells)


def _name(table: Table, row: Row) -> str:
    parts = {role: looks.split_leaving(looks.unnumbered(_value(table, row, role)))[0] for role in NAME_ROLES}
    order = RUSSIAN_ORDER if looks.is_cyrillic("".join(parts.values())) else ENGLISH_ORDER
    return " ".join(parts[role] for role in order if parts[role]).strip(" ,;")


def _player(table: Table, row: Row, usual: Sequence[int], at_top: bool, notes: Notes) -> Player | None:
    nickname = _value(table, row, "nickname") or None
    name = _name(table, row) or nickname or ""
    player = Player(name, _group(table, row), _value(table, row, "club"), nickname, row.number)
    _check_lengths(player)
    if LOST_LETTERS.search(name):
        raise Unreadable(
            _(
                "Row {row} lost its letters when the file was saved: “{text}”. Save it again as XLSX.",
                row=row.number,
                text=name,
            )
        )
    if (
        not any(map(str.isalpha, name))
        or _is_remark(table, row, player, at_top)
        or _is_sum(table, row, player, usual)
        or _is_adult(table, row)
    ):
        if any(map(str.isalpha, row.text)):
            message = N_("Row {rows} does not look like a player, and was left out: “{text}”.")
            notes.add("row_left_out", message, [row.number], text=row.text)
        return None
    _split_class_off(player)
    _note_shape(table, row, player, notes)
    marks = (looks.split_leaving(cell)[1] for cell in row.filled)
    if mark := next(filter(None, marks), None):
        player.left = True
        notes.add(
            "has_left", N_("Row {rows}: “{name}” is marked “{text}”."), [row.number], name=name, text=mark
        )
    return player


def _is_remark(table: Table, row: Row, player: Player, at_top: bool) -> bool:
    if remarks.is_only_remark(player.name):
        return True
    # A title has no class beside it.
    if looks.class_in(player.group):
        return False
    first = row.cells.index(row.filled[0])
    if table.columns[first].role not in NAME_ROLES:
        return remarks.is_remark(row.filled[0][:MAX_REAL_NAME_LENGTH], at_top)
    found = CLASS_AFTER_NAME.fullmatch(player.name)
    with_class = found and looks.class_in(found[2]) and remarks.is_written_as_name(found[1])
    return remarks.is_remark(found[1] if found and with_class else player.name, at_top)


def _is_sum(table: Table, row: Row, player: Player, usual: Sequence[int]) -> bool:
    """In any words: it has figures, is not written as a name, and lacks something that all pupils have."""
    if remarks.is_written_as_name(player.name) or player.group or FIGURE.fullmatch(row.filled[0]):
        return False
    if not usual or not any(map(FIGURE.fullmatch, row.filled)):
        return False
    # A pupil may have one name only.
    lacking = [
        at
        for at in usual
        if not row.cell(at) and (" " in player.name or table.columns[at].role not in NAME_ROLES)
    ]
    return bool(lacking) or player.name.lower().rstrip(".") in EXTREMES


def _is_adult(table: Table, row: Row) -> bool:
    cells = zip(row.cells, table.columns, strict=False)
    return any(
        ADULTS_ROLE.fullmatch(cell) and title_key(column.title) in ROLE_TITLES for cell, column in cells
    )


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
    if remarks.has_telling_word(player.name):
        message = N_("Row {rows}: “{name}” was taken for a name. If it is a title or a total, leave it out.")
        notes.add("name_like_remark", message, [row.number], name=player.name)
    if table.header and any(row.cells[len(table.header.cells) :]):
        message = N_("Row {rows} has more cells than the header, so they may have slipped: “{text}”.")
        notes.add("extra_cells", message, [row.number], text=row.text)
