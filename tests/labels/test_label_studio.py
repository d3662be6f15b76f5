from aihe.labels.reader import read_labels
from tests.helpers.label_files import (
    EXPECTED_SENTENCES,
    create_label_studio_tasks,
    create_region,
    create_result_items,
    summarize_sentences,
    write_json,
    write_label_studio_table,
)


def test_one_submitted_annotation_is_selected(tmp_path):
    text = "Soup, bread and wine"

    def create_annotation(term, day, **fields):
        return {"result": create_result_items(text, term, "FOOD"), "updated_at": f"2024-01-0{day}T10:00:00Z", **fields}

    variants = [
        {
            "annotations": [
                create_annotation("bread", 2),
                create_annotation("Soup", 1),
                create_annotation("wine", 3, was_cancelled=True),
            ]
        },
        {"annotations": [create_annotation("Soup", 1, ground_truth=True), create_annotation("bread", 2)]},
        {"annotations": [], "predictions": [create_annotation("wine", 1)], "drafts": [create_annotation("wine", 1)]},
        {"annotations": [create_annotation("wine", 1, was_cancelled=True)]},
    ]
    tasks = [{"data": {"text": text}} | variant for variant in variants]
    sentences, rejects = read_labels(write_json(tmp_path / "a.json", tasks))
    assert [labels[0][0] for _, labels in summarize_sentences(sentences)] == ["bread", "Soup"]
    assert [reject.reason.split()[0] for reject in rejects] == ["annotation", "annotation", "task", "task"]


def test_choices_and_relations_merge_into_their_region(tmp_path):
    text = "Clean bed, rude staff, slow\nwifi"
    items = [
        *create_result_items(
            text, "bed", "Aspect", topic="Room", attribute="Cleanliness", intensity="High", sentiment="Positive"
        ),
        *create_result_items(text, "staff", "Service", detail="General", remark="Unsure"),
        *create_result_items(text, "rude", "Negative"),
        {"type": "relation", "from_id": "rude", "to_id": "staff"},
        {"id": "x", "value": create_region(text, "slow\nwifi", "Facilities") | {"text": "slow\\nwifi"}},
        {"type": "choices", "from_name": "overall", "value": {"choices": ["Positive"]}},
    ]
    task = {"data": {"text": text}, "annotations": [{"result": items}]}
    sentences, rejects = read_labels(write_json(tmp_path / "a.json", task))
    labels = [("bed", "ROOM", "CLEANLINESS", "positive"), ("staff", "SERVICE", "GENERAL", "negative")]
    assert summarize_sentences(sentences) == [(text, [*labels, ("slow\nwifi", "FACILITIES", None, None)])]
    assert len(rejects) == 4


def test_a_table_row_with_malformed_labels_is_rejected(tmp_path):
    path = write_label_studio_table(tmp_path / "a.csv", ";")
    path.write_text("Export\n" + path.read_text(encoding="utf-8").replace("[{", "{", 1), encoding="utf-8")
    sentences, (reject,) = read_labels(path)
    assert (summarize_sentences(sentences), reject.place) == (EXPECTED_SENTENCES[2:], "line 3")


def test_a_rejected_label_counts_as_a_lost_target_only_in_its_sentence(tmp_path):
    tasks = create_label_studio_tasks()
    for item in tasks[0]["annotations"][0]["result"][2:]:
        item["value"]["start"] = 1
    sentences, (reject,) = read_labels(write_json(tmp_path / "a.json", tasks))
    assert [sentence.lost_targets for sentence in sentences] == [0, 1, 0, 0]
    assert (reject.place, reject.reason) == ("record 1", "label whose offsets miss its term")
