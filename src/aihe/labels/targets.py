"""Selection of the tagged spans that are opinion targets, as opposed to opinion expressions such as "tasty"."""

from collections import Counter, defaultdict

from aihe.labels.documents import Document, Label
from aihe.labels.tags import SEMEVAL_CATEGORIES, Role, Tag, merge_tags, parse_tag

_MIN_LABELS_FOR_GENERIC_CATEGORY = 20


def select_targets(documents: list[Document]) -> None:
    """Replace the labels of `documents` with one label per opinion, merging the tags and relations of each target.

    `documents` must be all those of one file, because the role of a tag is inferred from the whole file.
    """
    spans_by_document = [_group_labels_by_span(document) for document in documents]
    non_target_roles = _infer_non_target_roles([labels for spans in spans_by_document for labels in spans])
    for document, spans in zip(documents, spans_by_document, strict=True):
        targets = [labels for labels in spans if _infer_role(labels) not in non_target_roles]
        related_tags = _collect_related_polarities(document, {label.id for labels in targets for label in labels})
        document.rejections += [("tag on an opinion word, not on its target", "")] * (len(spans) - len(targets))
        document.labels = [
            labels[0]._replace(tag=tag)
            for labels in targets
            for tag in merge_tags(tag for label in labels for tag in (label.tag, *related_tags[label.id]))
        ]
    if _has_generic_category(documents):
        for document in documents:
            document.labels = [label._replace(tag=label.tag._replace(category=None)) for label in document.labels]


def _group_labels_by_span(document: Document) -> list[list[Label]]:
    labels_by_span = defaultdict(list)
    for label in sorted(document.labels, key=lambda label: label.offsets or (0, 0)):
        labels_by_span[label.offsets or label.term].append(label)
    return list(labels_by_span.values())


def _infer_role(labels: list[Label]) -> Role:
    return merge_tags(label.tag for label in labels)[0].role


def _infer_non_target_roles(spans: list[list[Label]]) -> set[Role]:
    role_counts = Counter(map(_infer_role, spans))
    tags = (tag for labels in spans for tag in merge_tags(label.tag for label in labels))
    no_polarity_count = sum(tag.role == "target" and not tag.polarity for tag in tags)
    # If targets commonly lack a polarity, a bare "Positive" on another span marks the expression that supplies it.
    if no_polarity_count and 2 * no_polarity_count >= role_counts["either"]:
        return {"expression", "either"}
    return {"expression"} if role_counts["target"] or role_counts["either"] else set()


def _collect_related_polarities(document: Document, target_ids: set[str]) -> dict[str, list[Tag]]:
    """Map each target's id to the polarities of its relations to opinion expressions, in either direction."""
    expression_polarities = {label.id: label.tag.polarity for label in document.labels if label.id not in target_ids}
    related_tags = defaultdict(list)
    for from_id, to_id, name in document.relations:
        for target_id, expression_id in ((from_id, to_id), (to_id, from_id)):
            if target_id and expression_id in expression_polarities:
                polarity = parse_tag(name).polarity or expression_polarities[expression_id]
                if polarity:
                    related_tags[target_id].append(Tag(polarity=polarity, role="either"))
    return related_tags


def _has_generic_category(documents: list[Document]) -> bool:
    """Return whether all labels share one unknown category, which is then the annotator's word for "aspect"."""
    counts = Counter((label.tag.category, label.tag.attribute) for document in documents for label in document.labels)
    if len(counts) != 1 or counts.total() < _MIN_LABELS_FOR_GENERIC_CATEGORY:
        return False
    category, attribute = next(iter(counts))
    return category not in SEMEVAL_CATEGORIES and not attribute
