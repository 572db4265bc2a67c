"""Signed notes in the C2SP format, with Ed25519 keys."""

import binascii
from base64 import b64decode, b64encode
from hashlib import sha256

import nacl.exceptions
import nacl.signing

from replays.errors import Unreadable

_ED25519 = b"\x01"
_SIGNATURE_LINE = "\u2014 "


class BadSignature(Exception):
    pass


class VerifierKey:
    def __init__(self, name: str, public_key: bytes) -> None:
        self.name = name
        self.id = sha256(name.encode() + b"\n" + _ED25519 + public_key).digest()[:4]
        self._key = nacl.signing.VerifyKey(public_key)

    @classmethod
    def parse(cls, text: str) -> "VerifierKey":
        try:
            name, key_id, encoded = text.strip().split("+", 2)
            material = b64decode(encoded, validate=True)
            key = cls(name, material[1:])
        except ValueError:
            raise Unreadable("not a verifier key, which reads NAME+KEYID+BASE64") from None
        if material[:1] != _ED25519 or key.id.hex() != key_id:
            raise Unreadable("the verifier key is damaged: its id does not match it")
        return key

    def __str__(self) -> str:
        return f"{self.name}+{self.id.hex()}+{b64encode(_ED25519 + bytes(self._key)).decode()}"

    def open(self, note: str) -> str:
        """The note's text, if this key signed it. Other keys' signatures are passed over."""
        text, signatures = split_note(note)
        ours = [signed[4:] for name, signed in signatures if name == self.name and signed[:4] == self.id]
        if not ours:
            raise BadSignature(f"the note has no signature by the key {self.name}+{self.id.hex()}")
        try:
            for signature in ours:
                self._key.verify(text.encode(), signature)
        except (nacl.exceptions.BadSignatureError, ValueError):
            raise BadSignature("the signature does not match, so the note was changed") from None
        return text


class Signer:
    def __init__(self, name: str, secret: bytes) -> None:
        self._key = nacl.signing.SigningKey(secret)
        self.verifier = VerifierKey(name, bytes(self._key.verify_key))

    def sign(self, text: str) -> str:
        """`text` ends in a line feed, and holds no other control character."""
        signed = self.verifier.id + self._key.sign(text.encode()).signature
        return f"{text}\n{_SIGNATURE_LINE}{self.verifier.name} {b64encode(signed).decode()}\n"


def split_note(note: str) -> tuple[str, list[tuple[str, bytes]]]:
    """The text, unchecked, and each signature with its key's name."""
    text, gap, lines = note.rpartition("\n\n")
    if not gap or not lines.endswith("\n") or any(char < " " and char != "\n" for char in note):
        raise Unreadable("not a signed note, which is text, an empty line and a signature line")
    return text + "\n", [_signature(line) for line in lines[:-1].split("\n")]


def _signature(line: str) -> tuple[str, bytes]:
    name, _, encoded = line.removeprefix(_SIGNATURE_LINE).partition(" ")
    try:
        signed = b64decode(encoded, validate=True)
    except (binascii.Error, ValueError):
        signed = b""
    # Base64 can spell the same bytes in several ways; only one of them is taken.
    if not line.startswith(_SIGNATURE_LINE) or not signed or b64encode(signed).decode() != encoded:
        raise Unreadable("the note's signature line is malformed")
    return name, signed
