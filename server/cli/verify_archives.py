"""What `verify` says of a tournament's archive, and of a championship's."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from domain.limits import MAX_ARCHIVE_BYTES
from domain.tournament.state import Tournament
from projections.tournament.championship import not_removed, section_name
from replays.archive.championship import ChampionshipReader, check_championship
from replays.archive.files import ArchiveReader, WholeChampionship, game_path
from replays.archive.signature import SIGNATURE, check_signature
from replays.archive.verify import ArchiveFailed, verify_archive
from replays.errors import CheckFailed, Unreadable
from replays.files import read_records
from replays.notes import VerifierKey
from replays.receipts import Receipt
from server.cli.proof import Logs, leading_with, proof_of


class _Checked(NamedTuple):
    state: Tournament
    facts: list[str]
    unproven: list[str]


def check_archive(
    content: bytes, key: VerifierKey | None, receipts: Sequence[Receipt], logs: Logs | None
) -> str:
    if len(content) > MAX_ARCHIVE_BYTES:
        raise Unreadable(f"the archive is larger than {MAX_ARCHIVE_BYTES // 2**20} MiB")
    try:
        _, facts, unproven = _tournament(content, key, receipts, logs)
    except WholeChampionship:
        return _championship(ChampionshipReader(content), key, receipts, logs)
    return leading_with(unproven, facts)


def _championship(
    archive: ChampionshipReader, key: VerifierKey | None, receipts: Sequence[Receipt], logs: Logs | None
) -> str:
    sections, unmatched = [], set(receipts)
    for path in archive.section_paths():
        try:
            content = archive.read(path, MAX_ARCHIVE_BYTES)
            games = ArchiveReader(content).game_paths()
            own = [receipt for receipt in receipts if game_path(receipt.game) in games]
            sections.append(_tournament(content, key, own, logs))
        except ArchiveFailed as failure:
            raise ArchiveFailed(f"{path}/{failure.path}", failure.reason, failure.seq) from None
        except Unreadable as error:
            raise Unreadable(f"{path}: {error}") from None
        unmatched -= set(own)
    if unmatched:
        lacking = game_path(min(receipt.game for receipt in unmatched))
        raise ArchiveFailed(lacking, "there is a receipt for this game, and the archive lacks it")
    check_championship(archive, [each.state for each in sections])
    kept = {state.id for state in not_removed([each.state for each in sections])}
    facts = [f"sound: the table of schools follows from {len(kept)} section{'s' * (len(kept) > 1)}"]
    for each in sections:
        told = f"is {'; '.join(each.facts)}" if each.state.id in kept else "was removed, with no players"
        facts.append(f"section {section_name(each.state)} {told}")
    unproven = [
        f"in section {section_name(each.state)}, {what}" for each in sections for what in each.unproven
    ]
    return leading_with(unproven, facts)


def _tournament(
    content: bytes, key: VerifierKey | None, receipts: Sequence[Receipt], logs: Logs | None
) -> _Checked:
    verified, archive = verify_archive(content), ArchiveReader(content)
    facts, unproven = [verified.describe()], []
    if SIGNATURE in archive:
        try:
            check_signature(archive, verified, key)
            facts.append("the server signed that hash" if key else "it is signed, which --key would check")
        except ArchiveFailed as failure:
            # Without a key the signature proves nothing, so the archive is judged as if it had none.
            if key:
                raise
            unproven.append(str(failure))
    elif key and not receipts:
        unproven.append("the archive has no signature, so the key shows nothing about it")
    signed = {receipt.game for receipt in receipts}
    held = {Path(path).stem for path in archive.game_paths()} if logs else set()
    for game in sorted(signed | held):
        if (path := game_path(game)) not in archive:
            raise ArchiveFailed(path, "there is a receipt for this game, and the archive lacks it")
        try:
            proof = proof_of(game, read_records(archive.read(path)), receipts if game in signed else (), logs)
        except CheckFailed as failure:
            raise ArchiveFailed(path, failure.reason, failure.seq) from None
        unproven += [f"in game {game}, {each}" for each in proof.unproven]
        if game in signed:
            facts.append(f"the server signed for game {game} up to seq {proof.vouched}")
    if logs:
        facts.append("every record of its games is in the server's log")
    return _Checked(verified.state, facts, unproven)
