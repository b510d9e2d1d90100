.PHONY: generate

generate: ## Write the generated files that are committed
	go run ./cmd/fvgen > install.sql
