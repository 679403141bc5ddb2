# Two targets, built from the repository's root: `web`, which also runs the general worker, and `model`.
FROM python:3.15-slim-trixie AS base
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore PYTHONUNBUFFERED=1 \
    DATA_DIR=/data HF_HOME=/data/huggingface
RUN useradd --create-home --uid 1000 studies && install -d -o studies /data
COPY requirements.txt /build/
RUN pip install -r /build/requirements.txt

FROM base AS wheel
COPY . /source
RUN pip wheel --no-deps --wheel-dir /wheels /source

FROM base AS web
RUN --mount=from=wheel,source=/wheels,target=/wheels pip install --no-deps /wheels/*.whl
USER studies
WORKDIR /data
CMD ["studyplatform", "serve"]

FROM base AS model
# On a GPU, torch compiles some of its kernels when they are first used.
RUN apt-get update && apt-get install -y --no-install-recommends gcc libc6-dev && rm -rf /var/lib/apt/lists/*
COPY requirements-model.txt /build/
# PyPI's torch brings CUDA with it. Name PyTorch's CPU index to leave that out.
ARG TORCH_INDEX=""
RUN if [ -n "$TORCH_INDEX" ]; then \
        pip install --no-deps --index-url "$TORCH_INDEX" "$(grep '^torch==' /build/requirements-model.txt)"; \
    fi && pip install -r /build/requirements.txt -r /build/requirements-model.txt
RUN --mount=from=wheel,source=/wheels,target=/wheels pip install --no-deps /wheels/*.whl
USER studies
WORKDIR /data
CMD ["studyplatform-worker"]
