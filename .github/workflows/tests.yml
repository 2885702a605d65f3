name: tests

on:
  push:
  pull_request:
  workflow_call:

permissions:
  contents: read

env:
  FCM_TEACH_CHROMIUM: /usr/bin/google-chrome
  FCM_TEACH_FIREFOX: /usr/bin/firefox
  FCM_TEACH_REQUIRE_BROWSER: "1"

jobs:
  newest:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.14"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq zsh
      - run: bash .ci/run

  lowest:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install uv
      - run: uv pip install --system --resolution lowest-direct -e '.[test]'
      - run: OMP_NUM_THREADS=1 pytest --nbval -n auto --dist loadscope

  colab:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: bash .ci/colab

  windows-and-macos:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python run.py start --no-launch
      - run: python run.py progress
      - run: python run.py test -m "not browser"

  conda:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-file: environment.yml
      - run: pytest --nbval notebooks
        shell: bash -el {0}
