SCHEMA ?= flexviews
PREFIX ?= /usr/local
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
SERVERS ?= mysql-8.4 mariadb
PLATFORMS ?= linux_amd64 linux_arm64 darwin_amd64 darwin_arm64

GOLANGCI_LINT = github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.12.2
BUILD = CGO_ENABLED=0 go build -trimpath -ldflags '-s -w -X flexviews/internal/cli.version=$(VERSION)'
PROGRAMS = ./cmd/fvgen ./cmd/flexcdc
SHIPPED = install.sql dist/uninstall.sql dist/flexcdc.service dist/flexcdc.cnf

# Recipes read the name from the environment, so that no character in it means anything to make or the shell.
override SCHEMA := $(value SCHEMA)
export SCHEMA

.PHONY: build help generate install.sql check-generated lint test test-all dumps demo bench dist check-dist install clean

build: ## Build fvgen and flexcdc into bin/
	$(BUILD) -o bin/ $(PROGRAMS)

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z.-]+:.*## / {printf "  %-16s %s\n", $$1, $$2}' Makefile

generate: ## Write the generated files that are committed
	go build -o bin/ ./cmd/fvgen
	bin/fvgen -o install.sql
	bin/fvgen uninstall -o dist/uninstall.sql
	bin/fvgen go --package=api -o internal/api/api.go
	bin/fvgen reference -o docs/routines.md

install.sql: ## Write the install script, for another schema with SCHEMA=NAME
	go run ./cmd/fvgen --schema="$$SCHEMA" -o $@

check-generated: ## Fail if a generated file is stale
	go build -o bin/ ./cmd/fvgen
	bin/fvgen | cmp - install.sql
	bin/fvgen uninstall | cmp - dist/uninstall.sql
	bin/fvgen go --package=api | cmp - internal/api/api.go
	bin/fvgen reference | cmp - docs/routines.md
	go mod tidy -diff

lint: ## Run go vet and golangci-lint
	go vet -tags=archive ./...
	go run $(GOLANGCI_LINT) run

test: ## Run every test against private MySQL 8.4 and MariaDB servers, or SERVERS
	@status=0; for server in $(SERVERS); do \
		echo "Testing on $$server"; \
		FLEXVIEWS_SERVER=$$server go test -count=1 -timeout=20m $(TESTFLAGS) ./... || status=1; \
	done; exit $$status

test-all: ## The same, with MySQL 8.0 and 9.6 too
	$(MAKE) test SERVERS='mysql-8.0 mysql-8.4 mysql-9.6 mariadb'

dumps: ## Write the dumps of the current catalog format that the upgrade test reads
	for server in mysql-8.4 mariadb; do FLEXVIEWS_SERVER=$$server go test -count=1 ./test -run=Upgrades -write-dump || exit 1; done

demo: ## Show a view at work on a private throwaway server
	@go run ./tools/demo

bench: ## Measure; BENCH=--help lists the flags
	@go run ./tools/bench $(BENCH)

dist: ## Build an archive for each of PLATFORMS, and their checksums, into dist/
	rm -rf dist/flexviews_* dist/SHA256SUMS
	for platform in $(PLATFORMS); do \
		name=flexviews_$(VERSION:v%=%)_$$platform && mkdir dist/$$name && \
		GOOS=$${platform%_*} GOARCH=$${platform#*_} $(BUILD) -o dist/$$name/ $(PROGRAMS) && \
		cp -R $(SHIPPED) $(wildcard *.md) docs dist/$$name/ && \
		tar -czf dist/$$name.tar.gz -C dist $$name && rm -r dist/$$name || exit 1; \
	done
	cd dist && shasum -a 256 flexviews_*.tar.gz > SHA256SUMS

check-dist: ## Run the main job from this machine's archive, outside the checkout
	$(MAKE) dist PLATFORMS=$$(go env GOOS)_$$(go env GOARCH)
	go test -count=1 -tags=archive -run=Archive ./test

install: build ## Install the programs in PREFIX/bin, and what ships with them in PREFIX/share/flexviews
	install -d "$(DESTDIR)$(PREFIX)/bin" "$(DESTDIR)$(PREFIX)/share/flexviews"
	install -m 755 bin/fvgen bin/flexcdc "$(DESTDIR)$(PREFIX)/bin"
	install -m 644 $(SHIPPED) "$(DESTDIR)$(PREFIX)/share/flexviews"

clean: ## Remove what was built
	rm -rf bin dist/flexviews_* dist/SHA256SUMS
