"""Span probabilities from a linear-chain CRF over BIOES tags.

The tags Begin, Inside, End and Single have one score each per word, and the score of Outside is fixed at 0. There are
no learned transition scores: every valid tag sequence is allowed, and no other.
"""

import numpy as np

TAG_COUNT = 4
BEGIN, INSIDE, END, SINGLE = range(TAG_COUNT)
_MIN_SPAN_PROBABILITY = 0.05


def compute_span_probabilities(scores: np.ndarray) -> list[tuple[int, int, float]]:
    """Return the first word index, last word index and marginal probability of each span, from (words, 4) `scores`.

    Spans may overlap. Those whose probability does not exceed `_MIN_SPAN_PROBABILITY` are omitted.
    """
    # Backward pass. Between two words the chain is either outside a term or inside one. `ratio` is the total weight of
    # the paths to the end from inside, divided by that from outside. It turns scores into transition probabilities.
    transitions = []  # For each word: P(Single | outside), P(Begin | outside), P(End | inside).
    ratio = 0.0
    for begin, inside, end, single in reversed(np.exp(scores.astype(np.float64).clip(-30, 30)).tolist()):
        from_outside = 1 + single + begin * ratio
        from_inside = end + inside * ratio
        transitions.append((single / from_outside, begin * ratio / from_outside, end / from_inside))
        ratio = from_inside / from_outside
    transitions.reverse()

    # Forward pass.
    spans = []
    outside_probability = 1.0  # Of being outside a term before the word `first`.
    for first, (single, begin, end) in enumerate(transitions):
        spans.append((first, first, outside_probability * single))
        open_probability = outside_probability * begin  # Of a term that starts at `first` and includes `last`.
        last = first + 1
        while open_probability > _MIN_SPAN_PROBABILITY:
            end_probability = transitions[last][2]
            spans.append((first, last, open_probability * end_probability))
            open_probability *= 1 - end_probability
            last += 1
        outside_probability = outside_probability * (1 - begin) + (1 - outside_probability) * end
    return [span for span in spans if span[2] > _MIN_SPAN_PROBABILITY]
