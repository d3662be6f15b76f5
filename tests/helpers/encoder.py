"""A small, untrained encoder in Hugging Face's layout, so that tests need no download."""

import json

import torch
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors, trainers
from transformers import BertConfig, BertModel

from aihe.data import STARTER_FILES

VOCABULARY_SIZE = 12000


def write_encoder(directory):
    """Write a one-layer BERT and a tokenizer trained on the starter set to `directory`, and return `directory`."""
    texts = [json.loads(line)["text"].lower() for path in STARTER_FILES for line in path.read_bytes().splitlines()]
    tokenizer = Tokenizer(models.BPE(unk_token="<unk>"))
    tokenizer.normalizer = normalizers.NFKC()
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    special_tokens = ["<s>", "<pad>", "</s>", "<unk>"]
    tokenizer.train_from_iterator(texts, trainers.BpeTrainer(vocab_size=VOCABULARY_SIZE, special_tokens=special_tokens))
    tokenizer.post_processor = processors.TemplateProcessing("<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 2)])
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=VOCABULARY_SIZE, hidden_size=128, num_hidden_layers=1, num_attention_heads=4, intermediate_size=128
    )
    model = BertModel(config)
    torch.nn.init.normal_(model.embeddings.word_embeddings.weight, std=0.2)
    model.save_pretrained(directory)
    tokenizer.save(str(directory / "tokenizer.json"))
    return directory
