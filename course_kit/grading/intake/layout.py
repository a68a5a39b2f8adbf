"""Work out who sent each file of a plain folder or zip, where a folder may be a student or a group of them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from course_kit.grading.intake.archive import File
from course_kit.grading.intake.kinds import is_a_document, is_notebook, is_work
from course_kit.grading.intake.names import (
    names_a_group,
    names_a_way_in,
    personal_part,
    resemble,
    spellings,
)
from course_kit.grading.intake.senders import FILE, Origin, Sender
from course_kit.notebook.parse import Unreadable
from course_kit.plain_names import plain_words

# A sender, by the path of the file or folder that bears their name.
_Place = tuple[str, ...]


class Layout:
    """`is_known` says whether a name is on a roster, as a person's or a team's."""

    def __init__(self, unit: str, is_known: Callable[[str], bool]) -> None:
        self._unit, self._is_known = unit, is_known
        self._unsure: set[_Place] = set()

    def origins(self, files: list[File]) -> dict[File, Origin]:
        """A file that is nobody's is left out."""
        places = dict(self._share_out(files, depth=0)) if files else {}
        labels = defaultdict(set)
        for place in places.values():
            labels[place[-1]].add(place)
        return {file: self._origin(place, len(labels[place[-1]]) > 1) for file, place in places.items()}

    def _origin(self, place: _Place, is_repeated: bool) -> Origin:
        origin = Origin(Sender(FILE, "/".join(place) if is_repeated else place[-1], place[-1]))
        return replace(origin, folder=place[-2]) if place in self._unsure else origin

    def _share_out(self, files: list[File], depth: int) -> Iterator[tuple[File, _Place]]:
        """The files of a folder that is not one student's."""
        folders: dict[str, list[File]] = defaultdict(list)
        for file in (file for file in files if len(file.parts) > depth + 1):
            folders[file.parts[depth]].append(file)
        loose = [file for file in files if len(file.parts) == depth + 1]
        yield from self._loose(loose)

        named = {folder: self._names_below(inside, depth) for folder, inside in folders.items()}
        alone = sum(map(is_notebook, loose))
        working = [folder for folder, inside in folders.items() if any(map(is_work, inside))]
        crowded = sum(len(names) for names in named.values() if len(names) > 1)
        # One folder of several names among many of one is a student's drafts. Where most are so, they are groups.
        are_groups = crowded > 0 and 2 * (crowded + alone) > crowded + alone + sum(
            len(named[folder]) < 2 for folder in working
        )
        for folder, inside in folders.items():
            label, names = _stem(folder), named[folder]
            wraps_all = working == [folder] and not any(map(is_work, loose))
            if self._holds_students(label, inside, names, wraps_all):
                yield from self._share_out(inside, depth + 1)
            elif are_groups and names and not self._is_known(label):
                shared = list(self._share_out(inside, depth + 1))
                self._unsure.update(place for _, place in shared)
                yield from shared
            else:
                yield from ((file, (*map(_stem, file.parts[:depth]), label)) for file in inside)

    def _holds_students(self, label: str, files: list[File], names: set[str], wraps_all: bool) -> bool:
        """Whether a folder is surely not one student's."""
        if any(map(self._is_known, names)):
            return True
        if self._is_known(label):
            return False
        if personal_part(label, self._unit):
            return bool(names) and (wraps_all or names_a_group(label) or names_a_way_in(label))
        return bool(names) or (sum(map(is_notebook, files)) > 1 and not names_a_group(label))

    def _names_below(self, files: list[File], depth: int) -> set[str]:
        """The names, other than the folder's own, that lead to its notebooks."""
        own, names = personal_part(_stem(files[0].parts[depth]), self._unit), set()
        for file in [file for file in files if is_notebook(file)] or filter(is_work, files):
            for part in map(_stem, file.parts[depth + 1 :]):
                name = personal_part(part, self._unit)
                if self._is_known(part) and not spellings(name) & spellings(own):
                    names.add(part)
                elif name and not set(plain_words(name)) & set(plain_words(own)):
                    names.add(name)
                elif names_a_group(part) and part != _stem(file.name):
                    names.add(part)
                else:
                    continue
                break
        return names

    def _loose(self, files: list[File]) -> Iterator[tuple[File, _Place]]:
        """Each notebook is a student's. Another file joins the notebook that it is named after, or serves."""
        notebooks = {file: _place(file) for file in files if is_notebook(file)}
        yield from notebooks.items()
        for file in (file for file in files if file not in notebooks):
            if owner := self._notebook_beside(file, notebooks):
                yield file, owner
            elif is_work(file) or is_a_document(file) or self._is_known(_stem(file.name)):
                yield file, _place(file)

    def _notebook_beside(self, file: File, notebooks: dict[File, _Place]) -> _Place | None:
        label, places = _stem(file.name), set(notebooks.values())
        if _place(file) in places:
            return _place(file)
        fits = {
            place: len(plain_words(name))
            for place in places
            if (name := personal_part(place[-1], self._unit))
            and set(plain_words(name)) <= set(plain_words(label))
        }
        best = [place for place, length in fits.items() if length == max(fits.values())]
        if not best and (is_a_document(file) or self._is_known(label)):
            part = personal_part(label, self._unit)
            names = {place: personal_part(place[-1], self._unit) for place in places}
            best = [
                p for p, name in names.items() if resemble(part, name) or spellings(part) & spellings(name)
            ]
        if (
            not best
            and not self._is_known(label)
            and len(places) == 1
            and not (is_work(file) and personal_part(label, self._unit))
        ):
            best = list(places)
        elif not best and file.suffix == ".py":
            best = [place for notebook, place in notebooks.items() if _imports(notebook, label)]
        return best[0] if len(best) == 1 else None


def _imports(notebook: File, module: str) -> bool:
    with suppress(Unreadable):
        return bool(re.search(rf"\b(import|from) {re.escape(module)}\b".encode(), notebook.read()))
    return False


def _place(file: File) -> _Place:
    return (*map(_stem, file.parts[:-1]), re.sub(r"(?i)(?<=.)(\.ipynb.*|\.\w+)$", "", file.name))


def _stem(part: str) -> str:
    """A folder's name may hold a dot, as an address does."""
    return re.sub(
        r"(?i)(?<=.)\.(ipynb.*|zip|pdf|html?|py|docx?|odt|tex|txt|json|md|jpe?g|png|heic)$", "", part
    )
