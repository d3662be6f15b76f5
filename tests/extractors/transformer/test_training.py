import pytest

from aihe.extractors.transformer.inference import TransformerExtractor
from aihe.extractors.transformer.training import train_transformer
from aihe.labels.reader import read_labels
from aihe.records import Opinion, Sentence
from aihe.storage.locations import parse_location
from tests.helpers.checkpoints import interrupt_training


def test_one_span_can_have_two_opinions(encoder, tmp_path):
    opinions = (Opinion((21, 26), "FOOD", "QUALITY", "positive"), Opinion((21, 26), "FOOD", "PRICES", "negative"))
    sentences = [
        Sentence("1", "en", "Tasty but overpriced pizza", opinions),
        Sentence("2", "en", "Overpriced!", (Opinion(None, "RESTAURANT", "PRICES", "negative"),)),
    ]
    train_transformer("compact", sentences * 12, sentences, encoder, tmp_path, epochs=120, seed=0)
    predictions = TransformerExtractor(tmp_path).extract([sentence.text for sentence in sentences])
    assert [set(target.opinions) for (target,) in predictions] == [set(sentence.opinions) for sentence in sentences]


def test_span_only_labels_give_null_fields_and_a_reproducible_model(encoder, tmp_path):
    sentence = Sentence("1", "en", "Nice soup", (Opinion((5, 9), None, None, None),), labels_targetless=False)
    for run_name in ("first", "second"):
        (tmp_path / run_name).mkdir()
        train_transformer("compact", [sentence] * 24, [], encoder, tmp_path / run_name, epochs=40, seed=3)
    ((target,),) = TransformerExtractor(tmp_path / "first").extract([sentence.text])
    assert target.opinions == list(sentence.opinions)
    assert (tmp_path / "first/tagger.onnx").read_bytes() == (tmp_path / "second/tagger.onnx").read_bytes()


@pytest.mark.parametrize(("name", "total_steps"), [("accurate", 12), ("distilled", 6)])
def test_resumed_training_gives_the_same_model(name, total_steps, encoder, english_labels, tmp_path, monkeypatch):
    sentences = read_labels(english_labels)[0][:130]

    def train_and_read_weights(run_name, checkpoint=None):
        directory = tmp_path / run_name
        directory.mkdir()
        train_transformer(name, sentences, [], encoder, directory, epochs=2, seed=0, checkpoint=checkpoint)
        return [(directory / file_name).read_bytes() for file_name in ("tagger.onnx", "embeddings.safetensors")]

    expected = train_and_read_weights("uninterrupted")
    (tmp_path / "checkpoint").write_text("damaged")  # Training must ignore and overwrite it.
    checkpoint = parse_location(tmp_path / "checkpoint")
    events = interrupt_training(monkeypatch, step_count=4)
    with pytest.raises(KeyboardInterrupt):
        train_and_read_weights("interrupted", checkpoint)
    assert train_and_read_weights("resumed", checkpoint) == expected
    assert events.count("completed") == total_steps
