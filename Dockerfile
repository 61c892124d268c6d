FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo build --locked --release --package batchguard

FROM gcr.io/distroless/cc-debian12:nonroot
COPY --from=build /src/target/release/batchguard /usr/local/bin/batchguard
USER 65532:65532
ENTRYPOINT ["/usr/local/bin/batchguard"]
CMD ["run"]
