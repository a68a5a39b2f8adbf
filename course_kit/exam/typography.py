"""Finish rendered Markdown for print."""

import re

from markupsafe import Markup

_INLINE_FORMULA = re.compile(r'\(?<math\b[^<>]*display="inline".*?</math>[.,;:?)]*', re.DOTALL)


def for_print(html: str) -> Markup:
    """No line starts with the punctuation that follows a formula."""
    return Markup(_INLINE_FORMULA.sub(r'<span class="unbroken">\g<0></span>', str(html)))
