"""Names and seeds made from content. Saved notebooks and course folders hold them, so neither may change."""

from hashlib import sha256


def digest(*parts: str | bytes) -> str:
    """16 hexadecimal digits."""
    return sha256(b"\0".join(p.encode() if isinstance(p, str) else p for p in parts)).hexdigest()[:16]


def entropy(*texts: str) -> int:
    """A seed from which the texts cannot be read."""
    return int.from_bytes(sha256("/".join(texts).encode()).digest())
