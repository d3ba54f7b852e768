# From the repository's root: docker build -f deploy/Dockerfile -t shadercast .
ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /source
COPY deploy/install-packages deploy/
COPY deploy/packages/build.txt deploy/packages/
RUN deploy/install-packages build
COPY . .
RUN cmake -B build -G Ninja && cmake --build build --target package

FROM ${BASE}
COPY --from=build /source/build/shadercast_*.deb /tmp/
RUN apt-get update -qq \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends /tmp/shadercast_*.deb \
 && apt-get clean && rm -rf /var/lib/apt/lists/* /var/cache/debconf/*-old /tmp/*
COPY deploy/health-check /usr/local/bin/

# Any user will do. Nothing is written but the cache of compiled shaders, which is skipped when /tmp is read-only.
USER 65532:65532
ENV SHADERCAST_HOST=0.0.0.0 SHADERCAST_PORT=8080 SHADERCAST_CACHE_DIR=/tmp/shadercast
WORKDIR /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=5s CMD ["health-check"]
ENTRYPOINT ["shadercast"]
CMD ["serve"]
