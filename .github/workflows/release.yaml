# This workflow has never run. It has only been checked with actionlint.
name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  build:
    strategy:
      matrix:
        # Each builds for itself. The oldest Ubuntu gives binaries that run on the most systems.
        runner: [ubuntu-22.04, ubuntu-22.04-arm, macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - name: Check that the tag is the version
        run: grep -qx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: >-
          cargo xtask dist --url "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME"
          ${{ matrix.runner != 'ubuntu-22.04' && '--no-chart' || '' }}
      - if: runner.os == 'Linux'
        run: |
          cargo xtask image
          cd target/artifacts
          name="batchguard-${GITHUB_REF_NAME#v}-image-$(uname -m).tar"
          mv batchguard-image.tar "$name"
          sha256sum "$name" >"$name.sha256"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: target/artifacts
  draft:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: artifacts
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" artifacts/*
        env:
          GH_TOKEN: ${{ github.token }}
