"""aihe's native label format: one JSON object per sentence, with its `text` and a list of `opinions`."""

from aihe.ingest.io import replace_surrogates
from aihe.labels.documents import (
    Document,
    InvalidLabelError,
    Label,
    Record,
    create_document,
    format_scalar,
    parse_offsets,
)
from aihe.labels.tags import POLARITY_BY_WORD, Tag, normalize_tag_name, parse_category

# Other tools' keys for a target. An opinion that has one must not be mistaken for a targetless opinion.
_UNSUPPORTED_TARGET_KEYS = {"aspect", "from", "to", "span", "text"}


def parse_native_record(location: str, record: Record) -> Document:
    """Convert the sentence `record`, read from `location` in its file, to a document."""
    document = create_document(location, record.get("text"), record, is_span_tagged=False)
    opinions = record.get("opinions")
    if not isinstance(opinions, list) or not all(isinstance(opinion, dict) for opinion in opinions):
        document.reject('sentence with no list of "opinions"')
    elif document.is_usable:
        for opinion in opinions:
            try:
                document.add_label(_parse_opinion(opinion))
            except InvalidLabelError as error:
                document.reject_label(error)
    return document


def _parse_opinion(opinion: Record) -> Label:
    term = opinion.get("term", opinion.get("target"))
    term = None if term is None else replace_surrogates(str(term))
    start, end = opinion.get("start"), opinion.get("end")
    keys_detail = f"its keys are {', '.join(opinion)}"
    if term is None and start is None and end is None and opinion.keys() & _UNSUPPORTED_TARGET_KEYS:
        raise InvalidLabelError('label whose target is not under "term", "start" and "end"', keys_detail)
    if term is not None and term.strip() in ("NULL", ""):  # targetless, although some of these have offsets
        term = start = end = None
    offsets = None if start in (None, "") and end in (None, "") else parse_offsets(term, start, end)
    category, attribute, *_ = parse_category(format_scalar(opinion.get("category")))
    polarity_word = normalize_tag_name(format_scalar(opinion.get("polarity")))
    if not (term or offsets or category or polarity_word):
        raise InvalidLabelError("label with no term, category or polarity", keys_detail)
    if polarity_word and polarity_word not in POLARITY_BY_WORD:
        raise InvalidLabelError(
            "label whose polarity is not positive, negative or neutral", f"{polarity_word!r} at {offsets or term}"
        )
    attribute = normalize_tag_name(format_scalar(opinion.get("attribute"))) or attribute
    return Label(Tag(category, attribute, POLARITY_BY_WORD.get(polarity_word)), term, offsets)
