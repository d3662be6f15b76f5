BIN := .venv/bin
PYTHON_VERSION := $(shell cat .python-version)
# A version for uv to find or download, or the path of an interpreter.
PYTHON ?= $(PYTHON_VERSION)
INSTALLED_UV := $(shell command -v uv)
UV := $(or $(INSTALLED_UV),.uv/bin/uv)
# Like pip behind a proxy, uv then trusts the system's certificates.
export UV_SYSTEM_CERTS ?= 1
# Each stage is a new process. Where Python may not write bytecode, each would compile its libraries again.
export UV_COMPILE_BYTECODE ?= 1
# TORCH=cpu takes torch from PyTorch's CPU index. PyPI's build for Linux brings 3 GB of CUDA libraries.
INSTALL := $(UV) pip install --quiet --python $(BIN)/python --constraint constraints.txt $(if $(TORCH),--torch-backend '$(TORCH)')
VENV := .venv/python-$(PYTHON_VERSION)
REQUIREMENTS := pyproject.toml constraints.txt $(VENV) $(if $(TORCH),.venv/torch-$(TORCH))

# The English parser is not on PyPI. conda-forge has it, and spaCy itself takes it from GitHub.
SITE = $$($(BIN)/python -c 'import site; print(site.getsitepackages()[0])')
ENGLISH_PARSER = $(if $(shell command -v micromamba), \
	micromamba create --yes --quiet --no-deps --prefix '$(CURDIR)/.venv/parser' --channel conda-forge \
		spacy-model-en_core_web_sm=3.8.0 && cp -r .venv/parser/en_core_web_sm* "$(SITE)", \
	$(BIN)/python -m spacy download en_core_web_sm)

# docs/images.md describes REGISTRY, TAG, CUDA, PLATFORM, ENGINE, BASE_IMAGE, STAGES, BUILD_FLAGS and PUSH_FLAGS.
ifdef REGISTRY
# A commit's hash names one state of the code. Uncommitted changes have no such name.
TAG ?= $(or $(shell test -z "$$(git status --porcelain)" && git rev-parse --short=12 HEAD), \
	$(error Commit your changes, or give a TAG that you have not used before))
CUDA ?= 1
# Clusters are rarely Arm, and tensorflow-cpu has no Arm wheel.
PLATFORM ?= linux/amd64
endif
NAMES = $(if $(REGISTRY),--registry '$(REGISTRY)') $(if $(TAG),--tag '$(TAG)') $(if $(filter 1,$(CUDA)),--cuda)
IMAGES = $(BIN)/python -m images $(NAMES) $(if $(ENGINE),--engine '$(ENGINE)')

.PHONY: setup setup-all demo test test-integration test-images test-install lint images push compile constraints
.NOTPARALLEL:

setup: .venv/base
setup-all: .venv/all

# Outside the checkout, so that a pyenv without our .python-version still has a python3.
.uv/bin/uv:
	@echo 'Installing uv into .uv'
	@cd / && python3 -m venv --clear '$(CURDIR)/.uv' && '$(CURDIR)/.uv/bin/pip' install --quiet --retries 1 --timeout 10 uv \
		|| { echo 'Could not install uv. Install it (https://docs.astral.sh/uv/), or provide a python3 with the venv' \
		'module (python3-venv on Debian) and access to PyPI.' >&2; exit 1; }

# This replaces a .venv of another Python version. --seed adds pip, with which users install the extras.
$(VENV): | $(UV)
	@UV_HTTP_RETRIES=0 $(UV) venv --quiet --clear --seed --python '$(PYTHON)' .venv \
		&& $(BIN)/python -c 'import sys; sys.exit(not sys.version.startswith("$(PYTHON_VERSION)."))' \
		|| { echo 'aihe needs Python $(PYTHON_VERSION), and uv could not create .venv with it. Install' \
		'python$(PYTHON_VERSION), or name its path: make PYTHON=/path/to/python$(PYTHON_VERSION)' >&2; exit 1; }
	@touch $@

.venv/torch-%: $(VENV)
	$(INSTALL) --reinstall-package torch torch
	@rm -f .venv/torch-* && touch $@

.venv/base: $(REQUIREMENTS) | $(UV)
	$(INSTALL) --editable '.[compile]'
	@touch $@

.venv/all: $(REQUIREMENTS) | $(UV)
	$(INSTALL) --editable '.[dev]'
	test -d "$(SITE)/en_core_web_sm" || ($(ENGLISH_PARSER))
	@touch $@ .venv/base

.venv/services: $(VENV)
	micromamba create --yes --quiet --prefix '$(CURDIR)/$@' --channel conda-forge \
		minio-server kubernetes-server kubernetes-client etcd

demo: setup
	$(BIN)/aihe run --out out/demo

test: setup-all
	$(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=loadgroup --no-loadscope-reorder

test-integration: setup-all .venv/services
	PATH="$$PATH:$(CURDIR)/.venv/services/bin" $(BIN)/pytest tests/integration

test-images: setup-all .venv/services
	PATH="$$PATH:$(CURDIR)/.venv/services/bin" $(BIN)/pytest tests/images $(if $(ONLY),-k '$(ONLY)')

test-install: setup-all
	PATH="$$PATH:$(CURDIR)/.uv/bin" $(BIN)/pytest tests/install

lint: setup-all
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

images: setup
	$(IMAGES) $(if $(BASE_IMAGE),--base-image '$(BASE_IMAGE)') $(if $(PLATFORM),--platform '$(PLATFORM)') \
		--flags='$(BUILD_FLAGS)' build $(STAGES)

push: setup
	$(if $(REGISTRY),,$(error Name a registry, as in make images push compile REGISTRY=registry.example/team))
	$(IMAGES) --flags='$(PUSH_FLAGS)' push $(STAGES)

compile: setup
	$(BIN)/python -m pipelines $(NAMES) $(if $(strip $(NAMES)),build/pipelines,pipelines/compiled)

# Existing pins stay unless UPGRADE=1. The file names no index, so it works with any mirror.
constraints: | $(UV)
	$(UV) pip compile --quiet pyproject.toml --extra dev --python-version $(PYTHON_VERSION) --python-platform x86_64-manylinux_2_36 \
		--no-annotate --no-header $(if $(UPGRADE),--upgrade) --output-file constraints.txt
