"""How a word changes the mood of the formulas that follow it."""

from dataclasses import dataclass

from course_kit.proofs.reading.cues.statement import PUNCTUATION, Mood
from course_kit.proofs.reading.sentences import Formula
from course_kit.word_set import word_set

SUPPOSES = word_set("if si suppose supposons supposing assume assuming supposer unless provided")
# These bear only on a formula that comes at once.
RESTRICTS = word_set(
    "for pour when quand lorsque whenever wherever on sur under sous outside hors case cas fix fixons fixe "
    "given at en tq st such tel telle tels as"
)
GLOSSES = word_set("where où with avec")
DEFINES = GLOSSES | word_set(
    "let soit soient put set define defining denote denoting write writing posons pose posant notons note "
    "notant définissons définit take taking choose choosing pick prenons prend prenant choisissons choisit "
    "choisissant substitute substituting setting letting call calling variable variables substitution "
    "notation notations apply applying consider considérons introduce écrivons écrit here ici to à try"
)
CONCLUDES = word_set(
    "dc bc then alors so hence thus therefore donc get gets gives give giving obtain obtient since because "
    "car comme puisque yields donne ainsi but mais now implies ⇒ ⇔ also aussi still shows follows know sait "
    "recall becomes devient reads finally enfin indeed effet"
)
HAS = word_set("has have satisfies vérifie")
# These may stand between a cue and its formula.
FILLERS = word_set(
    "all every any each a an the fixed real integer integers vector vectors event number numbers index "
    "indices some tout tous toute toutes chaque un une le la les l réel réels entier entiers vecteur "
    "événement évènement that que qu where où model modèle now instead moreover almost presque and et set "
    "ensemble de of unit those ceux : — ("
) | {"\n"}
_TENTATIVE = word_set(
    "nul nulle suffices enough suffit need needs want veut voulons require requires faut solve solving "
    "solves résout vanishes annule annulant zero iff ssi equivalent équivaut équivalent means signifie "
    "revient amounts soon dès condition exactly exactement event événement évènement equality égalité"
)
_ONLY = word_set("only seulement exactly exactement")
_AFTER_FRENCH_WE = word_set("a en trouve obtient déduit")
_ENDS_MOOD = PUNCTUATION - {"("}
_WAITS_OVER_A_COLON = SUPPOSES | word_set("case cas that que —")
_WAITS_OVER_A_LINE = _WAITS_OVER_A_COLON | (RESTRICTS | FILLERS) - PUNCTUATION
# In tokens.
_LONGEST_DECLARED, _LONGEST_LISTED = 3, 8


@dataclass(frozen=True)
class Word:
    """A word in its sentence."""

    text: str
    # The words since the last formula, and the next two parts.
    said: list[str]
    ahead: list[str | Formula]
    mood: Mood
    follows_relation: bool

    @property
    def previous(self) -> str:
        return self.said[-1] if self.said else ""

    @property
    def following(self) -> str | Formula:
        return self.ahead[0] if self.ahead else ""


def mood_after(word: Word) -> Mood | None:
    """None if the word leaves the mood as it was."""
    match word.text:
        case "if" | "si" | "when" | "quand" if _ONLY & {word.previous, *word.ahead[1:]}:
            return Mood.TENTATIVE
        # The French "on" is "we".
        case "on" if isinstance(word.following, str) and word.following not in ("the", "event"):
            return Mood.CLAIM if word.following in _AFTER_FRENCH_WE else None
        # "Note that" is a claim, and "on note" a definition.
        case "note" if word.previous not in ("on", "je"):
            return Mood.CLAIM
        # ", soit" and "soit encore" are "that is".
        case "soit" if word.following == "encore" or word.previous == ",":
            return Mood.CLAIM
        case "où" | "ou" if word.previous == "d":
            return Mood.CLAIM
        case "as" if _is_limit(word.following):
            return Mood.SUPPOSE
        case "as":
            return None if word.previous == "soon" else Mood.CLAIM
    return _usual_mood(word)


def _usual_mood(word: Word) -> Mood | None:
    text, is_supposing = word.text, word.mood is Mood.SUPPOSE
    if text in SUPPOSES:
        return Mood.SUPPOSE
    if text in RESTRICTS or text in DEFINES:
        if word.mood is Mood.TENTATIVE or (is_supposing and text in GLOSSES | {"to", "à"}):
            return None
        return Mood.SUPPOSE if text in RESTRICTS else Mood.DEFINE
    if text in _TENTATIVE:
        return Mood.TENTATIVE
    if text in HAS:
        # As in "if u satisfies …".
        is_of_hypothesis = is_supposing and word.previous != "we" and not word.follows_relation
        return None if is_of_hypothesis else Mood.CLAIM
    if text in _ENDS_MOOD and word.mood is not Mood.CLAIM:
        return None if _goes_on(word) else Mood.CLAIM
    return Mood.CLAIM if text in CONCLUDES else None


def _is_limit(part: str | Formula) -> bool:
    return isinstance(part, Formula) and any(sign.value == "→" for sign in part.signs)


def _goes_on(mark: Word) -> bool:
    """Whether the mood outlasts a mark of punctuation."""
    if mark.text == ",":
        return not mark.said and not mark.follows_relation and _may_be_listed(mark.following)
    waiting = {":": _WAITS_OVER_A_COLON, "\n": _WAITS_OVER_A_LINE}.get(mark.text, ())
    return mark.previous in waiting or _is_announced(mark)


def _is_announced(mark: Word) -> bool:
    """As in "Define the residual:", with the formula still to come."""
    if mark.mood is Mood.SUPPOSE or not mark.said or mark.previous in PUNCTUATION - {":"}:
        return False
    ends_line_of_relation = mark.text == "\n" and mark.follows_relation
    return not ends_line_of_relation or ":" in mark.said or not DEFINES.isdisjoint(mark.said)


def _may_be_listed(part: str | Formula) -> bool:
    """Whether a list of letters can go on with it, as in "u, v ∈ ℝ^p" and "a, b > 0"."""
    if isinstance(part, str):
        return True
    first, last = part.sides[0].tokens, part.sides[-1].tokens
    if not part.signs:
        return len(first) <= _LONGEST_LISTED
    return len(first) <= _LONGEST_DECLARED and (part.signs[0].value == "∈" or len(last) <= 1)
