from msgspec import Raw

from replays.record import Record


def records(*seqs):
    """Stand-ins for a store, which checks neither rules nor hashes."""
    return [Record(seq, 1000 + seq, "noted", Raw(b'{"n":%d}' % seq), f"{seq:064x}") for seq in seqs]
