from aihe.embeddings.dictionaries import join_through_english


def test_word_classes_trains_a_lexicon_on_a_text_file(run_cli, sample_texts, tmp_path):
    text_file, output_directory = tmp_path / "text.txt", tmp_path / "output"
    text_file.write_text("\n".join(sample_texts), encoding="utf-8")
    run_cli("stage", "word-classes", "--text", text_file, "--kind=brown", "--count=8", "--out", output_directory)
    lines = (output_directory / "lexicons/brown-8.txt").read_text(encoding="utf-8").splitlines()
    assert len({line.split()[0] for line in lines}) == 8


def test_two_dictionaries_are_joined_through_english():
    finnish, spanish = [("kala", "fish"), ("ja", "and")], [("pez", "fish"), ("pescado", "fish"), ("pan", "bread")]
    assert join_through_english(finnish, spanish) == [("kala", "pez"), ("kala", "pescado")]
