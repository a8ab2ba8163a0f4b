PYTHON ?= python3
BIN := .venv/bin
UV := .tools/uv/bin/uv
VENDOR := service/onus_solo/web/companion/vendor
# The tests start many servers, and each would compile every module again.
unexport PYTHONDONTWRITEBYTECODE

# These jobs are defined in tasks.py, which needs no make. `python3 tasks.py` says what each does.
.PHONY: run run-plain site test test-lowest lint format setup setup-node programs
run run-plain site test test-lowest:
	$(PYTHON) tasks.py $@ $(ARGS)

lint format setup setup-node programs:
	@$(PYTHON) tasks.py $@

.PHONY: docs openapi
docs: setup ## Write the generated parts of the rulings and base-game pages
	$(BIN)/python -m tests.wording.manual

openapi: setup ## Write openapi/openapi.json again from the code
	$(BIN)/onus-solo openapi > openapi/openapi.json

.PHONY: contract
contract: setup ## Run schemathesis at length, with every boundary value of every route
	TEST_CONTRACT=full $(BIN)/pytest tests/contract $(ARGS)

.PHONY: images
images: setup ## Make the README's pictures again
	$(BIN)/python -m tests.browser.images

.PHONY: fuzz
fuzz: setup ## Fuzz the request reader, then the CSV reader, for ten minutes each
	for reader in $(or $(READERS),body roster); do \
		$(UV) run --no-sync --with atheris python -m tests.reading.fuzz \
			$$reader .tools/fuzz/$$reader -max_total_time=600 $(ARGS) || exit; \
	done

.PHONY: bench
bench: setup ## Install the last commit, compiled, and time it over HTTP
	@$(BIN)/python -m tests.bench $(ARGS)

.PHONY: surface
surface: openapi ## Record what this version promises, for tests/compatibility
	$(BIN)/python -m tests.compatibility.record $(ARGS)

.PHONY: answers
answers: setup ## Record the seeded answers again, after a change that is meant to alter them
	$(BIN)/python -m tests.recorded.record

.PHONY: vendor
vendor: setup-node ## Copy the Preact and the Owlbear Rodeo SDK that package.json pins
	grep -v '^//# sourceMappingURL' node_modules/preact/dist/preact.mjs > $(VENDOR)/preact.js
	cp node_modules/preact/LICENSE $(VENDOR)/preact.LICENSE.txt
	node tooling/owlbear-sdk.js service/onus_solo/web/plugins/owlbear/vendor
