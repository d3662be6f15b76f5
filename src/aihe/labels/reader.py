"""Reading of labelled sentences from SemEval XML, JSON Lines, CoNLL, doccano and Label Studio files.

Each format's module produces documents. Their targets are then selected, their offsets resolved, and their texts
split into sentences.
"""

import re
from bisect import bisect_right
from collections import Counter
from dataclasses import replace
from itertools import islice
from pathlib import Path

from aihe.errors import AiheError
from aihe.ingest.io import get_file_extension, open_text, replace_surrogates
from aihe.labels.conll import read_conll
from aihe.labels.doccano import SPAN_KEYS, parse_doccano_records
from aihe.labels.documents import MAX_CATEGORIES, Document, Record, Records, derive_review_id, measure_file
from aihe.labels.json_records import JSON_EXTENSIONS, read_json_records, read_zip_records
from aihe.labels.label_studio import TABLE_HEADER_PATTERN, convert_rows_to_tasks, list_regions, parse_tasks, read_table
from aihe.labels.native import parse_native_record
from aihe.labels.offsets import ResolvedLabels, resolve_offsets
from aihe.labels.semeval import read_semeval
from aihe.labels.targets import select_targets
from aihe.records import POLARITIES, Opinion, Reject, Sentence, Span, create_rejects_table, summarize_rejects
from aihe.text.language import detect_language
from aihe.text.sentences import find_sentence_spans

_BINARY_EXTENSIONS = (".xlsx", ".xls", ".ods", ".parquet")
_JSON_START_PATTERN = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_SAMPLE_LINE_COUNT = 20
_MAX_SAMPLE_LINE_LENGTH = 10_000
_MAX_REJECT_FIELD_LENGTH = 200


def read_labels(path: Path) -> tuple[list[Sentence], list[Reject]]:
    """Read the labelled sentences of `path`, in any supported format, and the rejects for what was skipped."""
    rejects: list[Reject] = []
    documents = _read_documents(path, rejects)
    usable_documents = [document for document in documents if document.is_usable]
    select_targets([document for document in usable_documents if document.is_span_tagged])
    sentences = []
    for document, labels in resolve_offsets(usable_documents):
        sentences += _create_sentences(document, labels)
    for document in documents:
        location = document.location[:_MAX_REJECT_FIELD_LENGTH]
        for reason, detail in document.rejections:
            rejects.append(Reject(path.name, location, reason, replace_surrogates(detail[:_MAX_REJECT_FIELD_LENGTH])))

    opinions = [opinion for sentence in sentences for opinion in sentence.opinions]
    if not opinions:
        cause = "".join(f"; {line}" for line in summarize_rejects(create_rejects_table(rejects)))
        cause = cause or f": none of its {len(documents):,} texts has a marked term"
        raise AiheError(f"{path} has no usable labels{cause}. Pass texts with marked terms, as in docs/labels.md.")
    if len({(opinion.category, opinion.attribute) for opinion in opinions}) > MAX_CATEGORIES:
        raise AiheError(f"{path} has more than {MAX_CATEGORIES} categories. Use broad categories, such as FOOD.")
    if all(opinion.span for opinion in opinions):
        sentences = [replace(sentence, labels_targetless=False) for sentence in sentences]
    return sentences, rejects


def _read_documents(path: Path, rejects: list[Reject]) -> list[Document]:
    """Detect the format of `path` and read it. Tools share extensions such as .json and .txt, so content decides."""
    measure_file(path)
    extension = get_file_extension(path)
    if extension == ".xml":
        return read_semeval(path)
    if extension == ".zip":
        return _parse_records(read_zip_records(path, rejects))
    if extension not in _BINARY_EXTENSIONS:
        with open_text(path) as file:
            sample = "".join(line[:_MAX_SAMPLE_LINE_LENGTH] for line in islice(file, _SAMPLE_LINE_COUNT))
        if extension in JSON_EXTENSIONS or _JSON_START_PATTERN.match(sample):
            return _parse_records(read_json_records(path, rejects))
        if header := TABLE_HEADER_PATTERN.search(sample):
            delimiter = header[1] or header[2]
            return parse_tasks(convert_rows_to_tasks(read_table(path, delimiter, rejects)))
        if documents := read_conll(path):
            return documents
    raise AiheError(
        f"{path} is not SemEval XML, JSON Lines, CoNLL with a column of BIO tags, or an export of doccano or "
        "Label Studio. Save the labels as one of these, as in docs/labels.md."
    )


def _parse_records(records: Records) -> list[Document]:
    """Parse all JSON `records` in the format that is most common among them."""
    format_counts = Counter(filter(None, (_detect_record_format(record) for _, record in records)))
    match max(format_counts, key=format_counts.__getitem__, default=None):
        case "label_studio_task":
            return parse_tasks(records)
        case "label_studio_row":
            return parse_tasks(convert_rows_to_tasks(records))
        case "doccano":
            return parse_doccano_records(records)
    return [parse_native_record(location, record) for location, record in records]


def _detect_record_format(record: Record) -> str | None:
    if "opinions" in record:
        return "native"
    if isinstance(record.get("data"), dict):
        return "label_studio_task"
    if "annotation_id" in record or list_regions(record):
        return "label_studio_row"
    return "doccano" if record.keys() & SPAN_KEYS else None


def _create_sentences(document: Document, labels: ResolvedLabels) -> list[Sentence]:
    """Split `document` into the sentences that a model would see, with spans relative to each sentence."""
    text = document.text
    review_id = document.review_id or derive_review_id(text)
    language = document.language or detect_language(text)
    if document.is_span_tagged:
        sentence_spans = _split_sentences(text, language, [span for _, span in labels if span])
    else:
        sentence_spans = [(0, len(text))]
    starts = [start for start, _ in sentence_spans]

    def find_sentence_index(offset: int) -> int:
        return max(0, bisect_right(starts, offset) - 1)

    opinions: list[list[Opinion]] = [[] for _ in sentence_spans]
    for label, span in labels:
        index = find_sentence_index(span[0] if span else 0)
        relative_span = (span[0] - starts[index], span[1] - starts[index]) if span else None
        polarity = label.tag.polarity if label.tag.polarity in POLARITIES else None
        opinions[index].append(Opinion(relative_span, label.tag.category, label.tag.attribute, polarity))
    lost_counts = Counter(map(find_sentence_index, document.lost_targets.values()))
    return [
        Sentence(review_id, language, text[start:end], tuple(dict.fromkeys(opinions[index])), lost_counts[index])
        for index, (start, end) in enumerate(sentence_spans)
    ]


def _split_sentences(text: str, language: str, term_spans: list[Span]) -> list[Span]:
    """Return the sentence spans of `text`, merging sentences whose boundary one of `term_spans` crosses."""
    spans: list[Span] = []
    for start, end in sorted(find_sentence_spans(text, language) + term_spans):
        if spans and start < spans[-1][1]:
            spans[-1] = spans[-1][0], max(end, spans[-1][1])
        else:
            spans.append((start, end))
    return spans
