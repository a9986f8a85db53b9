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
        run: go run ./internal/dev/which tofu terraform goreleaser terraform-provider-kubernetes
      - run: .ci/check-generated
      - run: make lint
      - run: make demo
      # The reference data in ../shared is not public. With CI=false, the tests
      # that read it are skipped.
      - run: CI=false make test
      - run: CI=false COZYSTACK_TEST_CLI=terraform go test -count=1 -timeout 30m ./internal/test/acceptance/...
