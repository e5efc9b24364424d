# A CUDA container for .ci/run. NVIDIA's own are Ubuntu, and the tests need Debian 12's ROCm.
FROM debian:12

COPY --from=nvidia/cuda:13.0.1-devel-ubuntu22.04 /usr/local/cuda-13.0 /usr/local/cuda
COPY --from=mambaorg/micromamba:2 /bin/micromamba /usr/local/bin/

RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates git \
    && git config --global safe.directory /gait

WORKDIR /gait
