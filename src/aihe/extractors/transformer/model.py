"""The tagger network, its input embeddings during training, and its loss functions."""

from collections.abc import Collection

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils import rnn

from aihe.extractors.crf import BEGIN, END, INSIDE, SINGLE, TAG_COUNT
from aihe.extractors.transformer.encoder import Encoder
from aihe.extractors.transformer.tokenization import SHAPE_COUNT
from aihe.records import POLARITIES

SCORES_PER_ASPECT = 1 + len(POLARITIES)  # Presence, then each polarity.
_LSTM_HIDDEN_SIZE = 96
_DELTA_DROPOUT = 0.15


class SubwordEmbeddings(nn.Module):
    """The frozen (vocabulary_size, hidden_size) `table`, plus a trainable delta for each subword in `trainable_ids`.

    All other subwords retain their pretrained embeddings, which are aligned across languages. `token_dropout` is the
    probability that a subword's embedding is zeroed. This module is used only in training.
    """

    table: Tensor
    delta_indices: Tensor  # (vocabulary_size,): each subword's row in `deltas`. Row 0 stays zero.

    def __init__(self, table: Tensor, trainable_ids: Collection[int], token_dropout: float) -> None:
        super().__init__()
        delta_indices = torch.zeros(len(table), dtype=torch.long)
        delta_indices[sorted(trainable_ids)] = torch.arange(1, len(trainable_ids) + 1)
        self.register_buffer("table", table)
        self.register_buffer("delta_indices", delta_indices)
        deltas = torch.zeros(len(trainable_ids) + 1, table.shape[1])
        self.deltas = nn.Parameter(deltas, requires_grad=bool(trainable_ids))
        self.token_dropout = token_dropout

    def forward(self, subword_ids: Tensor) -> Tensor:
        """Embed (batch, subwords) `subword_ids` as (batch, subwords, hidden_size), with dropout."""
        noise = torch.rand(subword_ids.shape, device=subword_ids.device)
        # Dropping deltas simulates the subwords of a language that is absent from the training text.
        delta_indices = self.delta_indices[subword_ids] * (noise < 1 - _DELTA_DROPOUT)
        deltas = functional.embedding(delta_indices, self.deltas, padding_idx=0)
        # Token dropout forces the tagger to use context, which is its only evidence for unseen terms.
        return (self.table[subword_ids] + deltas) * (noise > self.token_dropout)[..., None]

    @torch.no_grad()
    def compute_trained_embeddings(self) -> tuple[Tensor, Tensor]:
        """Return the (trainable,) subword IDs in ascending order and their (trainable, hidden_size) embeddings."""
        subword_ids = self.delta_indices.nonzero()[:, 0]
        return subword_ids.cpu(), (self.table[subword_ids] + self.deltas[1:]).cpu()


class TransformerTagger(nn.Module):
    """`encoder`, a small BiLSTM over its words, and heads for span tags and for opinions on `aspect_count` aspects."""

    def __init__(self, encoder: Encoder, aspect_count: int) -> None:
        super().__init__()
        hidden_size = encoder.hidden_size
        self.encoder = encoder
        self.shape_embeddings = nn.Embedding.from_pretrained(torch.zeros(SHAPE_COUNT, hidden_size), freeze=False)
        self.lstm = nn.LSTM(hidden_size, _LSTM_HIDDEN_SIZE, bidirectional=True)
        self.lstm_projection = nn.Linear(2 * _LSTM_HIDDEN_SIZE, hidden_size)
        self.tag_head = nn.Linear(hidden_size, TAG_COUNT)
        self.word_head = _OpinionHead(hidden_size, aspect_count)
        self.context_head = _OpinionHead(hidden_size, aspect_count)  # The sentence's contribution to each word.
        self.targetless_head = _OpinionHead(hidden_size, aspect_count)

    def forward(
        self, embeddings: Tensor, shape_ids: Tensor, first_subword_indices: Tensor, mask: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Return the tag scores and opinion scores of each word, and the scores of targetless opinions.

        Training passes a zero-padded batch with its `mask`. The exported graph takes one window with no mask, and
        then no tensor has the batch axis.

            embeddings             (batch, subwords, hidden_size)
            shape_ids, mask        (batch, subwords)
            first_subword_indices  (batch, words)
            tag scores             (batch, words, 4)
            opinion scores         (batch, words, aspects * 4)
            targetless scores      (batch, 1, aspects * 4)
        """
        states = self.encoder(embeddings, mask, self.shape_embeddings(shape_ids))
        if mask is None:
            word_states = states[first_subword_indices]
            sentence_state = states.mean(0, keepdim=True)
            lstm_states = self.lstm(word_states[:, None])[0][:, 0]
        else:
            word_states = states.take_along_dim(first_subword_indices[..., None], 1)
            sentence_state = (states * mask[..., None]).sum(1, keepdim=True) / mask.sum(1)[:, None, None]
            word_counts = (first_subword_indices > 0).sum(1).cpu()
            packed = rnn.pack_padded_sequence(word_states, word_counts, batch_first=True, enforce_sorted=False)
            lstm_states = rnn.pad_packed_sequence(self.lstm(packed)[0], batch_first=True)[0]
        word_states = word_states + self.lstm_projection(lstm_states)
        tag_scores = self.tag_head(word_states)
        opinion_scores = self.word_head(word_states) + self.context_head(sentence_state)
        return tag_scores, opinion_scores, self.targetless_head(sentence_state)


class _OpinionHead(nn.Module):
    """A linear layer for each aspect plus one that all aspects share, because polarity is mostly common to them."""

    def __init__(self, hidden_size: int, aspect_count: int) -> None:
        super().__init__()
        self.aspect_count = aspect_count
        self.per_aspect = nn.Linear(hidden_size, aspect_count * SCORES_PER_ASPECT)
        self.shared = nn.Linear(hidden_size, SCORES_PER_ASPECT)

    def forward(self, states: Tensor) -> Tensor:
        """Project (..., hidden_size) `states` to (..., aspects * 4) opinion scores."""
        weight = self.per_aspect.weight + self.shared.weight.repeat(self.aspect_count, 1)
        bias = self.per_aspect.bias + self.shared.bias.repeat(self.aspect_count)
        return functional.linear(states, weight, bias)


def compute_span_loss(scores: Tensor, targets: Tensor, word_mask: Tensor) -> Tensor:
    """Return the CRF's negative log-likelihood, summed over the batch.

    `scores` and the one-hot or soft tag `targets` are (batch, words, 4), and `word_mask` is (batch, words). This is the
    backward pass of `compute_span_probabilities` in log space.
    """
    log_ratio = scores.new_full((len(scores),), -1e4)  # (batch,)
    loss = -(scores * targets).sum()
    for word_scores, is_word in zip(reversed(scores.unbind(1)), reversed(word_mask.unbind(1)), strict=True):
        tag_scores = word_scores.unbind(1)
        from_outside = torch.logaddexp(functional.softplus(tag_scores[SINGLE]), tag_scores[BEGIN] + log_ratio)
        from_inside = torch.logaddexp(tag_scores[END], tag_scores[INSIDE] + log_ratio)
        log_ratio = torch.where(is_word, from_inside - from_outside, log_ratio)
        loss = loss + (from_outside * is_word).sum()
    return loss


def compute_opinion_loss(scores: Tensor, targets: Tensor) -> Tensor:
    """Return the summed cross-entropy of aspect presence and polarity for (rows, aspects * 4) `scores`.

    `targets` is (rows, aspects, 4): the presence probability, or -1 if it is unknown, then the weight of each polarity.
    """
    scores = scores.view(targets.shape)
    presence = targets[..., 0]
    presence_loss = functional.binary_cross_entropy_with_logits(
        scores[..., 0], presence, (presence >= 0).float(), reduction="sum"
    )
    return presence_loss - (scores[..., 1:].log_softmax(-1) * targets[..., 1:]).sum()
