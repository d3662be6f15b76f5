import shlex
import shutil
import subprocess
import sys
from argparse import ArgumentParser, Namespace

from aihe.kubeflow.images import ImageNaming, add_image_arguments, list_image_names
from images import CUDA_SUFFIX, IMAGES_DIRECTORY, create_build_arguments


def main() -> None:
    parser = ArgumentParser(prog="python -m images", description="Build or push the stage images.")
    parser.add_argument("action", choices=["build", "push"])
    parser.add_argument("stages", nargs="*", help="(default: all)")
    parser.add_argument("--engine", default="docker" if shutil.which("docker") else "podman")
    parser.add_argument("--base-image", help="in place of the Dockerfile's")
    parser.add_argument("--platform", help="such as linux/amd64 (default: this machine's)")
    parser.add_argument("--flags", type=shlex.split, default=[], help="further options for the engine")
    add_image_arguments(parser)
    arguments = parser.parse_intermixed_args()
    if not shutil.which(arguments.engine):
        sys.exit(f"{arguments.engine} is not installed. Install Docker or Podman, and name it with ENGINE=.")
    known_names = list_image_names(cuda=True)
    if unknown_names := set(arguments.stages).difference(known_names):
        sys.exit(f"Unknown image {min(unknown_names)!r}. The images are {', '.join(known_names)}.")

    naming = ImageNaming(arguments.registry, arguments.tag)
    for name in arguments.stages or list_image_names(arguments.cuda):
        reference = naming.format_reference(name)
        options = _list_build_options(name, reference, arguments) if arguments.action == "build" else [reference]
        print(f"{arguments.action} {reference}", flush=True)
        if subprocess.run([arguments.engine, arguments.action, *arguments.flags, *options]).returncode:
            sys.exit(f"Could not {arguments.action} {reference}.")


def _list_build_options(name: str, reference: str, arguments: Namespace) -> list[str]:
    build_arguments = create_build_arguments(name) | {"BASE_IMAGE": arguments.base_image}
    options = [f"--build-arg={key}={value}" for key, value in build_arguments.items() if value]
    if arguments.platform:
        options.append(f"--platform={arguments.platform}")
    if name.endswith(CUDA_SUFFIX):
        options.append("--target=cuda")
    return [*options, f"--file={IMAGES_DIRECTORY / 'Dockerfile'}", f"--tag={reference}", str(IMAGES_DIRECTORY.parent)]


main()
