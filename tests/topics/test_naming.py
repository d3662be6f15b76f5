from aihe.topics.clustering import fit_topics
from tests.helpers.topics import create_mentions, embed_randomly


def test_topic_is_named_after_its_kind_unless_another_term_dominates():
    def fit_one_topic(*terms):
        return fit_topics(create_mentions(("en", term) for term in terms), embed_randomly, 1, seed=0).topics[0]

    assert [fit_one_topic("watery creamed spinach").names[code] for code in ("en", "fi")] == ["vegetables", "kasvis"]
    assert fit_one_topic(*["biryani"] * 12, "curry").name == "biryani"
    assert fit_one_topic(*["zorblax"] * 3, "pizza").name == "zorblax / pizza"
    assert fit_one_topic("pizza", *(f"thing{number}" for number in range(9))).name == "miscellaneous"
