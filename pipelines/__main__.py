from argparse import ArgumentParser
from pathlib import Path

from kfp.compiler import Compiler

from aihe.kubeflow.images import ImageNaming, add_image_arguments
from components import COMPONENTS
from pipelines.analyze import analyze
from pipelines.builder import build_pipeline, get_pipeline_name
from pipelines.paper import paper, paper_abae, paper_perceptron
from pipelines.study import study
from pipelines.train import retrain, train, train_accurate, train_distilled

GRAPHS = (train, retrain, train_accurate, train_distilled, analyze, paper, paper_abae, paper_perceptron, study)


def main() -> None:
    parser = ArgumentParser(prog="python -m pipelines", description="Compile the pipelines, and each component alone.")
    parser.add_argument("output_directory", type=Path)
    add_image_arguments(parser)
    arguments = parser.parse_args()
    naming = ImageNaming(arguments.registry, arguments.tag, arguments.cuda)
    definitions = {get_pipeline_name(graph): build_pipeline(graph, naming) for graph in GRAPHS}
    for name, component in COMPONENTS.items():
        definitions[f"components/{name}"] = component.build(naming.select_image(component.stage))
    (arguments.output_directory / "components").mkdir(parents=True, exist_ok=True)
    for name, definition in definitions.items():
        Compiler().compile(definition, str(arguments.output_directory / f"{name}.yaml"))
    print(f"Compiled into {arguments.output_directory}")


main()
