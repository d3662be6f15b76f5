"""Text processing: markup removal, language detection, sentences, tokens, lemmas and syntax."""
