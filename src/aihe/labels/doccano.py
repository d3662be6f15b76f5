"""doccano's sequence labelling exports."""

from itertools import groupby

from aihe.labels.documents import (
    SUPERSEDED_REASON,
    Document,
    InvalidLabelError,
    Label,
    Record,
    Records,
    create_document,
    ensure_list,
    format_scalar,
    list_objects,
    parse_offsets,
)
from aihe.labels.tags import parse_tag

SPAN_KEYS = ("entities", "label", "labels", "annotations")
_MIN_UNANNOTATED_RUN_LENGTH = 10  # consecutive texts


def parse_doccano_records(records: Records) -> list[Document]:
    """Convert `records` to documents, rejecting superseded annotations and texts that are not annotated yet."""
    # Each annotator's file holds every text of the project. The last copy that has labels is selected.
    selected_documents: dict[tuple[str, str], Document] = {}
    superseded_documents = []
    for location, record in records:
        document = _parse_record(location, record)
        key = (format_scalar(record.get("id")), document.text)
        if key not in selected_documents:
            selected_documents[key] = document
        elif _has_labels(document):
            superseded_documents.append(selected_documents[key])
            selected_documents[key] = document
        else:
            superseded_documents.append(document)
    for document in superseded_documents:
        document.reject(SUPERSEDED_REASON)
    for document in _find_unannotated([document for document in selected_documents.values() if document.is_usable]):
        document.reject("text that seems not to be annotated yet")
    return [*selected_documents.values(), *superseded_documents]


def _parse_record(location: str, record: Record) -> Document:
    metadata = {key: value for entry in list_objects(record.get("meta")) for key, value in entry.items()}
    document = create_document(location, record.get("text", record.get("data")), metadata | record, prefers_utf16=True)
    annotations = [annotation for key in SPAN_KEYS for annotation in ensure_list(record.get(key))]
    spans = [annotation for annotation in annotations if isinstance(annotation, list | dict)]
    if any(annotations) and not spans:
        document.reject("text with a class but no marked terms")
    users = [format_scalar(span.get("user")) for span in list_objects(spans)]  # the oldest format mixes all annotators
    if len(set(users)) > 1:
        spans = [span for span, user in zip(list_objects(spans), users, strict=True) if user == users[-1]]
        document.rejections.append((SUPERSEDED_REASON, ""))
    for span in spans:
        if isinstance(span, list):
            span = dict(zip(("start", "end", "label"), span, strict=False))
        start = span.get("start_offset", span.get("start"))
        end = span.get("end_offset", span.get("end"))
        tag = parse_tag(format_scalar(span.get("label")))
        try:
            document.add_label(Label(tag, offsets=parse_offsets(None, start, end), id=format_scalar(span.get("id"))))
        except InvalidLabelError as error:
            document.reject_label(error)
    for relation in list_objects(record.get("relations")):
        from_id, to_id, name = (format_scalar(relation.get(key)) for key in ("from_id", "to_id", "type"))
        document.relations.append((from_id, to_id, name))
    return document


def _find_unannotated(documents: list[Document]) -> list[Document]:
    """Infer from their order which `documents` nobody has opened: the export shows them as texts with no opinion.

    These are the long runs without labels and the final run. If the other texts without labels still outnumber the
    labelled ones, no text without labels counts as annotated.
    """
    runs = [(has_labels, list(run)) for has_labels, run in groupby(documents, _has_labels)]
    unannotated_documents = [
        document
        for has_labels, run in runs
        if not has_labels and (len(run) >= _MIN_UNANNOTATED_RUN_LENGTH or run is runs[-1][1])
        for document in run
    ]
    unlabelled_documents = [document for document in documents if not _has_labels(document)]
    labelled_count = len(documents) - len(unlabelled_documents)
    if len(unlabelled_documents) - len(unannotated_documents) > labelled_count:
        return unlabelled_documents
    return unannotated_documents


def _has_labels(document: Document) -> bool:
    return bool(document.labels or document.lost_targets)
