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
    timeout-minutes: 75
    permissions:
      contents: write # to push the branch
      pull-requests: write
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - uses: mamba-org/setup-micromamba@v2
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
