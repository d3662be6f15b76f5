"""ABAE's network and loss. This is the only module that imports TensorFlow."""

from collections.abc import Iterable

import numpy as np
import tensorflow as tf

_LEARNING_RATE, _MAX_GRADIENT_NORM = 1e-3, 10.0
_HINGE_MARGIN, _ORTHOGONALITY_WEIGHT = 1.0, 0.1


class AbaeNetwork(tf.Module):
    """The trainable model, initialized from `rng` and from the topic `centroids`, (topics, dimension).

    `embeddings`, (vocabulary + 1, dimension), holds the frozen word vectors, with zeros in row 0 for padding.
    """

    def __init__(self, embeddings: np.ndarray, centroids: np.ndarray, rng: np.random.Generator) -> None:
        super().__init__()
        topic_count, dimension = centroids.shape
        self._embeddings = tf.constant(embeddings, tf.float32)
        self.attention = _create_glorot_variable(dimension, dimension, rng)
        self.bias = tf.Variable(tf.zeros(1))
        self._mixture_kernel = _create_glorot_variable(dimension, topic_count, rng)
        self._mixture_offset = tf.Variable(tf.zeros(topic_count))
        self.topics = tf.Variable(centroids, dtype=tf.float32)

    def compute_attention(self, word_ids: tf.Tensor) -> tf.Tensor:
        """Return the attention weights of `word_ids`, both (batch, words). Each row sums to 1."""
        vectors = tf.gather(self._embeddings, word_ids)  # (batch, words, dimension)
        mask = tf.cast(word_ids > 0, tf.float32)
        means = tf.reduce_sum(vectors, 1) / tf.reduce_sum(mask, 1, keepdims=True)
        scores = tf.exp(tf.tanh(tf.linalg.matvec(vectors, means @ self.attention) + self.bias)) * mask
        return scores / tf.reduce_sum(scores, 1, keepdims=True)

    def compute_loss(self, word_ids: tf.Tensor, negatives: tf.Tensor) -> tf.Tensor:
        """Return the scalar loss of the sentences `word_ids`, (batch, words), with a penalty for similar topics.

        A sentence's reconstruction from the topics should be nearer to it than to its `negatives`, the normalized
        mean vectors of random sentences, (batch, negatives, dimension).
        """
        vectors = tf.gather(self._embeddings, word_ids)
        sentences = tf.linalg.matvec(vectors, self.compute_attention(word_ids), transpose_a=True)  # (batch, dimension)
        mixtures = tf.nn.softmax(sentences @ self._mixture_kernel + self._mixture_offset)  # (batch, topics)
        reconstructions = tf.nn.l2_normalize(mixtures @ self.topics, 1)
        similarities = tf.reduce_sum(tf.nn.l2_normalize(sentences, 1) * reconstructions, 1, keepdims=True)
        hinge = tf.nn.relu(_HINGE_MARGIN - similarities + tf.linalg.matvec(negatives, reconstructions))
        topics = tf.nn.l2_normalize(self.topics, 1)
        overlap = tf.matmul(topics, topics, transpose_b=True) - tf.eye(topics.shape[0])
        return tf.reduce_mean(tf.reduce_sum(hinge, 1)) + _ORTHOGONALITY_WEIGHT * tf.reduce_sum(overlap**2)

    def fit(self, batches: Iterable[tuple[np.ndarray, np.ndarray]]) -> None:
        """Take an Adam step on each of `batches`, which hold the arguments of `compute_loss`."""
        optimizer = tf.keras.optimizers.Adam(_LEARNING_RATE, global_clipnorm=_MAX_GRADIENT_NORM)
        variables = self.trainable_variables
        optimizer.build(variables)

        @tf.function(input_signature=[tf.TensorSpec([None, None], tf.int32), tf.TensorSpec([None, None, None])])
        def train_step(word_ids: tf.Tensor, negatives: tf.Tensor) -> None:
            with tf.GradientTape() as tape:
                loss = self.compute_loss(word_ids, negatives)
            optimizer.apply(tape.gradient(loss, variables), variables)

        for batch in batches:
            train_step(*batch)


def _create_glorot_variable(input_size: int, output_size: int, rng: np.random.Generator) -> tf.Variable:
    limit = (6 / (input_size + output_size)) ** 0.5
    return tf.Variable(rng.uniform(-1, 1, (input_size, output_size)) * limit, dtype=tf.float32)
