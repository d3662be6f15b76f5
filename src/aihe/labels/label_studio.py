"""Label Studio's exports.

The JSON export is a list of tasks. The JSON-MIN, CSV and TSV exports have one row per annotation, and are converted
to tasks first. In Label Studio's terms, a region is a marked span, and a control is an input of the labelling form.
"""

import csv
import json
import re
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import dropwhile
from pathlib import Path
from typing import Any

from aihe.errors import AiheError
from aihe.ingest.io import read_lines
from aihe.labels.documents import (
    MAX_FILE_BYTES,
    SUPERSEDED_REASON,
    Document,
    InvalidLabelError,
    Label,
    Record,
    Records,
    check_record_count,
    create_document,
    ensure_list,
    format_scalar,
    list_objects,
    parse_offsets,
)
from aihe.labels.tags import POLARITY_BY_WORD, Tag, is_bare_attribute, merge_tags, normalize_tag_name, parse_tag
from aihe.records import Reject

# Group 1 or group 2 is the delimiter.
TABLE_HEADER_PATTERN = re.compile(r'([,;\t|])[" ]*annotation[ _-]?id|annotation[ _-]?id[" ]*([,;\t|])', re.IGNORECASE)
_METADATA_COLUMNS = {"id", "annotator", "annotation_id", "created_at", "updated_at", "lead_time", "agreement"}
_NON_CATEGORY_CONTROL_PATTERN = re.compile(
    "sentiment|polarit|intens|strength|confiden|certain|sure|plicit|sarcas|iron|annotator|comment|note"
)
_RESULT_SAMPLE_SIZE = 10  # items of each result that are used to infer the text field


def parse_tasks(tasks: Records) -> list[Document]:
    """Convert each of `tasks` to a document with the labels of its best annotation."""
    task_annotations = [_rank_annotations(task) for _, task in tasks]
    results = [list_objects(annotations[-1].get("result")) if annotations else [] for annotations in task_annotations]
    task_fields = [_get_first_object(task.get("data")) for _, task in tasks]
    text_key = _infer_text_key(task_fields, results)
    documents = []
    for (location, _), fields, annotations, result in zip(tasks, task_fields, task_annotations, results, strict=True):
        document = create_document(location, fields.get(text_key), fields)
        if not annotations:
            document.reject("task that was skipped or is not annotated yet")
        elif document.is_usable:
            document.rejections += [(SUPERSEDED_REASON, "")] * (len(annotations) - 1)
            _add_result(document, result)
        documents.append(document)
    return documents


def read_table(path: Path, delimiter: str, rejects: list[Reject]) -> Records:
    """Read the rows of the CSV or TSV export `path`. Rows with missing or malformed labels go to `rejects`."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_FILE_BYTES))
    lines = list(read_lines(path))
    table_lines = list(dropwhile(lambda line: not TABLE_HEADER_PATTERN.search(line), lines))
    preamble_length = len(lines) - len(table_lines)
    has_padding = f"{delimiter} " in "".join(table_lines[:1])
    reader = csv.reader(table_lines, delimiter=delimiter, skipinitialspace=has_padding, strict=True)
    try:
        columns = [re.sub("[ -]", "_", name.strip().lower()) for name in next(reader, [])]
        rows = [(f"line {preamble_length + reader.line_num}", row) for row in reader if any(map(str.strip, row))]
    except csv.Error as error:
        raise AiheError(
            f"{path}, line {preamble_length + reader.line_num}: the table is malformed ({error}). "
            "Export the project as JSON."
        ) from error
    check_record_count(path, rows)
    records = [(location, dict(zip(columns, map(_parse_cell, row), strict=False))) for location, row in rows]
    label_columns = {column for _, record in records for column, cell in record.items() if list_regions({column: cell})}
    valid_records = []
    for location, record in records:
        # A label cell that is still a non-empty string failed to parse as JSON.
        if all(column in record and not format_scalar(record[column]) for column in label_columns):
            valid_records.append((location, record))
        else:
            rejects.append(Reject(path.name, location, "row whose labels are missing or are not JSON", ""))
    return valid_records


def convert_rows_to_tasks(rows: Records) -> Records:
    """Group the `rows` of a JSON-MIN, CSV or TSV export into tasks with the structure of the JSON export."""
    per_region_keys = _infer_per_region_keys([row for _, row in rows])
    excluded_keys = _METADATA_COLUMNS | per_region_keys
    tasks: dict[str, tuple[str, Record]] = {}
    for location, row in rows:
        fields = {key: value for key, value in row.items() if isinstance(value, str | int) and key not in excluded_keys}
        longest_value = max(map(str, fields.values()), key=len, default="")
        task_key = f"{format_scalar(row.get('id')) or location} {longest_value}"
        _, task = tasks.setdefault(task_key, (location, {"data": fields, "annotations": []}))
        if list_regions(row) or format_scalar(row.get("annotation_id")):
            result = _convert_row_to_result(row, per_region_keys)
            task["annotations"].append({"updated_at": row.get("updated_at"), "result": result})
    return list(tasks.values())


def list_regions(row: Record) -> list[Record]:
    """Return the labelled regions in all cells of `row`."""
    return [item for value in row.values() for item in list_objects(value) if "start" in item and "labels" in item]


def _rank_annotations(task: Record) -> list[Record]:
    """Return the submitted annotations of `task`, with the best last: the ground truth, or else the newest."""

    def get_rank(annotation: Record) -> tuple[bool, str]:
        timestamp = annotation.get("updated_at", annotation.get("created_at"))
        return annotation.get("ground_truth") is True, format_scalar(timestamp)

    submitted_annotations = [
        annotation
        for annotation in list_objects(task.get("annotations", task.get("completions")))
        if True not in (annotation.get("was_cancelled"), annotation.get("skipped"))
    ]
    return sorted(submitted_annotations, key=get_rank)


def _infer_text_key(task_fields: list[Record], results: list[list[Record]]) -> str:
    """Infer the annotated field, which an export does not name: the one that has the terms at their offsets."""
    scores, total_lengths = Counter[str](), Counter[str]()
    for fields, result in zip(task_fields, results, strict=True):
        regions = [value for item in result[:_RESULT_SAMPLE_SIZE] for value in list_objects(item.get("value"))]
        for key, text in fields.items():
            if not isinstance(text, str):
                continue
            total_lengths[key] += len(text)
            for region in regions:
                if term := format_scalar(region.get("text")):
                    is_at_offset = str(text.find(term)) == format_scalar(region.get("start"))
                    scores[key] += (term in text) + is_at_offset
    return max(total_lengths, key=lambda key: (scores[key], key == "text", total_lengths[key]), default="text")


def _add_result(document: Document, result: list[Record]) -> None:
    """Add the labels and relations of one annotation's `result` to `document`."""
    items_by_region = defaultdict(list)  # a region's labels and each of its choices are separate items with one id
    for item in result:
        value = _get_first_object(item.get("value"))
        if item.get("type") == "relation":
            name = format_scalar(next(iter(ensure_list(item.get("labels"))), ""))
            document.relations.append((format_scalar(item.get("from_id")), format_scalar(item.get("to_id")), name))
        elif "start" in value:
            region_key = format_scalar(item.get("id")), format_scalar(value["start"]), format_scalar(value.get("end"))
            items_by_region[region_key].append((format_scalar(item.get("from_name")).lower(), value))
        elif value.keys() & {"choices", "taxonomy"}:
            document.rejections.append(("choice that belongs to no one term", ""))
    for (region_id, start, end), items in items_by_region.items():
        values = [value for _, value in items]
        names = [name for value in values for name in ensure_list(value.get("labels", value.get("hypertextlabels")))]
        tags = [parse_tag(format_scalar(name)) for name in names]
        for control, value in items:
            tags += _parse_choices(document, control, value, tags)
        # In a free-text note on a region, "text" is a list of what the annotator typed, and not the term.
        term = (
            next((format_scalar(value["text"]) for value in values if isinstance(value.get("text"), str)), "") or None
        )
        try:
            # In HTML, "start" and "end" are element paths, so only the term can locate the label.
            offsets = None if term and "startOffset" in values[0] else parse_offsets(term, start, end)
            for tag in merge_tags(tags or [Tag()]):
                document.add_label(Label(tag, term, offsets, region_id))
        except InvalidLabelError as error:
            document.reject_label(error)


def _parse_choices(document: Document, control: str, value: Record, region_tags: list[Tag]) -> list[Tag]:
    """Parse each choice in `value` as a polarity, an attribute, or a category if `region_tags` has no other one."""
    tags = []
    for taxonomy_path in ensure_list(value.get("choices")) + ensure_list(value.get("taxonomy")):
        tag = parse_tag("#".join(map(format_scalar, ensure_list(taxonomy_path))))
        if tag.category and "attr" in control:
            tag = Tag(attribute=tag.attribute or tag.category, polarity=tag.polarity)
        elif tag.category and _NON_CATEGORY_CONTROL_PATTERN.search(control):
            tag = Tag(polarity=tag.polarity)
        elif tag.category and any(region_tag.category not in (None, tag.category) for region_tag in region_tags):
            tag = Tag(attribute=tag.category if is_bare_attribute(tag) else None, polarity=tag.polarity)
        if tag.category or tag.attribute or tag.polarity:
            tags.append(tag)
        else:
            document.rejections.append(("choice that is no polarity, category or attribute", control))
    return tags


def _infer_per_region_keys(rows: list[Record]) -> set[str]:
    """Infer the keys that hold one choice per region. Choices have no offsets in `rows`, so their count decides."""
    multi_region_keys, polarity_keys, mismatched_keys = set(), set(), set()
    for row in rows:
        region_count = len(list_regions(row))
        for key, value in row.items():
            choices = [choice for choice in ensure_list(value) if isinstance(choice, str) and choice]
            if len(choices) == region_count > 1:
                multi_region_keys.add(key)
            elif len(choices) == region_count == 1 and normalize_tag_name(choices[0]) in POLARITY_BY_WORD:
                polarity_keys.add(key)
            elif choices:
                mismatched_keys.add(key)
    return multi_region_keys | (polarity_keys - mismatched_keys)


def _convert_row_to_result(row: Record, per_region_keys: set[str]) -> list[Record]:
    regions = list_regions(row)
    result = [{"id": index, "value": region} for index, region in enumerate(regions)]
    for key, value in row.items():
        choices = [choice for choice in ensure_list(value) if choice]
        if key in per_region_keys and len(choices) == len(regions):
            for index, (region, choice) in enumerate(zip(regions, choices, strict=True)):
                offsets = {"start": region["start"], "end": region.get("end")}
                choice_value = choice if isinstance(choice, dict) else {"choices": [choice]}
                result.append({"id": index, "from_name": key, "value": choice_value | offsets})
        elif key in per_region_keys and choices:
            result.append({"value": {"choices": choices}})
        else:  # multiple choices on one region, and taxonomies, are exported with their offsets
            result += [{"from_name": key, "value": item} for item in list_objects(value) if "labels" not in item]
    return result


def _parse_cell(cell: str) -> Any:
    if cell.lstrip().startswith(("[{", '["')):
        with suppress(ValueError, RecursionError):
            return json.loads(cell, strict=False)
    return cell


def _get_first_object(value: object) -> Record:
    return next(iter(list_objects(value)), {})
