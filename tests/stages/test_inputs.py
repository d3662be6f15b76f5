from aihe.stages.artifacts import list_data_sets, load_splits


def test_the_pooled_training_split_has_no_test_sentence_of_any_data_set(run_cli, small_label_files, tmp_path):
    training_file, test_file = small_label_files["en"]
    run_cli("stage", "prepare-labels", "--labels", training_file, "--test", test_file, "--apart", "--out", tmp_path)
    ((_, english_directory),) = list_data_sets(tmp_path, "en")
    ((finnish_metadata, _),) = list_data_sets(tmp_path, "fi")
    assert len(load_splits(english_directory, "test")) == 50
    assert "model-labelled" in finnish_metadata["name"]
    assert len(load_splits(tmp_path, "train", languages=["en"])) <= 200
    test_keys = {sentence.key for path in tmp_path.glob("data-sets/*") for sentence in load_splits(path, "test")}
    assert test_keys.isdisjoint(sentence.key for sentence in load_splits(tmp_path, "train"))
