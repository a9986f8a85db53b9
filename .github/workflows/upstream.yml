name: Upstream

on:
  schedule:
    - cron: "17 5 * * *"
  workflow_dispatch:

permissions: {}

concurrency:
  group: upstream

jobs:
  bump:
    runs-on: ubuntu-latest
    # Well above the tests' own limit, so that a test that hangs still ends in a draft.
    timeout-minutes: 120
    permissions:
      contents: write # to push the branch
      pull-requests: write
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e # v7.0.0
        with:
          go-version-file: go.mod
      - uses: mamba-org/setup-micromamba@d7c9bd84e824b79d2af72a2d4196c7f4300d3476 # v3.0.0
        with:
          init-shell: none
      - run: go build -o bin/ ./cmd/cozygen
      # The recordings in ../shared are not public. With CI=false, the tests
      # that read them are skipped.
      - name: Follow upstream
        run: |
          gh auth setup-git
          bin/cozygen bump --test 'go run ./internal/dev/upstream && CI=false make test' >> "$GITHUB_STEP_SUMMARY"
        env:
          GH_TOKEN: ${{ github.token }}
          GIT_AUTHOR_NAME: github-actions[bot]
          GIT_AUTHOR_EMAIL: 41898282+github-actions[bot]@users.noreply.github.com
