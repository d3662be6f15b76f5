"""The flags of `aihe run`, which are checked before any stage starts."""

import pytest


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--teacher", "x"], "does not take --teacher"),
        (["--extractor=accurate", "--sentences=5"], "does not take --sentences"),
        (["--extractor=distilled", "--pipeline=paper"], "does not take --extractor distilled"),
        (["--extractor=distilled", "--pipeline=retrain"], "needs --previous"),
        (["--extractor=decnn", "--pipeline=train"], "does not take --extractor decnn"),
        (["--extractor=decnn", "--extractor=rules"], "--pipeline study"),
        (["--extractor=perceptron", "--merge"], "need --clusterer kmeans"),
        (["--clusterer=affinity"], "does not take --clusterer"),
        (["--model=model", "--no-starter"], "analyze pipeline does not take --no-starter"),
        (["--extractor=decnn", "--vectors=glove.txt"], "need their language first"),
        (["--extractor=decnn", "--dictionary=fi=missing.txt"], "missing.txt does not exist"),
        (["--previous=missing"], "missing does not exist. Check the path. To start a model store there, add --publish"),
    ],
)
def test_invalid_flags_are_rejected(run_cli, tmp_path, monkeypatch, options, message):
    monkeypatch.setenv("AIHE_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    assert message in run_cli("run", *options, "--out", tmp_path / "output", fails=True)


@pytest.mark.parametrize("option", ["--epochs=0", "--topics=0", "--seed=-1", "--seed=2147483648", "--tolerance=nan"])
def test_a_number_outside_the_range_of_its_option_is_rejected(run_cli, capsys, tmp_path, option):
    with pytest.raises(SystemExit, match="2"):
        run_cli("run", option, "--out", tmp_path)
    flag, value = option.split("=")
    assert f"argument {flag}: {value!r} is not a" in capsys.readouterr().err
