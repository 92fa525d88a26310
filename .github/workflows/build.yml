name: Test and build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    # A bundle needs the glibc that it was built with, or a newer one, so the runner's own must not count.
    container: python:3.11-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - name: Test, lint, build and self-test
        run: .ci/run

      - uses: actions/upload-artifact@v4
        with:
          name: fisher-gui-Linux
          path: dist/fisher-gui-*
          if-no-files-found: error
          compression-level: 0
      - name: Keep the self-test's record and screenshot
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: self-test-Linux
          path: |
            build/check-*/self-test.txt
            build/check-*/window.png
          if-no-files-found: ignore

  windows:
    runs-on: windows-2022
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: packaging/constraints.txt
      - name: Install NSIS
        run: choco install nsis --yes --no-progress

      - name: Test
        run: python packaging/run.py test
      - name: Build and self-test
        run: python packaging/build.py
      - name: Install, upgrade and uninstall
        run: python packaging/check_installer.py

      - uses: actions/upload-artifact@v4
        with:
          name: fisher-gui-Windows
          path: dist/fisher-gui-*
          if-no-files-found: error
          compression-level: 0
      - name: Keep the self-test's record and screenshot
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: self-test-Windows
          path: |
            build/check-*/self-test.txt
            build/check-*/window.png
          if-no-files-found: ignore
