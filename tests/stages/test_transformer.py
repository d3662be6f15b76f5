import pytest

from aihe.stages.transformer import train_extractor
from tests.helpers.checkpoints import interrupt_training
from tests.helpers.files import read_json


def test_a_checkpoint_is_keyed_by_its_inputs_and_deleted_on_success(
    run_cli, small_label_files, encoder, tmp_path, monkeypatch
):
    splits, output_directory, cache = (str(tmp_path / name) for name in ("splits", "output", "cache"))
    training_files, test_files = zip(*small_label_files.values(), strict=True)
    run_cli(
        "stage", "prepare-labels", "--labels", *training_files, "--test", *test_files, "--no-starter", "--out", splits
    )

    def train_and_read_notes(seed):
        train_extractor(splits=splits, out=output_directory, encoder=str(encoder), epochs=1, seed=seed, cache=cache)
        return " ".join(read_json(tmp_path / "output/manifest.json")["notes"])

    interrupt_training(monkeypatch, step_count=14)
    with pytest.raises(KeyboardInterrupt):
        train_and_read_notes(seed=0)
    assert "checkpoint" not in train_and_read_notes(seed=1)
    assert "checkpoint of step 14" in train_and_read_notes(seed=0)
    assert not list(tmp_path.glob("cache/checkpoints/*"))
