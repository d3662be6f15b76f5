import numpy as np
import torch
from safetensors.numpy import load_file

from aihe.extractors.serving import open_session
from aihe.extractors.transformer.data import collate_examples, create_examples, list_aspects
from aihe.extractors.transformer.encoder import EMBEDDING_TABLE_KEY, Encoder, read_pretrained
from aihe.extractors.transformer.export import export_tagger, export_vocabulary
from aihe.extractors.transformer.inference import Vocabulary
from aihe.extractors.transformer.model import SubwordEmbeddings, TransformerTagger
from aihe.extractors.transformer.tokenization import SubwordTokenizer
from aihe.labels.reader import read_labels


def test_exported_tagger_matches_a_padded_training_batch(encoder, english_labels, tmp_path):
    sentences = read_labels(english_labels)[0][:8]
    aspects = list_aspects(sentences)
    examples = create_examples(sentences, SubwordTokenizer(encoder / "tokenizer.json"), aspects)
    batch = collate_examples(examples, torch.device("cpu"))
    config, weights = read_pretrained(encoder)
    tagger = TransformerTagger(Encoder(config, weights), len(aspects))
    embeddings = weights[EMBEDDING_TABLE_KEY][batch.subword_ids]
    expected_outputs = tagger(embeddings, batch.shape_ids, batch.first_subword_indices, batch.mask)

    export_tagger(tagger, tmp_path)
    assert b"MatMulInteger" in (tmp_path / "tagger.onnx").read_bytes()
    session = open_session(tmp_path / "tagger.onnx")
    for index, (window, *_) in enumerate(examples):
        inputs = {
            "vectors": embeddings[index, : len(window.subword_ids)].numpy(),
            "shapes": window.shape_ids,
            "firsts": window.first_subword_indices,
        }
        for actual, expected in zip(session.run(None, inputs), expected_outputs, strict=True):
            assert np.allclose(actual, expected[index, : len(actual)].detach(), atol=0.1)


def test_frozen_embeddings_are_saved_without_a_row_index(encoder, tmp_path):
    table = torch.eye(4)
    export_vocabulary(encoder, tmp_path, table)
    assert load_file(tmp_path / "embeddings.safetensors").keys() == {"values", "scales"}
    assert np.allclose(Vocabulary(tmp_path).embed_trained([2, 0]), table[[2, 0]])


def test_trained_embeddings_are_saved_in_addition_to_the_pretrained_ones(encoder, tmp_path):
    table = torch.eye(4)
    embeddings = SubwordEmbeddings(table, trainable_ids={3, 1}, token_dropout=0)
    with torch.no_grad():
        embeddings.deltas[1:] = table[[1, 3]]
    export_vocabulary(encoder, tmp_path, table, embeddings.compute_trained_embeddings())
    vocabulary = Vocabulary(tmp_path)
    assert np.allclose(vocabulary.embed_pretrained([0, 1, 2, 3]), table)
    assert np.allclose(vocabulary.embed_trained([0, 1, 2, 3]), np.diag([1, 2, 1, 2]))
