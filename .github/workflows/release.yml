name: Test and publish

on:
  push:
    branches: [main]

permissions:
  contents: read

# A later push must not be published over by an earlier one.
concurrency:
  group: release

jobs:
  release:
    # An executable needs at least the C library that it was built with, so this is the oldest system on offer.
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: rustup toolchain install 1.95 --component clippy,rustfmt && rustup default 1.95
      - uses: Swatinem/rust-cache@v2
      # With CI set no test may be skipped, and the corpus of other people's models is not in the repository.
      - run: yes | env -u CI ./dev test
      - run: ./dev dist
      - run: ./dev windows
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "build-$GITHUB_RUN_NUMBER" dist/* --target "$GITHUB_SHA" --title "Build $GITHUB_RUN_NUMBER" --generate-notes
