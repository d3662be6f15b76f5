import polars as pl

from aihe.evaluation.scores import score_topics


def test_topic_scores_count_each_term_once():
    rows = [("en", "Wine", 0, "DRINKS")] * 9 + [("en", "wine", 0, "DRINKS"), ("fi", "viini", 0, "DRINKS")]
    rows += [("en", "soup", 1, "FOOD"), ("fi", "keitto", 1, "FOOD")]
    mentions = pl.DataFrame(rows, ["language", "term", "topic_id", "category"], orient="row")
    scores = score_topics(mentions.with_columns(polarity=pl.lit("positive")))
    assert scores == {"terms": 4, "homogeneity": 1, "completeness": 1, "language_nmi": 0, "polarity_nmi": None}
