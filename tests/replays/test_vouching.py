import json

import pytest

from domain.decide import creation
from replays.errors import CheckFailed, Unreadable
from replays.files import read_records, write_records
from replays.notes import BadSignature, Signer
from replays.receipts import Receipt
from replays.record import canonical, head_of
from replays.recording import Recording
from replays.verify import verify
from replays.vouching import NotVouchedFor, check_receipts, open_receipts, read_key, read_notes
from tests.domain.kit import program, read_board, scenario
from tests.support.games import dumped, parsed, rechained

SERVER = Signer("parobots", bytes(range(32)))
CALM = "left / right / wait / back"


def server_game(first="attack / right / wait / back", game_id="g1"):
    """One round, with the note for each command and for the end."""
    settings = scenario(["sword", "sword"], position=read_board("| 1>   <2 |"), rounds=1)
    game, notes = Recording(creation(settings, "server", "rules", game_id)), []
    for seat, command in enumerate(map(program, [first, CALM]), start=1):
        game.give(seat, command)
        receipt = Receipt(game_id, head_of(game.records()[-1]), seat, canonical(command).decode())
        notes.append(SERVER.sign(receipt.text()))
    return game.records(), [*notes, SERVER.sign(Receipt(game_id, head_of(game.records()[-1])).text())]


def check(records, text):
    verify(records)
    content = text if isinstance(text, bytes) else text.encode()
    return check_receipts(records, open_receipts(read_notes(content), SERVER.verifier))


def test_the_published_notes_verify_and_no_changed_one_does(outside_data):
    for vector in outside_data("signed_note_vectors.json")["vectors"]:
        key = read_key(vector["verifier_key"].encode())
        assert (str(key), key.id.hex()) == (vector["verifier_key"], vector["key_id"])
        assert [key.open(note) for note in read_notes(vector["note"].encode())] == [vector["text"]]
        with pytest.raises(BadSignature):
            key.open("X" + vector["note"][1:])
        with pytest.raises(BadSignature):
            SERVER.verifier.open(vector["note"])


def test_receipts_vouch_as_far_as_the_last_of_them():
    records, notes = server_game()
    assert check(records, notes[0]) < check(records, "\n".join(notes)) == len(records)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: f"\n\n{text.rstrip()}".encode(),
        lambda text: text.replace("\n", " \n").encode(),
    ],
)
def test_receipts_read_as_people_save_them(saved):
    records, notes = server_game()
    assert check(records, saved("".join(notes))) == len(records)


def test_an_acknowledgement_and_the_keys_page_read_as_the_server_sent_them():
    records, notes = server_game()
    assert check(records, json.dumps({"seq": len(records), "receipt": notes[1]})) == len(records)
    assert str(read_key(json.dumps({"key": str(SERVER.verifier)}).encode())) == str(SERVER.verifier)
    with pytest.raises(Unreadable):
        check(records, json.dumps({"seq": len(records) - 1, "receipt": notes[1]}))


def test_changing_any_one_character_of_a_receipt_fails():
    records, (note, *_) = server_game()
    for index, char in enumerate(note):
        with pytest.raises((BadSignature, Unreadable)):
            check(records, note[:index] + ("1" if char == "0" else "0") + note[index + 1 :])


def changes_of(value):
    """The value, with each one of its leaves changed in turn."""
    if isinstance(value, dict):
        yield from ({**value, key: changed} for key in value for changed in changes_of(value[key]))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from ([*value[:index], changed, *value[index + 1 :]] for changed in changes_of(item))
    else:
        yield not value if isinstance(value, bool) else value + 1 if isinstance(value, int) else f"{value}x"


def as_records(lines):
    return read_records(dumped(lines))


def test_changing_any_one_value_of_a_replay_fails_even_with_the_chain_made_again():
    records, notes = server_game()
    lines = parsed(write_records(records))
    assert check(as_records(rechained(lines)), notes[-1]) == len(records)
    for changed in changes_of(lines):
        with pytest.raises((CheckFailed, Unreadable)):
            verify(as_records(changed))
        if (forged := rechained(changed)) != lines:
            with pytest.raises((CheckFailed, Unreadable)):
                check(as_records(forged), notes[-1])


def test_a_history_rewritten_and_signed_again_is_exposed_by_a_receipt_from_before():
    (_, kept), (rewritten, signed_again) = server_game(), server_game(first=CALM)
    assert check(rewritten, "".join(signed_again)) == len(rewritten)
    for receipts in (kept[0], kept[1], kept[0] + signed_again[2]):
        with pytest.raises(NotVouchedFor, match="rewritten"):
            check(rewritten, receipts)


def test_other_conflicts_are_named():
    records, notes = server_game()
    last_command = max(r.seq for r in records if r.type == "command_accepted")
    lie = SERVER.sign(Receipt("g1", head_of(records[-1]), 2, '{"type":"default"}').text())
    for replay, receipt, conflict in [
        (records[: last_command - 1], notes[2], "cut_short"),
        (server_game(game_id="g2")[0], notes[0], "other_game"),
        (records, lie, "other_command"),
    ]:
        with pytest.raises(NotVouchedFor) as found:
            check(replay, receipt)
        assert found.value.conflict == conflict
