"""Language detection and sentence splitting for a table of reviews."""

from collections.abc import Sequence

import polars as pl

from aihe.errors import AiheError
from aihe.progress import track_progress
from aihe.records import REVIEW_SCHEMA, SENTENCE_SCHEMA, Reject
from aihe.text.language import detect_language, list_known_languages
from aihe.text.sentences import find_sentence_spans

_BATCH_SIZE = 500


def preprocess_reviews(
    reviews: pl.DataFrame, languages: Sequence[str] = ()
) -> tuple[pl.DataFrame, pl.DataFrame, list[Reject]]:
    """Return the `reviews` that are in `languages`, their sentence spans, and a reject for each other review.

    The returned reviews have their `language` column filled in. An empty `languages` selects all reviews.
    """
    if unknown_codes := sorted(set(languages) - list_known_languages()):
        raise AiheError(
            f"--languages: unknown code {unknown_codes[0]!r}. Pass ISO 639-1 codes, as in --languages en,fi."
        )
    detected_languages, rejects = [], []
    sentence_tables = [SENTENCE_SCHEMA.to_frame()]
    for batch in track_progress(list(reviews.iter_slices(_BATCH_SIZE)), "Splitting sentences"):
        rows = []
        for review_id, text in zip(batch["review_id"], batch["text"], strict=True):
            language = detect_language(text)
            detected_languages.append(language)
            if languages and language not in languages:
                rejects.append(Reject("reviews", f"id {review_id}", "review in a language not asked for", language))
            else:
                rows += [(review_id, *span) for span in find_sentence_spans(text, language)]
        sentence_tables.append(pl.DataFrame(rows, schema=SENTENCE_SCHEMA, orient="row"))
    reviews = reviews.with_columns(language=pl.Series(detected_languages, dtype=pl.String))
    if languages:
        reviews = reviews.filter(pl.col("language").is_in(languages))
    return reviews.select(REVIEW_SCHEMA.names()), pl.concat(sentence_tables), rejects
