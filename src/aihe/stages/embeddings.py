"""The stages that learn from unlabelled text: word vectors, word classes and the alignment of languages."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from aihe.errors import AiheError, require_modules
from aihe.progress import log_info
from aihe.stages.artifacts import (
    CORPUS_FILE,
    describe_files,
    load_splits,
    read_language,
    read_language_metadata,
    read_sentence_texts,
    write_language_metadata,
)
from aihe.stages.context import StageContext, prepare_torch
from aihe.stages.options import (
    Cache,
    Corpus,
    Dictionaries,
    Embedded,
    EmbeddedList,
    Encoder,
    GpuCount,
    Lexicons,
    Option,
    Output,
    Seed,
    Splits,
    TaggerNames,
    Vectors,
    select_language_locations,
    split_language_entry,
)
from aihe.stages.specification import stage
from aihe.storage.artifacts import write_json


@stage(cpu="1", memory="2Gi", long_running=True)
def train_fasttext(
    context: StageContext,
    *,
    corpus: Corpus,
    splits: Splits,
    language: Annotated[str, Option("An ISO 639-1 code.", group=None)],
    out: Output,
    vectors: Vectors,
    dictionaries: Dictionaries,
    encoder: Encoder,
    seed: Seed,
    cache: Cache,
) -> None:
    """Train domain vectors on one language's reviews and training sentences, and select its general vectors."""
    from aihe.embeddings.formats import list_source_files, read_vectors
    from aihe.extractors.transformer.pretrained import ENCODER_FILES, fetch_encoder

    review_texts = read_sentence_texts(context.read_artifact(corpus=corpus)).filter(language=language)["text"].to_list()
    labelled = load_splits(context.read_artifact(splits=splits), "train", "validation", languages=[language])
    labelled_texts = [sentence.text for sentence in labelled]
    vector_source, encoder_directory, source_files = None, None, []
    if locations := select_language_locations(vectors, language, single=True):
        # A local path may also be the name of a spaCy package.
        vector_source = context.scratch.fetch(locations[0]) if "://" in locations[0] else Path(locations[0])
        source_files = list_source_files(vector_source)
        context.parameters[f"vectors_{language}"] = describe_files([vector_source], source_files)
    elif encoder:
        encoder_directory = fetch_encoder(encoder, context.scratch)
        source_files = [encoder_directory / name for name in ENCODER_FILES]
        context.parameters[f"vectors_{language}"] = encoder
    dictionary_words = _list_dictionary_words(context, language, dictionaries)
    if context.restore_from_cache(
        ["nltk", "simplemma", "tokenizers"] if encoder_directory else ["nltk", "simplemma"],
        language=language,
        reviews=review_texts,
        labels=labelled_texts,
        general_vectors=source_files,
        dictionaries=dictionary_words,
        seed=seed,
    ):
        return
    from aihe.embeddings.derived import derive_vectors
    from aihe.embeddings.dictionaries import list_seed_words
    from aihe.embeddings.fasttext import train_fasttext as train_domain_vectors
    from aihe.text.corpus import list_vocabulary, tokenize, write_corpus
    from aihe.topics.glossary import load_bundled_entries

    origin = "given" if vector_source else "derived" if encoder_directory else ""
    write_language_metadata(context.output_directory, language, general=origin)
    corpus_file = context.output_directory / CORPUS_FILE
    write_corpus([*review_texts, *labelled_texts], corpus_file)
    alignment_words = [*list_seed_words(load_bundled_entries(), language), *dictionary_words]
    general = None
    if vector_source:
        labelled_words = (word for text in labelled_texts for word in tokenize(text)[1])
        general = read_vectors(vector_source, [*list_vocabulary(corpus_file, 2), *labelled_words, *alignment_words])
    elif encoder_directory:
        general = derive_vectors(encoder_directory, [*list_vocabulary(corpus_file), *alignment_words])
    else:
        log_info("No general word vectors were given, so the domain vectors are used in their place.")
    domain = train_domain_vectors(corpus_file, seed)
    domain.save(context.output_directory / "domain")
    (general or domain).save(context.output_directory / "general")


def _list_dictionary_words(context: StageContext, language: str, dictionaries: Sequence[str]) -> list[str]:
    """Return the words of `language` in `dictionaries`. Alignment can use a pair only if both words have vectors."""
    from aihe.embeddings.dictionaries import read_dictionary

    words = []
    for source_language, location in map(split_language_entry, dictionaries):
        if language in (source_language, "en"):
            column = 0 if language == source_language else 1
            words += [pair[column] for pair in read_dictionary(context.scratch.fetch(location))]
    return list(dict.fromkeys(words))


@stage(cpu="1", memory="2Gi", long_running=True)
def word_classes(
    context: StageContext,
    *,
    out: Output,
    embedded: Embedded = "",
    text: Annotated[Sequence[str], Option("Text files with a sentence or a paragraph on each line.", group=None)] = (),
    kind: Annotated[
        str, Option("brown, clark or word2vec, for one lexicon. Empty for several of each.", group=None)
    ] = "",
    count: Annotated[int, Option("The number of classes in that lexicon.", group=None)] = 0,
    lexicons: Lexicons,
    extractors: TaggerNames = ("perceptron",),
    seed: Seed,
    cache: Cache,
) -> None:
    """Train Brown, Clark and word2vec classes on one language's reviews, or on any text."""
    from aihe.ingest.io import read_lines, require_file

    if bool(embedded) == bool(text) or bool(kind) != bool(count):
        raise AiheError("Pass either --embedded or --text, and --kind and --count together or not at all.")
    if "perceptron" not in extractors:
        return
    vectors_directory = context.read_artifact(embedded=embedded) if embedded else None
    language = read_language(vectors_directory) if vectors_directory else ""
    text_files = [require_file(context.scratch.fetch(uri)) for uri in text]
    lexicon_files = [require_file(context.scratch.fetch(uri)) for uri in select_language_locations(lexicons, language)]
    context.parameters[f"lexicons_{language}"] = describe_files(lexicon_files)
    if context.restore_from_cache(
        ["chardet", "nltk"],
        language=language,
        vectors=vectors_directory,
        text=text_files,
        lexicons=[(path, path.name) for path in lexicon_files],
        kind=kind,
        count=count,
        seed=seed,
    ):
        return
    require_modules("numba")
    from aihe.embeddings.classes.lexicon import read_lexicon
    from aihe.embeddings.classes.training import train_default_lexicons, train_lexicon
    from aihe.embeddings.vectors import WordVectors
    from aihe.text.corpus import write_corpus

    lexicon_directory = context.output_directory / "lexicons"
    lexicon_directory.mkdir()
    for number, path in enumerate(lexicon_files, 1):
        read_lexicon(path)  # An invalid file fails before the training.
        shutil.copyfile(path, lexicon_directory / f"given-{number}-{path.name}")
    corpus_file = (vectors_directory or context.scratch.create_directory()) / CORPUS_FILE
    if text_files:
        write_corpus((line for path in text_files for line in read_lines(path)), corpus_file)
    if kind:
        train_lexicon(kind, count, corpus_file, lexicon_directory / f"{kind}-{count}.txt", seed)
    else:
        pretrained = {}
        if vectors_directory and read_language_metadata(vectors_directory)["general"]:
            # Classes of general vectors substitute for those of a large corpus.
            pretrained["vectors"] = WordVectors.load(vectors_directory / "general")
        train_default_lexicons(corpus_file, lexicon_directory, seed, pretrained)
    log_info(f"Lexicons: {', '.join(sorted(path.name for path in lexicon_directory.iterdir())) or 'none'}")


@stage(cpu="2", memory="4Gi", supports_gpu=True, image_variants=("perceptron",), long_running=True)
def align(
    context: StageContext,
    *,
    embedded: EmbeddedList,
    out: Output,
    dictionaries: Dictionaries,
    alignment: Annotated[
        str,
        Option(
            "How vectors are mapped into English: by RCSLS with an orthogonal or spectral map, or by Procrustes alone.",
            group="paper and study",
            choices=("orthogonal", "spectral", "procrustes"),
        ),
    ] = "orthogonal",
    gpus: GpuCount,
    cache: Cache,
) -> None:
    """Map each language's general vectors into those of English by RCSLS, on a GPU if there is one."""
    directories = context.read_artifacts_by_language(embedded=embedded)
    dictionary_files = {
        language: context.scratch.fetch(location)
        for language in directories
        for location in select_language_locations(dictionaries, language, single=True)
    }
    context.parameters |= {"alignment": alignment, "dictionaries": describe_files(list(dictionary_files.values()))}
    if context.restore_from_cache(
        ["simplemma"],
        vectors=list(directories.values()),
        dictionaries=list(dictionary_files.items()),
        alignment=alignment,
    ):
        return
    prepare_torch(gpus)
    from safetensors.numpy import save

    from aihe.embeddings.alignment import align_and_score
    from aihe.embeddings.dictionaries import build_seed_dictionary, join_through_english, read_dictionary
    from aihe.embeddings.spaces import DICTIONARIES_FILE, MAPS_FILE, select_pivot_language
    from aihe.embeddings.vectors import WordVectors
    from aihe.topics.glossary import load_bundled_entries

    pivot = select_pivot_language(list(directories))
    target = WordVectors.load(directories.pop(pivot) / "general")
    glossary = load_bundled_entries()
    maps, pairs, scores = {}, {}, {}
    for language, directory in directories.items():
        source = WordVectors.load(directory / "general")
        user_pairs = read_dictionary(dictionary_files[language]) if language in dictionary_files else None
        if user_pairs and pivot != "en":
            if pivot not in dictionary_files:
                raise AiheError(f"With no English, {language} is mapped into {pivot}. Pass a --dictionary for both.")
            user_pairs = join_through_english(user_pairs, read_dictionary(dictionary_files[pivot]))
        pairs[language] = user_pairs or build_seed_dictionary(source, target, glossary, language, pivot)
        mapping, scores[language] = align_and_score(source, target, pairs[language], alignment, bool(user_pairs))
        maps[language] = mapping.copy(order="C")
    (context.output_directory / MAPS_FILE).write_bytes(save(maps))
    write_json(context.output_directory / DICTIONARIES_FILE, pairs)
    write_json(context.output_directory / "precision.json", scores)
