"""How each sign may be typed: as a LaTeX command, in Unicode, in ASCII or as a word."""

from enum import StrEnum, auto

from course_kit.word_set import word_set


class Kind(StrEnum):
    NAME = auto()
    NUMBER = auto()
    OPERATOR = auto()
    ACCENT = auto()
    FRAC = auto()
    SQRT = auto()
    SUB = auto()
    SUP = auto()
    MARK = auto()
    ADD = auto()
    MUL = auto()
    REL = auto()
    IMPLIES = auto()
    OPEN = auto()
    CLOSE = auto()
    BAR = auto()
    COMMA = auto()
    COLON = auto()
    DOTS = auto()
    ROW = auto()
    CELL = auto()
    WORD = auto()
    GAP = auto()
    LINE = auto()
    STOP = auto()
    PARAGRAPH = auto()
    UNKNOWN = auto()


Sign = tuple[Kind, str]
HAT, TILDE, BAR, CHECK = "\u0302", "\u0303", "\u0304", "\u030c"
ACCENTS = HAT, TILDE, BAR, CHECK
# Ends the name of a calligraphic letter.
CURLY = "°"


def _signs(kind: Kind, spellings: dict[str, str]) -> dict[str, Sign]:
    return {typed: (kind, value) for value, ways in spellings.items() for typed in ways.split()}


def _as_typed(kind: Kind, spellings: str) -> dict[str, Sign]:
    return {typed: (kind, typed) for typed in spellings.split()}


GREEK = {
    **_signs(Kind.NAME, {"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "ζ": "zeta", "η": "eta"}),
    **_signs(Kind.NAME, {"ε": "epsilon varepsilon eps", "θ": "theta vartheta", "λ": "lambda lam lbd"}),
    **_signs(Kind.NAME, {"κ": "kappa", "μ": "mu", "ν": "nu", "ξ": "xi", "π": "pi", "ρ": "rho varrho"}),
    **_signs(Kind.NAME, {"σ": "sigma sig", "τ": "tau", "φ": "phi varphi", "χ": "chi", "ψ": "psi"}),
    **_signs(Kind.NAME, {"ω": "omega", "Γ": "Gamma", "Δ": "Delta", "Θ": "Theta", "Λ": "Lambda", "Ξ": "Xi"}),
    **_signs(Kind.NAME, {"Π": "Pi", "Σ": "Sigma", "Φ": "Phi", "Ψ": "Psi", "Ω": "Omega", "l": "ell"}),
}

# These may be typed without a backslash, and within \operatorname.
SPELLED = {
    **GREEK,
    **_signs(Kind.NAME, {"∞": "infty infinity infini oo", "I": "Id id"}),
    **_signs(Kind.ACCENT, {HAT: "hat widehat", TILDE: "tilde widetilde"}),
    **_signs(Kind.ACCENT, {BAR: "bar overline", CHECK: "check"}),
    **_as_typed(Kind.OPERATOR, "exp sin cos tanh sinc sqrt inv det diag dim abs conj Re Im"),
    **_as_typed(Kind.OPERATOR, "max min sup inf lim argmin argmax arg prod"),
    **_signs(Kind.OPERATOR, {"log": "log ln", "tr": "tr Tr trace Trace", "sign": "sign sgn signe Sign"}),
    **_signs(Kind.OPERATOR, {"Var": "Var var VAR", "Cov": "Cov cov COV", "ℙ": "Pr Prob Proba"}),
    **_signs(Kind.OPERATOR, {"card": "card Card", "supp": "supp Supp", "norm": "norm norme", "𝟙": "ind Ind"}),
    **_signs(Kind.OPERATOR, {"rank": "rank rg rang", "span": "span Span Vect vect col Col"}),
    **_signs(Kind.OPERATOR, {"ker": "ker Ker", "sum": "sum Sum SUM somme", "int": "int integral"}),
    **_signs(Kind.OPERATOR, {"∇": "nabla grad", "Hess": "Hess hess"}),
}

COMMANDS = {
    **SPELLED,
    **_signs(Kind.NAME, {"∅": "emptyset varnothing", "∂": "partial", "□": "square", "•": "bullet"}),
    **_signs(Kind.NAME, {"j": "jmath", "i": "imath", "⊤": "top intercal", "∃": "exists", "∀": "forall"}),
    **_signs(Kind.ACCENT, {CHECK: "widecheck"}),
    **_signs(Kind.OPERATOR, {"⋃": "bigcup", "⋂": "bigcap", "card": "# sharp", "iint": "iint"}),
    **_signs(Kind.FRAC, {"frac": "frac dfrac tfrac cfrac", "binom": "binom"}),
    "sqrt": (Kind.SQRT, "sqrt"),
    **_signs(Kind.MARK, {"′": "prime"}),
    **_signs(Kind.ADD, {"±": "pm", "∪": "cup", "∩": "cap", "∖": "setminus backslash", "⊕": "oplus"}),
    **_signs(Kind.ADD, {"∨": "vee lor", "∧": "wedge land"}),
    **_signs(Kind.MUL, {"·": "cdot cdotp", "×": "times", "⋆": "star", "*": "ast", "∘": "circ"}),
    **_signs(Kind.REL, {"≤": "le leq leqslant", "≥": "ge geq geqslant", "<": "lt", ">": "gt", "≠": "ne neq"}),
    **_signs(Kind.REL, {"∈": "in", "∉": "notin", "⊂": "subset subseteq", "⊃": "supset supseteq", "~": "sim"}),
    **_signs(Kind.REL, {"≈": "approx simeq", "=": "equiv", "≔": "coloneqq triangleq", "≕": "eqqcolon"}),
    **_signs(Kind.REL, {"→": "to rightarrow longrightarrow", "↦": "mapsto", "⊥": "perp bot", "∝": "propto"}),
    **_signs(Kind.REL, {"⪰": "succeq succ", "⪯": "preceq prec", "≲": "lesssim gtrsim ll gg asymp"}),
    **_signs(Kind.IMPLIES, {"⇒": "Rightarrow implies Longrightarrow", "⇐": "Leftarrow impliedby"}),
    **_signs(Kind.IMPLIES, {"⇔": "iff Leftrightarrow Longleftrightarrow"}),
    **_signs(Kind.OPEN, {"⟨": "langle", "|": "lvert", "‖": "lVert", "{": "{ lbrace", "⟦": "llbracket"}),
    **_signs(Kind.CLOSE, {"⟩": "rangle", "|": "rvert", "‖": "rVert", "}": "} rbrace", "⟧": "rrbracket"}),
    **_signs(Kind.OPEN, {"⌊": "lfloor", "⌈": "lceil"}),
    **_signs(Kind.CLOSE, {"⌋": "rfloor", "⌉": "rceil"}),
    **_signs(Kind.BAR, {"‖": "| Vert", "|": "vert"}),
    **_signs(Kind.COLON, {"|": "mid", ":": "colon"}),
    **_signs(Kind.DOTS, {"…": "dots ldots cdots dotsc dotsb vdots ddots"}),
    **_signs(Kind.GAP, {"": "quad qquad blacksquare qed Box checkmark hfill"}),
    **_signs(Kind.WORD, {"so": "therefore", "since": "because"}),
    **_signs(Kind.LINE, {"": "\\ newline"}),
}

CHARACTERS = {
    **_signs(Kind.NAME, {"ε": "ϵ ɛ", "φ": "ϕ", "l": "ℓ", "μ": "µ", "θ": "ϑ", "Ω": "Ω"}),
    **_as_typed(Kind.NAME, "ℝ ℤ ℕ ℂ ∞ ∅ ∂ ⊤ ∃ ∀ •"),
    **_signs(Kind.OPERATOR, {"sum": "∑ Σ", "prod": "∏", "int": "∫", "iint": "∬", "sqrt": "√", "∇": "∇"}),
    **_signs(Kind.OPERATOR, {"𝔼": "𝔼", "ℙ": "ℙ", "𝟙": "𝟙 𝟏 𝕀", "Var": "𝕍", "⋃": "⋃", "⋂": "⋂", "card": "#"}),
    **_signs(Kind.SUB, {"_": "_"}),
    **_signs(Kind.SUP, {"^": "^ **"}),
    **_signs(Kind.MARK, {"′": "' ′ ’", "!": "!", "⊤": "ᵀ ᵗ"}),
    **_signs(Kind.ADD, {"+": "+", "-": "- − –", "±": "± +/-"}),
    **_as_typed(Kind.ADD, "∪ ∩ ∖ ⊕ ∨ ∧"),
    **_signs(Kind.MUL, {"·": "· ⋅ ∙ @", "×": "×", "⋆": "⋆ ★", "*": "* ∗", "/": "/ ÷", "∘": "∘"}),
    **_signs(Kind.REL, {"=": "= == ≡", "≤": "≤ ⩽ <= =<", "≥": "≥ ⩾ >=", "≠": "≠ != =/= <>", "≔": ":= ≔"}),
    **_signs(Kind.REL, {"≕": "=:", "⊂": "⊂ ⊆", "⊃": "⊃ ⊇", "~": "~ ∼", "≈": "≈ ≃ ~=", "→": "→ -> --> ⟶"}),
    **_signs(Kind.REL, {"↦": "↦ |->", "⪰": "⪰ ≽", "⪯": "⪯ ≼", "⊥": "⊥ ⟂"}),
    **_as_typed(Kind.REL, "< > ∈ ∉ ∝"),
    **_signs(Kind.IMPLIES, {"⇒": "⇒ ⟹ => ==>", "⇔": "⇔ ⟺ <=> <==>", "⇐": "⇐ ⟸ <=="}),
    **_signs(Kind.OPEN, {"⟨": "⟨ 〈"}),
    **_as_typed(Kind.OPEN, "( [ { ⟦ ⌊ ⌈"),
    **_signs(Kind.CLOSE, {"⟩": "⟩ 〉"}),
    **_as_typed(Kind.CLOSE, ") ] } ⟧ ⌋ ⌉"),
    **_signs(Kind.BAR, {"|": "| ∣", "‖": "‖ ∥ ||"}),
    **_signs(Kind.COMMA, {",": ","}),
    **_signs(Kind.COLON, {":": ":", ";": ";"}),
    **_signs(Kind.DOTS, {"…": "… ⋯ ... .."}),
    **_signs(Kind.CELL, {"&": "&"}),
    **_signs(Kind.STOP, {".": ". ?"}),
    **_signs(Kind.WORD, {"so": "∴", "since": "∵"}),
    **_signs(Kind.GAP, {"": '— ∎ □ ■ ✓ ✔ " « » “ ” ← <- <--'}),
}

# These change only the look of what follows.
LOOKS = word_set(
    "left right middle big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr bigm Bigm "
    "displaystyle textstyle limits nolimits nonumber notag rm bf it cal boxed fbox mathop mathrel mathbin "
    "substack cancel boldsymbol bm vec underline mathsf , ; : ! > small"
)
# These go with their argument.
ASIDES = word_set("tag label color phantom hphantom vphantom hspace textcolor")
# These set a remark over or under something.
STACKS, BRACES = word_set("overset underset stackrel"), word_set("underbrace overbrace")
FONTS = word_set("mathbb mathds mathbbm Bbb mathcal mathscr mathbf")
TEXTS = word_set("text textrm textit textbf mbox mathrm mathit operatorname")
BLACKBOARD: dict[str, Sign] = {
    **_signs(Kind.OPERATOR, {"𝔼": "E", "ℙ": "P", "𝟙": "1 I", "Var": "V"}),
    **_signs(Kind.NAME, {"ℝ": "R", "ℤ": "Z", "ℕ": "N", "ℂ": "C"}),
}
TABLES = {"cases": "cases", "dcases": "cases", "pmatrix": "matrix", "bmatrix": "matrix", "matrix": "matrix"}

# Words that would otherwise pass for a product of letters.
SHORT_WORDS = word_set(
    "am an as at be by do eg go he ie if in is it me my no of oh ok on or so to up us we cf ds qed cqfd "
    "iid bc dc qd tt tq tjs mq rq wrt au ca ce de du en et eu il je la le ma ne ni ou où sa se si ta un "
    "va vu pr ps ae pp cs kkt ipp the and for all any but not are has get let put set car par sur est les "
    "des une non ssi iff que qui"
)
ARTICLES = word_set("the a its each first second same le la du un une sa son cette ce au")
