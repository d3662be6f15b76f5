"""The same three labelled reviews in the export formats of doccano and Label Studio."""

import csv
import json

ANNOTATOR_EMAIL = "annotator@example.com"
LABELS_BY_REVIEW = {
    "Wow 😀😀 the fish soup was great. The waiter wasn't.": [
        ("fish soup", "FOOD", "positive"),
        ("waiter", "SERVICE", "negative"),
    ],
    "We went there on a Tuesday.": [],
    "The room was (a bit) loud!": [("room", "AMBIENCE", "negative")],
}
EXPECTED_SENTENCES = [
    ("Wow 😀😀 the fish soup was great.", [("fish soup", "FOOD", None, "positive")]),
    ("The waiter wasn't.", [("waiter", "SERVICE", None, "negative")]),
    ("We went there on a Tuesday.", []),
    ("The room was (a bit) loud!", [("room", "AMBIENCE", None, "negative")]),
]


def summarize_sentences(sentences):
    """Return each sentence as its text and a list of (term, category, attribute, polarity)."""
    return [
        (sentence.text, [(sentence.text[slice(*opinion.span)], *opinion[1:]) for opinion in sentence.opinions])
        for sentence in sentences
    ]


def count_utf16_units(text):
    return len(text.encode("utf-16-le")) // 2


def find_offsets(text, term, count_units=len):
    prefix = text[: text.index(term)]
    return count_units(prefix), count_units(prefix + term)


def write_json(path, value):
    path.write_text(json.dumps(value, indent=1))
    return path


def create_doccano_records():
    records = []
    for index, (text, labels) in enumerate(LABELS_BY_REVIEW.items()):
        spans = [
            [*find_offsets(text, term, count_utf16_units), f"{category}#{polarity}"]
            for term, category, polarity in labels
        ]
        records.append({"id": index, "text": text, "label": spans, "Comments": [ANNOTATOR_EMAIL]})
    return records


def create_doccano_entity_records():
    """Create the export of a doccano project that has relations enabled."""
    keys = ("start_offset", "end_offset", "label")
    return [
        {
            "data": record["text"],
            "entities": [dict(zip(keys, span, strict=True)) for span in record["label"]],
            "relations": [],
        }
        for record in create_doccano_records()
    ]


def create_region(text, term, label, count_units=len):
    start, end = find_offsets(text, term, count_units)
    return {"start": start, "end": end, "text": term, "labels": [label]}


def create_result_items(text, term, label, count_units=len, **choices):
    """Create Label Studio's result items for one region: its `label`, and one item for each control in `choices`."""
    region = create_region(text, term, label, count_units)
    span = {key: region[key] for key in ("start", "end", "text")}
    items = [{"id": term, "type": "labels", "from_name": "label", "value": region}]
    for control, choice in choices.items():
        items.append({"id": term, "type": "choices", "from_name": control, "value": span | {"choices": [choice]}})
    return items


def create_label_studio_tasks(count_units=len, annotations_key="annotations"):
    title = "About the fish soup, the waiter and the room, at some length, and more"
    tasks = []
    for text, labels in LABELS_BY_REVIEW.items():
        result = []
        for term, category, polarity in labels:
            result += create_result_items(text, term, category, count_units, sentiment=polarity.title())
        annotation = {"completed_by": {"email": ANNOTATOR_EMAIL}, "result": result}
        tasks.append({"data": {"title": title, "body": text}, annotations_key: [annotation]})
    return tasks


def create_label_studio_rows():
    """Create the rows of Label Studio's JSON-MIN export."""
    rows = []
    for index, (text, labels) in enumerate(LABELS_BY_REVIEW.items()):
        row = {"id": index, "review": text, "annotator": ANNOTATOR_EMAIL, "annotation_id": index + 1}
        if labels:
            polarities = [polarity for _, _, polarity in labels]
            row["label"] = [create_region(text, term, category) for term, category, _ in labels]
            row["sentiment"] = polarities if len(labels) > 1 else polarities[0]
        rows.append(row)
    return rows


def write_label_studio_table(path, delimiter):
    rows = create_label_studio_rows()
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, sorted(rows[0]), delimiter=delimiter)
        writer.writeheader()
        for row in rows:
            writer.writerow({key: json.dumps(cell) if isinstance(cell, list) else cell for key, cell in row.items()})
    return path
