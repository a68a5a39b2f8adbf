name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: bash .ci/run

  # Made on one system and used on others, as in a class.
  handout:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python -m pip install -e .
      - run: hdstats bundle 00_introduction 01_wavelets 04_lasso exam_2016 --out handout.zip
      - uses: actions/upload-artifact@v4
        with:
          name: handout
          path: handout.zip
          retention-days: 1

  student:
    needs: handout
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
        python: ["3.11", "3.13"]
    env:
      SCRIPTS: ${{ matrix.os == 'windows-latest' && 'Scripts' || 'bin' }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/download-artifact@v4
        with:
          name: handout
      - run: python -m zipfile -e handout.zip .
      - run: python -m venv .venv && ".venv/$SCRIPTS/pip" install .
        working-directory: hdstats
      - run: '"hdstats/.venv/$SCRIPTS/python" tools/try_handout.py'
