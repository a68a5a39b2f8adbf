"""Compile each module once in a browser, and not at each start. That is nearly half the time of an import."""

import marshal
import zipimport
from collections.abc import Callable
from functools import partial
from importlib.machinery import SourceFileLoader
from importlib.util import MAGIC_NUMBER, source_hash
from types import CodeType
from typing import Any


class Bytecode:
    def __init__(self) -> None:
        # By file: a hash of its source, and its code.
        self._known: dict[str, tuple[bytes, bytes]] = {}
        self._has_news = False

    def install(self, kept: bytes) -> None:
        if kept.startswith(MAGIC_NUMBER):
            self._known = marshal.loads(kept.removeprefix(MAGIC_NUMBER))
        # The standard library comes in a zip, whose loader would even compile each module twice.
        of_a_file, of_a_zip = SourceFileLoader.source_to_code, vars(zipimport)["_compile_source"]

        def from_a_file(loader: Any, source: bytes, path: str, **options: Any) -> CodeType:
            return self._code(path, source, partial(of_a_file, loader, source, path, **options))

        def from_a_zip(path: str, source: bytes) -> CodeType:
            return self._code(path, source, partial(of_a_zip, path, source))

        setattr(SourceFileLoader, "source_to_code", from_a_file)  # noqa: B010
        vars(zipimport)["_compile_source"] = from_a_zip

    def news(self) -> bytes | None:
        """All that is to be kept, if anything has been compiled since the last call."""
        has_news, self._has_news = self._has_news, False
        return MAGIC_NUMBER + marshal.dumps(self._known) if has_news else None

    def _code(self, path: str, source: bytes, compile: Callable[[], CodeType]) -> CodeType:
        digest = source_hash(source)
        if (known := self._known.get(path)) and known[0] == digest:
            return marshal.loads(known[1])
        code = compile()
        self._known[path], self._has_news = (digest, marshal.dumps(code)), True
        return code
