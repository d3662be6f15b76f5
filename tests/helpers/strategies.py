"""Hypothesis strategies for text that is hard to tokenize."""

from hypothesis import strategies as st

# Contractions, unusual whitespace, combining marks, emoji modifiers, unspaced scripts and irregular case mappings.
FRAGMENTS = [
    "good",
    "The",
    ".",
    "!",
    " ",
    "\n",
    "\r\n",
    "\u00a0",
    '"',
    "'",
    "n't",
    "e\u0301",
    "👍🏽",
    "\u200b",
    "寿司",
    "-",
    "İ",
]
messy_text = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=4), max_size=30).map("".join)
