# Needs only Go and make. Other programs come from PATH, or are installed into .tools/.

VERSION ?= $(or $(patsubst v%,%,$(shell git describe --tags --abbrev=0 --match 'v[0-9]*' --exclude '*-*' 2>/dev/null)),0.1.0)

BUILD = go build -ldflags '-s -w -X main.version=$(VERSION)' -o bin/
PROVIDER = bin/terraform-provider-cozystack$(shell go env GOEXE)
# Most tests wait for a CLI or a timer, so more of them run at once than there are cores.
TEST = go test -count=1 -timeout 60m -parallel 8
PACKAGES = ./...
# The race detector needs a second build of every dependency, which is much quicker without optimisation.
RACE = -race -gcflags='all=-N -l -dwarf=false' ./internal/runtime/...
# These repeat one scenario for every request, rule or type. That takes minutes there, and adds no concurrency.
RACE_SKIP = FaultAt(Any|Every)Request|AnySequenceOfConfigurations|DetailsReadNoSecret|EveryRuleHasCases|PlanEveryType
DOCS = go run ./internal/dev/docs

# $(call text,NAME) is a variable as one shell word, which neither make nor the
# shell expands. Exporting a variable would expand it too.
text = '$(subst ','\'',$(value $1))'
option = $(if $(value $2),$1=$(call text,$2))
unexport OPENAPI CATALOG RETIRE COZYSTACK RELEASE REPO DESCRIPTIONS KUBECONFIG

.PHONY: help build provider install demo generate verify docs check test test-short test-race race-build testacc lint vulncheck bench fixtures

help: ## List the targets.
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-10s %s\n", $$1, $$2 }' Makefile

build: ## Write the provider, cozygen and cozysandbox to bin/.
	$(BUILD) ./cmd/...

provider:
	$(BUILD) ./cmd/terraform-provider-cozystack

install: provider ## Put the provider where `tofu init` and `terraform init` find it.
	@go run ./internal/dev/install $(PROVIDER) $(VERSION)

demo: provider ## Apply examples/demo with OpenTofu against the sandbox, then clean up.
	@go run ./internal/dev/demo $(PROVIDER) $(VERSION)

generate: ## Regenerate code and docs. To fold in a release: COZYSTACK=<folder or tag> [RELEASE=<name>] [REPO=<url>] [OPENAPI=<files>]. Your own charts: CATALOG=<folder> RELEASE=<name> [DESCRIPTIONS=1]. To forget a preview: RETIRE=<name>
	go run ./cmd/cozygen generate $(call option,--cozystack,COZYSTACK) $(call option,--catalog,CATALOG) $(call option,--retire,RETIRE) $(call option,--release,RELEASE) $(call option,--repo,REPO) $(call option,--openapi,OPENAPI) $(if $(filter-out 0 false,$(value DESCRIPTIONS)),--descriptions)
	$(DOCS)

verify: ## Hold the rules against Helm, and print Markdown: COZYSTACK=<folder> RELEASE=<name>
	@helm=$$(go run ./internal/dev/which helm) && go run ./cmd/cozygen verify --helm "$$helm" $(call option,--cozystack,COZYSTACK) $(call option,--release,RELEASE)

docs: ## Regenerate the Registry's pages alone.
	$(DOCS)

check: ## Run every check of the public workflow. It needs no ../shared.
	.ci/run --public

test: ## Run the tests; a few skip without ../shared. COZYSTACK_TEST_CLI=terraform runs the acceptance tests on Terraform.
	$(TEST) $(PACKAGES)

test-short: ## Run the tests that need no CLI.
	go test -short $(PACKAGES)

test-race: ## Run the runtime's short tests with the race detector. RACE_SKIP= adds the slowest.
	GORACE=atexit_sleep_ms=0 $(TEST) -short -skip '$(RACE_SKIP)' $(RACE)

# Compiles what test-race needs, and links and runs nothing.
race-build:
	go list -export -test $(RACE) >/dev/null

# Only the command line counts: the KUBECONFIG of a shell may well be production.
testacc: ## Run the acceptance tests against a real Cozystack, which they write to: KUBECONFIG=<file>
	$(if $(and $(findstring command line,$(origin KUBECONFIG)),$(value KUBECONFIG)),,$(error These tests create and delete applications. Name the cluster on the command line: make testacc KUBECONFIG=<file>))
	@file=$(call text,KUBECONFIG); \
	case "$$file" in "~/"*) file="$$HOME/$${file#??}";; /* | ?:*) ;; *) file="$$PWD/$$file";; esac; \
	test -f "$$file" || { echo "KUBECONFIG names no file. A path belongs there." >&2; exit 1; }; \
	COZYSTACK_TEST_KUBECONFIG="$$file" $(TEST) -v ./internal/test/acceptance -run '^TestAcc'

lint: ## Check the Go code, go.mod and the workflows.
	go vet ./...
	program=$$(go run ./internal/dev/which golangci-lint) && "$$program" run --allow-serial-runners
	program=$$(go run ./internal/dev/which actionlint) && "$$program"
	go mod tidy -diff

vulncheck: ## Look for known vulnerabilities that the programs can reach. It asks vuln.go.dev.
	go run golang.org/x/vuln/cmd/govulncheck@v1.10.0 ./cmd/...

fixtures: ## Record what this release writes, for later ones to read: VERSION=<version>
	$(if $(findstring command line,$(origin VERSION)),,$(error Name the release that you are making: make fixtures VERSION=<version>))
	COZYSTACK_TEST_CLI=tofu COZYSTACK_TEST_RECORD=$(call text,VERSION) $(TEST) ./internal/test/acceptance -run '^TestThisReleaseOpensWhatItRecords$$'

bench: ## Measure the provider against the sandbox, or a real server that it writes to: [KUBECONFIG=<file>] [BENCH='-parts plan']
	go run ./internal/dev/bench $(if $(findstring command line,$(origin KUBECONFIG)),$(call option,-kubeconfig,KUBECONFIG)) $(BENCH)
