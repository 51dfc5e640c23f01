# From the repository's root:
#   docker build -f deploy/Dockerfile -t referent .
#   docker build -f deploy/Dockerfile --target cuda -t referent-cuda .

FROM node:22-bookworm-slim AS build
RUN apt-get update \
 && apt-get install -y --no-install-recommends maven openjdk-17-jdk-headless \
 && rm -rf /var/lib/apt/lists/*
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2 --mount=type=cache,target=/root/.npm \
    mvn --batch-mode --no-transfer-progress -P '!checks' -Dmaven.test.skip package \
 && mkdir /release \
 && tar -xzf target/referent-*.tar.gz -C /release --strip-components 1

# libtorch needs glibc, which rules out Alpine.
FROM debian:bookworm-slim AS runtime
RUN apt-get update \
 && apt-get install -y --no-install-recommends curl openjdk-17-jre-headless \
 && rm -rf /var/lib/apt/lists/* \
 && groupadd --gid 10001 referent \
 && useradd --uid 10001 --gid 10001 --home-dir /cache --no-create-home referent \
 && install -d -o referent -g referent /cache /data
# Only /data, /cache and /tmp are written. Native libraries are unpacked into the last two, so neither may be noexec.
ENV PATH=/opt/referent:$PATH \
    LANG=C.UTF-8 \
    DJL_CACHE_DIR=/cache/djl \
    HF_HOME=/cache/huggingface \
    REFERENT_DATA=/data \
    REFERENT_HOST=0.0.0.0 \
    REFERENT_PORT=8080
# A number, because Kubernetes cannot tell from a name that the user is not root.
USER 10001:10001
WORKDIR /data
EXPOSE 8080
# The port opens once the model is loaded, and a first start downloads it.
HEALTHCHECK --interval=10s --timeout=5s --start-period=20m \
  CMD curl --fail --silent --show-error --noproxy '*' "http://127.0.0.1:$REFERENT_PORT/health/ready" || exit 1
ENTRYPOINT ["referent"]
CMD ["serve"]

# The builder keeps the download, so a change to the source does not fetch it again.
FROM runtime AS libtorch
USER root
# A mirror: --build-arg CUDA_SOURCE=URL.
ARG CUDA_SOURCE
COPY --from=build /release /opt/referent
RUN --mount=type=cache,target=/download \
    REFERENT_CUDA_DIR=/download referent install cuda --skip-gpu-check ${CUDA_SOURCE:+--from "$CUDA_SOURCE"} \
 && cp -r /download /opt/cuda

FROM runtime AS cuda
COPY --from=libtorch /opt/cuda /opt/cuda
ENV REFERENT_CUDA_DIR=/opt/cuda \
    NVIDIA_DRIVER_CAPABILITIES=compute,utility
COPY --from=build /release /opt/referent

# Last, and so the default.
FROM runtime AS cpu
COPY --from=build /release /opt/referent
