name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95.0 --profile minimal --component clippy,rustfmt && rustup default 1.95.0
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/batchguard
            ~/.cargo/registry
            target
          key: ${{ hashFiles('Cargo.lock', 'crates/testbed/src/tools/*') }}
      # The lints, then the README's `cargo xtask test`.
      - run: .ci/run
