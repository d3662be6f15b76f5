"""The multilingual transformer extractors: trained with torch, and served in int8 by ONNX Runtime.

Start reading at `training.train_transformer` and `inference.TransformerExtractor`.

A *word* is a token from `aihe.text.tokens`, and a *subword* is a token of the encoder. An *aspect* is a pair of a
category and an attribute. *Opinion scores* have 4 logits per aspect: one for its presence, then one per polarity.
"""
