"""The Python API, `aihe analyze` and `aihe evaluate`."""

import json
import shutil
import subprocess
import sys

import pandas as pd
import polars as pl
import pytest

import aihe
from aihe.cli.main import main
from aihe.data import SAMPLE_FILE
from tests.helpers.files import write_jsonl


def list_imported_modules(code, *arguments):
    """Run `code` with `arguments` in a new interpreter, and return the names in its `sys.modules`."""
    script = f"import sys\n{code}\nprint(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script, *arguments], text=True).splitlines()[-1].split())


def test_inference_imports_neither_torch_nor_kfp(trained_directory, english_labels, tmp_path):
    code = """from aihe.cli.main import main
_, reviews, labels, model, output_directory = sys.argv
assert main(["analyze", reviews, "--model", model, "--out", output_directory]) == 0
assert main(["evaluate", labels, "--model", model]) == 0"""
    modules = list_imported_modules(code, SAMPLE_FILE, english_labels, trained_directory / "model", tmp_path)
    assert "onnxruntime" in modules
    assert not modules & {"torch", "transformers", "kfp"}


def test_cli_module_imports_no_heavy_library():
    assert not list_imported_modules("import aihe.cli.main") & {"polars", "numpy", "rich", "kfp"}


def test_extract_returns_one_list_per_text(model):
    empty, mentions, blank = model.extract(["", "The service was great.", " \n"])
    assert empty == blank == model.extract([]) == []
    assert (mentions[0].term, mentions[0].category, mentions[0].language) == ("service", "SERVICE", "en")
    assert mentions[0].topic == model.topics.topics[mentions[0].topic_id].name
    for invalid_input in ("one string", [None]):
        with pytest.raises(aihe.AiheError, match="list of strings"):
            model.extract(invalid_input)


def test_analyze_accepts_frames_and_saves_the_result(model, tmp_path):
    data = {"Arvio": ["The service was great.", "The food was awful."], "restaurant": ["A", "B"]}
    first, second = (
        model.analyze(frame_class(data), text_column="Arvio") for frame_class in (pd.DataFrame, pl.DataFrame)
    )
    assert first.mentions.equals(second.mentions)
    assert set(first.summary["restaurant"]) == {"A", "B"}
    first.save(tmp_path)
    assert pl.read_parquet(tmp_path / "mentions.parquet").equals(first.mentions)


def test_evaluate_prints_a_table_or_json(trained_directory, english_labels, capsys):
    arguments = ["evaluate", str(english_labels), "--model", str(trained_directory / "model")]
    assert main([*arguments, "--json"]) == 0
    f1 = json.loads(capsys.readouterr().out)["spans"]["languages"]["en"]["term_f1"]
    assert main(arguments) == 0
    assert capsys.readouterr().out.splitlines()[1].split()[4] == f"{100 * f1:.1f}"


def test_evaluate_lists_erroneous_terms_that_the_saved_metrics_omit(trained_directory, model, run_cli, tmp_path):
    opinions = [{"start": 0, "end": 3, "category": "FOOD", "polarity": "positive"}]
    gold = write_jsonl(
        tmp_path / "gold.jsonl", [{"text": "The service was great.", "language": "en", "opinions": opinions}]
    )
    errors = json.loads(run_cli("evaluate", gold, "--model", trained_directory / "model", "--json"))["errors"]["all"]
    assert errors["false_positives"]["most_frequent"] == {"service": 1}
    assert errors["false_positives"]["ambiguous"] == errors["false_negatives"]["unseen"] == 1
    table = run_cli("evaluate", gold, "--model", trained_directory / "model")
    assert "service (1)" in table
    assert table.endswith("training targets: en 0.0\n")
    assert model.metrics["errors"]["all"]["baseline"]["f1"] > 0
    assert "most_frequent" not in str(model.metrics)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("extractor/tagger.onnx", "cut", "tagger.onnx is damaged"),
        ("topics/terms.parquet", None, "terms.parquet is missing"),
        ("manifest.json", None, "has no manifest.json"),
        ("manifest.json", "[", "manifest.json is damaged"),
        ("manifest.json", '{"format_version": 99}', "Upgrade aihe"),
    ],
)
def test_error_names_the_damaged_model_file(trained_directory, tmp_path, capsys, name, content, message):
    model_directory = shutil.copytree(trained_directory / "model", tmp_path / "model")
    (model_directory / name).unlink()
    if content:
        (model_directory / name).write_text(content)
    assert main(["analyze", str(SAMPLE_FILE), "--model", str(model_directory), "--out", str(tmp_path / "out")]) == 1
    assert message in capsys.readouterr().err


def test_loading_the_run_directory_suggests_its_model_directory(trained_directory):
    with pytest.raises(aihe.AiheError, match=r"Did you mean .*model"):
        aihe.load(trained_directory)
