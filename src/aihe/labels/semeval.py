"""The XML format of SemEval 2014, 2015 and 2016."""

import re
from itertools import dropwhile
from pathlib import Path
from typing import Any, override
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers.expat import errors as expat_errors

from defusedxml import DefusedXmlException  # type: ignore[import-untyped]
from defusedxml.ElementTree import DefusedXMLParser, ParseError  # type: ignore[import-untyped]

from aihe.errors import AiheError
from aihe.ingest.io import MAX_NESTING_DEPTH, open_bytes, read_lines
from aihe.labels.documents import Document, Record, check_record_count
from aihe.labels.native import parse_native_record
from aihe.text.language import detect_language

_LANGUAGE_SAMPLE_SIZE = 50  # sentences
_LEGACY_ENCODING_PATTERN = re.compile(rb"""<\?xml[^>]*encoding\s*=\s*["'](?!utf)""", re.IGNORECASE)
_UNDEFINED_ENTITY_CODE = expat_errors.codes[expat_errors.XML_ERROR_UNDEFINED_ENTITY]


def read_semeval(path: Path) -> list[Document]:
    """Read one document per `<sentence>` of `path`. All sentences are assumed to be in the same language."""
    root = _parse_xml(path)
    if root.find(".//Review/Opinions") is not None:
        raise AiheError(f"{path} has opinions per review (subtask 2), with no targets. Use the subtask 1 file.")
    sentences = list(root.iter("sentence"))
    check_record_count(path, sentences)
    review_ids = {sentence: review.get("rid") for review in root.iter("Review") for sentence in review.iter("sentence")}
    sample = " ".join(sentence.findtext("text", "") for sentence in sentences[:_LANGUAGE_SAMPLE_SIZE])
    language = detect_language(sample)
    documents = []
    for number, sentence in enumerate(sentences, 1):
        record = {
            "review_id": review_ids.get(sentence),
            "language": language,
            "text": sentence.findtext("text"),
            "opinions": [
                _convert_opinion(child) for child in sentence.iter() if child.tag in ("Opinion", "aspectTerm")
            ],
        }
        document = parse_native_record(f"sentence {sentence.get('id', number)}", record)
        if sentence.get("OutOfScope", "").lower() == "true":
            document.reject("sentence marked OutOfScope")
        documents.append(document)
    return documents


def _convert_opinion(element: Element) -> Record:
    term = element.get("target", element.get("term", ""))
    return element.attrib | {"term": term, "start": element.get("from"), "end": element.get("to")}


def _parse_xml(path: Path) -> Element:
    with open_bytes(path) as file:
        content = file.read()
    parser = DefusedXMLParser(target=_DepthLimitedTreeBuilder(path))
    expat_parser = parser.parser
    expat_parser.specified_attributes = True  # ignore a DOCTYPE's default attributes, which multiply as entities do
    try:
        # An editor that saves in another encoding leaves "UTF-8" in the declaration, so only other names are trusted.
        if _LEGACY_ENCODING_PATTERN.match(content):
            parser.feed(content)
        else:
            parser.feed("".join(dropwhile(str.isspace, read_lines(path))).lstrip())
        return parser.close()
    except (ParseError, LookupError, ValueError) as error:
        if isinstance(error, DefusedXmlException) or getattr(error, "code", None) == _UNDEFINED_ENTITY_CODE:
            raise AiheError(
                f"{path}, line {expat_parser.CurrentLineNumber}: XML entities are not expanded, because they can "
                "exhaust memory or read other files. Replace them with their text and remove any DOCTYPE."
            ) from error
        raise AiheError(f"{path} is not well-formed XML: {error}. Fix it or download it again.") from error


class _DepthLimitedTreeBuilder(TreeBuilder):
    """Builds a tree without namespaces, and refuses `path` if it is nested deeper than `MAX_NESTING_DEPTH`."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        self._depth = 0

    @override
    def start(self, tag: Any, attributes: Any, /) -> Element:
        self._depth += 1
        if self._depth > MAX_NESTING_DEPTH:
            raise AiheError(f"{self._path} is nested more than {MAX_NESTING_DEPTH} levels deep. Export it again.")
        return super().start(tag.rpartition("}")[2], attributes)

    @override
    def end(self, tag: str, /) -> Element:
        self._depth -= 1
        return super().end(tag.rpartition("}")[2])
