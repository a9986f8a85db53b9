name: CI

on:
  pull_request:
  push:
    branches: [main]
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    env:
      COZYSTACK_TEST_SKIPPED: /tmp/skipped
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Install the programs
        run: go run ./internal/dev/which tofu tofu-1.9.1 terraform terraform-1.5.7 terraform-1.9.8 goreleaser terraform-provider-kubernetes
      - name: Fetch upstream's schemas
        run: go run ./internal/dev/upstream
      - run: .ci/check-generated
      - run: make lint
      - run: make demo
      # The recordings in ../shared are not public. With CI=false, the tests
      # that read them are skipped, and the last step lists those.
      - run: CI=false make test
      - run: CI=false COZYSTACK_TEST_CLI=terraform go test -count=1 -timeout 30m ./internal/test/acceptance/...
      - name: List the tests that were skipped
        if: ${{ !cancelled() }}
        run: |
          touch "$COZYSTACK_TEST_SKIPPED"
          { echo '### Tests that were skipped'; sort -u "$COZYSTACK_TEST_SKIPPED"; } | tee -a "$GITHUB_STEP_SUMMARY"
