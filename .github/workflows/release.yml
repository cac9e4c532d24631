# A tag such as v0.2.0 builds the three programs, the Godot add-on and the site, and drafts a release with them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  program:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu that is not being retired, so that the program asks for no newer a C library.
          - { name: linux-x86_64, runner: ubuntu-24.04, program: undercroft }
          - { name: windows-x86_64, runner: windows-latest, program: undercroft.exe }
          - { name: macos-aarch64, runner: macos-latest, program: undercroft }
    runs-on: ${{ matrix.runner }}
    env:
      # Otherwise the program would need the Visual C++ runtime to be installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup default stable
      - run: cargo build --locked --release
      - run: target/release/undercroft check --seeds 0..3
      # A tar file keeps the program's right to be run.
      - run: |
          mkdir undercroft
          cp target/release/${{ matrix.program }} README.md LICENSE-* undercroft
          tar -czf undercroft-${{ matrix.name }}.tar.gz undercroft
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.name }}
          path: undercroft-*.tar.gz
      - run: scripts/godot build
      - uses: actions/upload-artifact@v6
        with:
          name: addon-${{ matrix.name }}
          path: target/godot/addons

  # One add-on has the library of each desktop, so that a project exports to all three.
  godot:
    needs: program
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: addon-*
          merge-multiple: true
          path: addons
      - run: zip -r undercroft-godot.zip addons
      - uses: actions/upload-artifact@v6
        with:
          name: godot
          path: undercroft-godot.zip

  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup default stable
      - run: scripts/web build
      - run: cp LICENSE-* target/web && tar -czf undercroft-web.tar.gz -C target web
      - uses: actions/upload-artifact@v6
        with:
          name: web
          path: undercroft-web.tar.gz

  draft:
    if: github.ref_type == 'tag'
    needs: [program, godot, site]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" ./*.tar.gz ./*.zip
        env:
          GH_TOKEN: ${{ github.token }}
