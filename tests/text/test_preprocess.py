import polars as pl
import pytest

from aihe.errors import AiheError
from aihe.records import REVIEW_SCHEMA, create_rejects_table, require_reviews
from aihe.text.preprocess import preprocess_reviews


def test_reviews_are_filtered_by_language_only_on_request():
    texts = ["Hyvä pizza", "Great pizza", "美味しい", "👍"]
    reviews = pl.DataFrame([{"review_id": text, "text": text} for text in texts], schema=REVIEW_SCHEMA)
    assert preprocess_reviews(reviews)[0]["text"].to_list() == texts
    selected, sentences, rejects = preprocess_reviews(reviews, ["fi"])
    assert selected["text"].to_list() == sentences["review_id"].to_list() == ["Hyvä pizza"]
    assert [reject.detail for reject in rejects] == ["en", "ja", "und"]
    with pytest.raises(AiheError, match="unknown code 'finnish'"):
        preprocess_reviews(reviews, ["finnish"])
    selected, _, rejects = preprocess_reviews(reviews, ["de"])
    with pytest.raises(AiheError, match="they are in en, fi, ja, und"):
        require_reviews(selected, create_rejects_table(rejects))
