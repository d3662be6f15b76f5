"""The hyperparameters of the transformer extractors, which share all their code. Importable without torch."""

from typing import NamedTuple

SMALL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
LARGE_ENCODER = "FacebookAI/xlm-roberta-large"
_MAX_DEFAULT_EPOCHS = 30


class TrainingConfig(NamedTuple):
    """The architecture and training settings of one extractor."""

    encoder: str  # The default pretrained encoder.
    layer_count: int  # The encoder is truncated to its first layers.
    learning_rate: float  # Of the encoder's weights, or of its LoRA adapters.
    token_dropout: float
    # Epochs with only the starter set, on which training soon converges, and with only the user's labels.
    epoch_range: tuple[int, int]
    min_training_samples: int = 15_000  # Sentences summed over all epochs. A small data set gets more epochs.
    batch_size: int = 24
    retained_unit_ratio: float = 1.0  # The fraction of the feed-forward units that pruning retains.
    # The final weights are interpolated with the pretrained ones, which helps on out-of-domain text.
    pretrained_weight: float = 0.0
    embedding_learning_rate: float = 0.0  # 0 freezes the subword embeddings.
    lora_layer_count: int = 0  # If positive, the encoder is frozen and this many of its last layers get adapters.
    verbatim: bool = False  # See `SubwordTokenizer`.
    smooth_quant: bool = False  # Reduces the accuracy loss in int8, and makes inference slightly slower.
    term_encoder: str = ""  # Embeds terms instead of `encoder`, if that embeds isolated terms poorly.

    def select_epoch_count(self, sentence_count: int, user_label_share: float) -> int:
        """Return the default epochs for `sentence_count` sentences, of which the user labelled `user_label_share`."""
        starter_epochs, user_epochs = self.epoch_range
        interpolated_epochs = round(starter_epochs + (user_epochs - starter_epochs) * user_label_share)
        return max(interpolated_epochs, min(_MAX_DEFAULT_EPOCHS, self.min_training_samples // sentence_count))


TRAINING_CONFIGS = {
    "compact": TrainingConfig(
        SMALL_ENCODER,
        layer_count=6,
        learning_rate=2e-4,
        token_dropout=0.1,
        epoch_range=(3, 8),
        retained_unit_ratio=0.75,
    ),
    "accurate": TrainingConfig(
        LARGE_ENCODER,
        layer_count=20,
        learning_rate=6e-4,
        token_dropout=0.04,
        epoch_range=(2, 5),
        min_training_samples=10_000,
        pretrained_weight=0.2,
        lora_layer_count=16,
        smooth_quant=True,
        verbatim=True,
        term_encoder=SMALL_ENCODER,
    ),
    "distilled": TrainingConfig(
        SMALL_ENCODER,
        layer_count=4,
        learning_rate=4e-4,
        token_dropout=0.05,
        epoch_range=(5, 5),
        batch_size=64,
        retained_unit_ratio=0.5,
        embedding_learning_rate=3e-4,
    ),
}
