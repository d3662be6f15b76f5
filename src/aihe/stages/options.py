"""How a stage declares its options and artifacts, and the declarations that several stages share."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal, get_args, get_origin

from aihe.errors import AiheError
from aihe.extractors.registry import TAGGERS

REQUIRED: Any = inspect.Parameter.empty
COLUMN_FIELDS = ("text", "restaurant", "date", "rating")
WORD_CLUSTERERS = ("kmeans", "affinity", "abae")
CLUSTERERS = ("glossary", *WORD_CLUSTERERS)

type OptionGroup = Literal["training", "large extractors", "paper and study", "retraining", "analyze", "pods"]


@dataclass(frozen=True)
class Option:
    """The declaration of an option, as in `seed: Annotated[int, Option("The random seed.")] = 0`.

    Attributes:
        help: The text of `--help` and of the dashboard.
        default: For an alias that several stages share. A default in a stage's signature takes precedence.
        group: The section of `aihe run --help`. With None, `aihe run` generates no flag for the option.
        flag: The flag of `aihe run`, if it is not the option's name.
        metavar: The placeholder for the value in `--help`.
        choices: The valid values, or the valid items of a list.
        minimum: The least valid number other than the default.
        location: Set if the value names files, so that `aihe run` makes it absolute and mounts it in containers.
            An `encoder` may be a hub name, a `crawl` source may be a profile, and `per_language` is LANGUAGE=LOCATION.
        string_in_kfp: Whether pipelines and components pass the value as a string.
    """

    help: str
    default: Any = REQUIRED
    group: OptionGroup | None = "training"
    flag: str = ""
    metavar: str | None = None
    choices: tuple[str, ...] = ()
    minimum: int | None = None
    location: Literal["path", "encoder", "crawl", "per_language"] | None = None
    string_in_kfp: bool = False


@dataclass(frozen=True)
class InputArtifact:
    """The declaration of an input that the stage `producer` wrote. `kind` is in its manifest, if not that name."""

    producer: str
    kind: str = ""

    @property
    def help(self) -> str:
        return f"The output of the {self.producer} stage."


@dataclass(frozen=True)
class OutputArtifact:
    """The declaration of the parameter that names where a stage's artifact goes."""

    help: str = "The directory or bucket URI to write to."


@dataclass(frozen=True)
class Parameter:
    """A declared parameter of a stage. `value_type` is the type inside `Annotated`."""

    name: str
    value_type: Any
    default: Any
    declaration: Option | InputArtifact | OutputArtifact

    @property
    def option(self) -> Option:
        """The declaration if this is an option, else an option with no constraints."""
        return self.declaration if isinstance(self.declaration, Option) else Option(self.declaration.help)

    @property
    def is_list(self) -> bool:
        return get_origin(self.value_type) is Sequence

    @property
    def is_mapping(self) -> bool:
        return get_origin(self.value_type) is Mapping

    @property
    def flag(self) -> str:
        """The flag of `aihe run`."""
        return "--" + (self.option.flag or self.name.replace("_", "-"))

    def validate(self, value: Any) -> None:
        """Raise `AiheError` if `value` is not among the option's choices, or is below its minimum."""
        if value == self.default:
            return
        choices, minimum = self.option.choices, self.option.minimum
        for item in value if self.is_list else [value]:
            if choices and item not in choices:
                raise AiheError(f"Invalid {self.name} {item!r}. Choose from {', '.join(choices)}.")
            if minimum is not None and not item >= minimum:
                raise AiheError(f"{self.name} is {item}. It must be at least {minimum}.")


def read_parameters(function: Callable[..., Any]) -> dict[str, Parameter]:
    """Return the keyword-only parameters of `function`, each of which must be annotated with its declaration."""
    parameters = {}
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind is parameter.KEYWORD_ONLY:
            if get_origin(parameter.annotation) is not Annotated:
                raise TypeError(f"{function.__name__}: annotate {name} as Annotated[TYPE, Option(...)].")
            value_type, declaration = get_args(parameter.annotation)
            default = parameter.default
            if default is REQUIRED and isinstance(declaration, Option):
                default = declaration.default
            parameters[name] = Parameter(name, value_type, default, declaration)
    return parameters


def split_language_entry(entry: str) -> tuple[str, str]:
    """Split LANGUAGE=LOCATION into the lower-case language code and the location."""
    language, _, location = entry.partition("=")
    if not (language.isalpha() and len(language) <= 3 and location):
        raise AiheError("Vectors, dictionaries and lexicons need their language first, as in fi=fi-en.txt.")
    return language.lower(), location


def select_language_locations(entries: Sequence[str], language: str, single: bool = False) -> list[str]:
    """Return the locations of the LANGUAGE=LOCATION `entries` for `language`. With `single`, refuse several."""
    locations = [location for code, location in map(split_language_entry, entries) if code == language]
    if single and len(locations) > 1:
        raise AiheError(f"{' and '.join(locations)} are both specified for {language}. Pass only one.")
    return locations


def validate_clustering_options(options: Mapping[str, Any]) -> None:
    """Refuse combinations of `clusterer`, `clusterers`, `merge` and `fit_on` that no stage supports."""
    if "glossary" in options.get("clusterers", ()):
        raise AiheError("The study takes the clusterers kmeans, affinity and abae.")
    if options.get("clusterer") == "glossary" and (options["merge"] or options["fit_on"] == "labelled"):
        raise AiheError("--merge and --fit-on labelled need --clusterer kmeans, affinity or abae.")


Output = Annotated[str, OutputArtifact()]

Ingested = Annotated[str, InputArtifact("ingest")]
Corpus = Annotated[str, InputArtifact("preprocess")]
Splits = Annotated[str, InputArtifact("prepare-labels")]
Extractor = Annotated[str, InputArtifact("train-extractor or assemble", kind="train-extractor")]
Embedded = Annotated[str, InputArtifact("train-fasttext")]
EmbeddedList = Annotated[Sequence[str], InputArtifact("train-fasttext")]
Classes = Annotated[str, InputArtifact("word-classes")]
Aligned = Annotated[str, InputArtifact("align")]
Clusters = Annotated[str, InputArtifact("cluster")]
Scores = Annotated[str, InputArtifact("evaluate")]
Bundled = Annotated[str, InputArtifact("bundle", kind="model")]
Fetched = Annotated[str, InputArtifact("fetch-model")]
Verdict = Annotated[str, InputArtifact("gate")]

Cache = Annotated[
    str,
    Option(
        "The directory or bucket URI that stores finished stages. `aihe run` defaults to AIHE_CACHE_DIR, else the user "
        "cache directory. Elsewhere the default is no cache.",
        default="",
        metavar="DIR",
        location="path",
    ),
]
Languages = Annotated[
    Sequence[str], Option("The languages that the run is limited to (ISO 639-1 codes). Empty for all.", (), group=None)
]
Seed = Annotated[int, Option("The random seed for training and clustering.", default=0, minimum=0)]
Epochs = Annotated[int, Option("Training epochs. By default the number of labels decides.", default=0, minimum=1)]
TopicCount = Annotated[
    int, Option("The maximum number of topics. By default that of the previous model, else 29.", default=0, minimum=1)
]
Encoder = Annotated[
    str,
    Option(
        "The pretrained encoder: a Hugging Face name, a directory or a bucket URI.",
        default="",
        metavar="NAME",
        location="encoder",
    ),
]
# KFP's driver reads an accelerator count as a string, and sets no limit if the parameter is a number.
GpuCount = Annotated[
    int,
    Option(
        "GPUs for each training task, which uses one. 0 trains on the CPU.", 0, "pods", minimum=0, string_in_kfp=True
    ),
]
Publish = Annotated[
    bool,
    Option(
        "Make a new model that passes the gate current in the store, which may then start empty. "
        "`aihe run` defaults to false, and a cluster run to true.",
        default=True,
        group="retraining",
    ),
]
TaggerName = Annotated[
    str,
    Option(
        "The extractor to train for each language, with its pipeline: "
        + ", ".join(f"{name} ({method.pipeline})" for name, method in TAGGERS.items())
        + ".",
        default="decnn",
        group=None,
        choices=tuple(TAGGERS),
    ),
]
TaggerNames = Annotated[Sequence[str], Option("The extractors to compare.", group=None, choices=tuple(TAGGERS))]


def _declare_per_language_option(text: str, flag: str) -> Option:
    return Option(text, (), "paper and study", flag=flag, metavar="LANGUAGE=LOCATION", location="per_language")


Vectors = Annotated[
    Sequence[str],
    _declare_per_language_option(
        "General word vectors, as LANGUAGE=LOCATION: a GloVe or fastText file, or a spaCy package. A language with "
        "none gets small ones, from the encoder if the pipeline has one and else from its own text.",
        flag="vectors",
    ),
]
Dictionaries = Annotated[
    Sequence[str],
    _declare_per_language_option(
        "Dictionaries into English, as LANGUAGE=FILE. A language with none gets a small built-in one.",
        flag="dictionary",
    ),
]
Lexicons = Annotated[
    Sequence[str],
    _declare_per_language_option(
        "Brown, Clark or word2vec classes, as LANGUAGE=FILE, besides those trained on the reviews.", flag="lexicon"
    ),
]


@dataclass(kw_only=True)
class PipelineOptions:
    """The options that a pipeline takes and no stage has under the same name."""

    previous: Annotated[
        str,
        Option(
            "A model or model store. The new model keeps its topic ids, and the gate compares the two.",
            group="retraining",
            metavar="MODEL",
            location="path",
        ),
    ] = ""
    teacher: Annotated[
        str,
        Option(
            "The pretrained encoder of the distilled extractor's teacher.",
            group="large extractors",
            metavar="NAME",
            location="encoder",
        ),
    ] = ""
    teacher_epochs: Annotated[
        int,
        Option("The teacher's epochs. By default the number of labels decides.", group="large extractors", minimum=1),
    ] = 0
    accelerator: Annotated[
        str, Option("The Kubernetes resource name of the GPUs.", "nvidia.com/gpu", "pods", metavar="NAME")
    ]
    node_selector: Annotated[
        Mapping[str, str], Option('Node labels for training tasks, as in {"pool": "gpu"}.', {}, "pods")
    ]
    tolerations: Annotated[
        Sequence[Mapping[str, str]],
        Option(
            'Tolerations for training tasks, as in [{"key": "nvidia.com/gpu", "operator": "Exists"}].',
            default=(),
            group="pods",
            flag="toleration",
            metavar="KEY[=VALUE][:EFFECT]",
        ),
    ]
