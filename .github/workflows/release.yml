# For a tag such as v1.2.3: runs the tests, builds and tries every file, and attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  version:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - name: The tag names the version
        run: |
          version=$(.ci/version)
          test "v$version" = "$GITHUB_REF_NAME"

  test:
    needs: version
    uses: ./.github/workflows/test.yml

  # Everything but the files for macOS. .ci/dist installs its tools from Debian 12.
  debian:
    needs: version
    runs-on: ubuntu-latest
    container: rust:1-bookworm
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/dist
      - uses: actions/upload-artifact@v4
        with:
          name: debian
          path: target/dist/*/outflank-*
          if-no-files-found: error

  macos:
    needs: version
    strategy:
      matrix:
        os: [macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: brew install help2man
      - run: rustup default stable
      - run: .ci/dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/dist/*/outflank-*
          if-no-files-found: error

  draft:
    needs: [test, debian, macos]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Attach the files and their checksums
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          cd "${GITHUB_REF_NAME#v}"
          sha256sum outflank-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "Outflank ${GITHUB_REF_NAME#v}" \
            --notes "CHANGELOG.md, in each archive, says what is new and how to upgrade." outflank-* SHA256SUMS
