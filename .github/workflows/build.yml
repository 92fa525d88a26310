name: Test and build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The older Ubuntu, since a bundle needs the glibc it was built with, or a newer one.
        os: [windows-2022, ubuntu-22.04]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: packaging/constraints.txt

      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq --no-install-recommends \
            libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon0 libxkbcommon-x11-0 \
            libx11-xcb1 libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 \
            libxcb-render-util0 libxcb-render0 libxcb-shape0 libxcb-shm0 libxcb-sync1 libxcb-util1 \
            libxcb-xfixes0 libxcb-xkb1 binutils xvfb xauth
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress

      - name: Test
        run: python packaging/run.py test

      - name: Build and self-test on Linux
        if: runner.os == 'Linux'
        run: xvfb-run -a -s "-screen 0 1366x768x24" python packaging/build.py
      - name: Build and self-test on Windows
        if: runner.os == 'Windows'
        run: python packaging/build.py
      - name: Install, upgrade and uninstall
        if: runner.os == 'Windows'
        run: python packaging/check_installer.py

      - uses: actions/upload-artifact@v4
        with:
          name: fisher-gui-${{ runner.os }}
          path: dist/fisher-gui-*
          if-no-files-found: error
          compression-level: 0
      - name: Keep the self-test's record and screenshot
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: self-test-${{ runner.os }}
          path: |
            build/check-*/self-test.txt
            build/check-*/window.png
          if-no-files-found: ignore
