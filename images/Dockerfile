# Every stage's image. `make images` passes the package lists from images.toml.
# The layers go from the most shared to the least, with aihe's own code last.
# BASE_IMAGE needs apt, and Python 3.14 with venv.
ARG BASE_IMAGE=python:3.14-slim-trixie

FROM ${BASE_IMAGE} AS base
ARG BASE_PACKAGES
COPY constraints.txt /opt/
ARG INSTALL="/opt/aihe/bin/pip install --no-cache-dir --constraint /opt/constraints.txt"
# KFP's executor needs none of the packages that its compiler and client do. /minio, /s3 and /gcs are its launcher's.
RUN python3 -m venv /opt/aihe && ${INSTALL} ${BASE_PACKAGES} && ${INSTALL} --no-deps kfp \
 && useradd --uid 10001 --home-dir /tmp --no-create-home aihe && mkdir --mode 1777 /minio /s3 /gcs
ENV PATH=/opt/aihe/bin:$PATH HOME=/tmp USER=aihe PYTHONUNBUFFERED=1
# For processes in the container that load these libraries without importing aihe first.
ENV ORT_DISABLE_TELEMETRY=1 HF_HUB_DISABLE_TELEMETRY=1

FROM base AS code
COPY pyproject.toml README.md /source/
COPY src /source/src
COPY pipelines/compiled /source/pipelines/compiled
RUN pip install --no-cache-dir --no-deps --prefix /installed /source

FROM base AS stage
ARG INSTALL="pip install --no-cache-dir --constraint /opt/constraints.txt"
ARG LAYER=base
ARG LAYER_PACKAGES
ARG ENGLISH_PARSER=https://github.com/explosion/spacy-models/releases/download/en_core_web_sm-3.8.0/en_core_web_sm-3.8.0-py3-none-any.whl
RUN if [ "${LAYER}" = parsing ]; then \
      apt-get update && apt-get install --yes --no-install-recommends libvoikko1 voikko-fi && rm -r /var/lib/apt/lists \
      && ${INSTALL} ${LAYER_PACKAGES} "${ENGLISH_PARSER}"; \
    elif [ "${LAYER}" != base ]; then ${INSTALL} ${LAYER_PACKAGES}; fi
# Without these, every new container would build the lemma dictionaries again. Other languages are added on demand.
ENV AIHE_LEMMA_DIR=/opt/lemmas
RUN mkdir --mode 1777 $AIHE_LEMMA_DIR && if [ "${LAYER}" != base ]; then python -c \
      "from simplemma.strategies.dictionaries import TrieDictionaryFactory as Tries; \
       [Tries(disk_cache_dir='$AIHE_LEMMA_DIR').get_dictionary(code) for code in 'de en es fi fr nl ru sv tr'.split()]"; fi
ARG STAGE_PACKAGES
ARG TORCH_WHEELS=https://download.pytorch.org/whl/cpu/torch/
RUN case "${STAGE_PACKAGES}" in \
      "") ;; \
      *+cpu*) ${INSTALL} --find-links "${TORCH_WHEELS}" ${STAGE_PACKAGES} ;; \
      *) ${INSTALL} ${STAGE_PACKAGES} ;; \
    esac
COPY --from=code /installed /opt/aihe
# A number, which Kubernetes can check against runAsNonRoot. An ENTRYPOINT would keep KFP's command from running.
USER 10001
CMD ["aihe", "stage", "--help"]

FROM stage AS cuda
# GKE mounts the node's driver here, and does not add it to the loader's path.
ENV LD_LIBRARY_PATH=/usr/local/nvidia/lib64

# The default target.
FROM stage
