# `cargo xtask image` makes an image with the same path, user and entry point, and needs no Docker.
FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo build --locked --profile dist --package batchguard

FROM gcr.io/distroless/cc-debian12:nonroot
COPY --from=build /src/target/dist/batchguard /usr/local/bin/batchguard
USER 65532:65532
ENTRYPOINT ["/usr/local/bin/batchguard"]
CMD ["run"]
