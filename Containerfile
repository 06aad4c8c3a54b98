# Both images must be Debian's or Ubuntu's, and the first no newer than the second.
ARG BUILD_IMAGE=docker.io/library/rust:1.95-bookworm
ARG RUN_IMAGE=docker.io/library/debian:bookworm-slim

FROM ${BUILD_IMAGE} AS build
WORKDIR /src
COPY . .
RUN cargo build --locked --release

FROM ${RUN_IMAGE}
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /data --no-create-home newsmon \
    && install -d -o newsmon -g newsmon -m 0750 /data
COPY --from=build /src/target/release/newsmon /usr/local/bin/

USER 10001:10001
# The config, the database and the mail folder.
VOLUME /data
WORKDIR /data
ENV NEWSMON_CONFIG=/data/newsmon.yaml
EXPOSE 8490
# `status` exits 3 when polling has stopped. 1 and 2 are the site's trouble, which no restart would mend.
HEALTHCHECK --interval=2m --timeout=1m --start-period=10m CMD ["sh", "-c", "newsmon status >/dev/null; [ $? -lt 3 ]"]
STOPSIGNAL SIGTERM
ENTRYPOINT ["newsmon"]
CMD ["run"]
