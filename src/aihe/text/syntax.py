"""Parts of speech, lemmas and dependencies from spaCy, for text that aihe has already tokenized."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from aihe.errors import AiheError, format_install_hint, require_modules

if TYPE_CHECKING:
    from spacy.language import Language

PARSERS = {"en": "en_core_web_sm", "fi": "spacy_fi_experimental_web_md"}  # spaCy packages
PARSER_LANGUAGES = frozenset(PARSERS)
_MAX_CHUNK_WORDS = 300  # longer sentences are parsed in chunks, which bounds the parser's memory


class Word(NamedTuple):
    """A token with its syntactic analysis."""

    text: str
    lemma: str  # lower-cased
    pos: str  # the Universal Dependencies tag
    tag: str  # the treebank-specific tag
    relation: str  # the dependency relation to the head
    head: int  # the index of the head in the sentence; a root is its own head

    @property
    def is_noun(self) -> bool:
        return self.pos in ("NOUN", "PROPN") and any(map(str.isalpha, self.text))


def require_parser(language: str) -> None:
    """Raise `AiheError` if `language` has no parser or the parser is not installed. spaCy is not imported."""
    if language not in PARSERS:
        raise AiheError(
            f"This extractor needs a parser, and there is none for {language!r}. "
            f"Pass --languages {','.join(PARSERS)}, or choose an extractor that needs none, such as compact."
        )
    require_modules("spacy", PARSERS[language])


def parse_sentences(sentences: Iterable[Sequence[str]], language: str) -> Iterator[list[Word]]:
    """Parse tokenized `sentences` in `language`. Each token yields one `Word`, so token offsets stay valid."""
    pipeline = _load_pipeline(language)
    from spacy.tokens import Doc

    chunks = (
        (Doc(pipeline.vocab, [text or "_" for text in tokens[start : start + _MAX_CHUNK_WORDS]]), (start, len(tokens)))
        for tokens in sentences
        for start in range(0, len(tokens) or 1, _MAX_CHUNK_WORDS)
    )
    words: list[Word] = []
    for chunk, (offset, sentence_length) in pipeline.pipe(chunks, as_tuples=True, batch_size=128):
        for token in chunk:
            lemma = (token.lemma_ or token.text).lower()
            words.append(Word(token.text, lemma, token.pos_, token.tag_, token.dep_, offset + token.head.i))
        if len(words) == sentence_length:
            yield words
            words = []


@cache
def load_stop_words(language: str) -> frozenset[str]:
    """Return spaCy's stop words for `language`, which does not need to have a parser."""
    require_modules("spacy")
    from spacy.util import get_lang_class

    try:
        return frozenset(get_lang_class(language).Defaults.stop_words)
    except ImportError as error:
        raise AiheError(f"spaCy has no stop words for {language!r}. Exclude it with --languages.") from error


@cache
def _load_pipeline(language: str) -> Language:
    require_parser(language)
    import spacy

    try:
        return spacy.load(PARSERS[language], exclude=["ner", "senter"])
    except Exception as error:  # Voikko's library and its dictionary raise different exception types
        raise AiheError(f"The parser did not load ({error}). {format_install_hint(PARSERS[language])}") from error
