import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import grimp
import pytest

import aihe
from aihe.errors import AiheError
from aihe.extractors.registry import list_libraries
from aihe.stages import load_stages
from aihe.storage import cache_keys
from aihe.storage.cache import StageCache
from aihe.storage.cache_keys import CacheKey, list_imported_files, read_stage_source
from aihe.storage.locations import parse_location
from tests.helpers.cache_entries import store_entry
from tests.helpers.files import list_reused_stages
from tests.helpers.in_process import run_command_in_process, run_in_process

PACKAGE_DIRECTORY = Path(aihe.__file__).parent


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """A cache whose size limit allows two entries of `store_entry`."""
    monkeypatch.setenv("AIHE_CACHE_MAX_GB", "0.00025")
    return StageCache(parse_location(tmp_path / "cache"))


@pytest.fixture
def modify_source(tmp_path, monkeypatch):
    """Make cache keys hash a copy of the package, and return a function that appends a line to one of its files."""
    ignored = shutil.ignore_patterns("compiled", "__pycache__")
    package_copy = shutil.copytree(PACKAGE_DIRECTORY, tmp_path / "source/aihe", ignore=ignored)
    monkeypatch.setattr(cache_keys, "_SOURCE_ROOT", package_copy.parent)
    monkeypatch.setattr(cache_keys, "hash_source", cache_keys.hash_source.__wrapped__)

    def append_line(relative_path):
        path = package_copy / relative_path
        path.write_bytes(path.read_bytes() + b"CHANGED = True\n")

    return append_line


def get_stage_module(stage_name):
    return load_stages()[stage_name].function.__module__


def list_hashed_files(stage_name):
    return list_imported_files(read_stage_source(stage_name, get_stage_module(stage_name)))


def create_key(stage_name, libraries=(), **inputs):
    return CacheKey.create(stage_name, get_stage_module(stage_name), inputs, libraries)


def backdate_files(directory, seconds):
    for path in [directory, *directory.rglob("*")]:
        os.utime(path, (0, path.stat().st_mtime - seconds))


def set_library_versions(monkeypatch, **versions):
    """Override the installed versions that cache keys read. A version of None means that the library is absent."""
    find_installed = cache_keys.distributions

    def find_distributions(name):
        if name not in versions:
            return find_installed(name=name)
        return [SimpleNamespace(version=versions[name])] if versions[name] else []

    monkeypatch.setattr(cache_keys, "distributions", find_distributions)


def test_a_key_depends_on_the_content_of_a_file_and_not_on_its_path_size_or_time(tmp_path):
    def compute_digest(path, seed=1):
        return create_key("align", files=[path], seed=seed).digest

    first, second = tmp_path / "a", tmp_path / "b"
    for path in (first, second):
        path.write_text("one")
    digest, original_stat = compute_digest(first), first.stat()
    assert digest == compute_digest(second) != compute_digest(second, seed=2)
    first.write_text("two")
    os.utime(first, ns=(original_stat.st_atime_ns, original_stat.st_mtime_ns))
    assert compute_digest(first) != digest


def test_removing_the_parsers_invalidates_no_stage_of_the_default_pipeline(
    training_run, environment, training_options, monkeypatch, tmp_path
):
    set_library_versions(monkeypatch, spacy=None, en_core_web_sm=None, spacy_fi_experimental_web_md=None, torch="0.1")
    result = run_in_process("--out", tmp_path, *training_options, **environment)
    assert len(list_reused_stages(result)) == 7 and "Not reused" not in result.stderr


def test_only_a_method_that_parses_depends_on_the_parser_of_its_language():
    assert set(list_libraries("rules", ["en"])) - set(list_libraries("perceptron")) == {"spacy", "en_core_web_sm"}


@pytest.mark.parametrize(
    ("changed_file", "expected_differences"),
    [
        ("extractors/transformer/model.py", ["aihe's code"]),
        ("stages/transformer.py", ["aihe's code"]),
        ("stages/results.py", []),
        ("extractors/rules.py", []),
        ("data/glossary/sv.txt", []),
        ("report/page.py", []),
        ("cli/console.py", []),
    ],
)
def test_a_code_change_invalidates_a_stage_only_if_it_imports_the_file(
    modify_source, changed_file, expected_differences
):
    original_key = create_key("train-extractor")
    modify_source(changed_file)
    new_key = create_key("train-extractor")
    assert new_key.list_differences(original_key.parts) == expected_differences
    assert new_key.checkpoint_name == original_key.checkpoint_name


def test_a_stage_runs_again_after_a_change_to_its_code(modify_source, tmp_path):
    def is_ingest_reused():
        result = run_command_in_process("stage", "ingest", "--cache", tmp_path / "cache", "--out", tmp_path / "output")
        assert result.returncode == 0, result.stderr
        return "ingest" in list_reused_stages(result)

    assert not is_ingest_reused()
    modify_source("report/page.py")
    assert is_ingest_reused()
    modify_source("ingest/reviews.py")
    assert not is_ingest_reused()
    assert is_ingest_reused()


def test_a_key_covers_every_module_that_its_stage_imports():
    graph = grimp.build_graph("aihe", cache_dir=None)
    graph.remove_import(importer="aihe", imported="aihe.model")  # No stage calls `aihe.load`.
    for module in set(map(get_stage_module, load_stages())):
        stages = [name for name in load_stages() if get_stage_module(name) == module]
        paths = [path.relative_to(PACKAGE_DIRECTORY.parent) for name in stages for path in list_hashed_files(name)]
        hashed_modules = {".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in paths}
        imported_modules = graph.find_upstream_modules(module) - {"aihe"}
        assert "aihe.stages.context" in imported_modules
        assert imported_modules <= hashed_modules
    assert PACKAGE_DIRECTORY / "data/starter/fi.jsonl" in list_hashed_files("prepare-labels")
    assert PACKAGE_DIRECTORY / "extractors/rules.py" in list_hashed_files("extract")


def test_a_miss_is_explained_by_the_closest_entry(cache, tmp_path, monkeypatch):
    def explain_miss(**inputs):
        return cache.explain_miss(create_key("align", ["nltk"], **inputs))

    assert explain_miss(seed=0) == f"the cache {tmp_path / 'cache'} has no result of this stage"
    set_library_versions(monkeypatch, nltk="1.0")
    store_entry(cache, tmp_path, ["nltk"], term_list=["a"], seed=0)
    store_entry(cache, tmp_path, ["nltk"], term_list=["b"], seed=1)
    assert explain_miss(term_list=["a"], seed=5) == "the closest cached result differs in seed (0, now 5)"
    set_library_versions(monkeypatch, nltk="2.0")
    explanation = explain_miss(term_list=["c"], seed=1)
    assert explanation == "the closest cached result differs in term list, nltk (1.0, now 2.0)"


@pytest.mark.parametrize(("name", "content"), [("table", "ro"), ("manifest.json", "ro"), ("manifest.json", "[]")])
def test_a_damaged_entry_is_deleted(cache, tmp_path, name, content):
    key = store_entry(cache, tmp_path)
    entry = cache.root.path / key.entry_name
    assert entry.stat().st_mode & 0o077 == 0
    (entry / ".manifest.json.123").write_text("the temporary file of a killed run")
    assert cache.restore(key, "align", tmp_path / "intact")
    assert sorted(path.name for path in (tmp_path / "intact").iterdir()) == ["manifest.json", "table"]
    (entry / name).write_text(content)
    output_directory = tmp_path / "damaged"
    output_directory.mkdir()
    assert cache.restore(key, "align", output_directory) is None
    assert not entry.exists() and not any(output_directory.iterdir())


def test_an_entry_survives_a_failed_restore(cache, tmp_path):
    key = store_entry(cache, tmp_path)
    (output_directory := tmp_path / "full").mkdir()
    (output_directory / "table").symlink_to("/dev/full")
    with pytest.raises(AiheError, match="the disk is full"):
        cache.restore(key, "align", output_directory)
    assert cache.restore(key, "align", tmp_path / "restored")


def test_the_least_recently_used_entry_is_evicted(cache, tmp_path):
    keys = [store_entry(cache, tmp_path, seed=seed) for seed in range(2)]
    for key, age_seconds in zip(keys, (200, 100), strict=True):
        backdate_files(cache.root.path / key.entry_name, age_seconds)
    assert cache.restore(keys[0], "align", tmp_path / "restored")
    keys.append(store_entry(cache, tmp_path, seed=2))
    assert {path.name for path in cache.root.path.iterdir()} == {keys[0].entry_name, keys[2].entry_name}


def test_eviction_deletes_abandoned_checkpoints_and_no_user_files(cache, tmp_path):
    checkpoint = cache.get_checkpoint_location(create_key("train-extractor")).path
    user_files = [cache.root.path / name for name in ("reviews.csv", f"photos-{'a' * 32}/1.jpg", "checkpoints/user.pt")]
    for path in [checkpoint, *user_files]:
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(b"x" * 300_000)
    key = store_entry(cache, tmp_path)
    assert not checkpoint.exists() and all(path.exists() for path in user_files)
    assert cache.restore(key, "align", tmp_path / "restored")


@pytest.mark.parametrize("value", ["10GB", "0", "-1", "nan"])
def test_an_invalid_size_limit_is_rejected(monkeypatch, tmp_path, value):
    monkeypatch.setenv("AIHE_CACHE_MAX_GB", value)
    with pytest.raises(AiheError, match=f"AIHE_CACHE_MAX_GB is '{value}'"):
        StageCache(parse_location(tmp_path))
