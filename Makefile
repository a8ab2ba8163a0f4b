PYTHON ?= python3
BIN := .venv/bin
UV := .tools/uv/bin/uv
READY := .venv/.ready
VENDOR := service/onus_solo/web/companion/vendor
NODE_READY := node_modules/.ready
# The last folder is where `make programs` puts Node on a machine that has none.
NODE := PATH="$(CURDIR)/node_modules/.bin:$$PATH:$(CURDIR)/.tools/conda/nodejs/bin"
# The tests start many servers, and each would compile every module again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test programs lint format openapi docs

run: $(READY) ## Set everything up and serve on port 8000
	$(BIN)/onus-solo serve $(ARGS)

test: programs lint ## Set everything up, lint, and run every test
	$(BIN)/pytest -n auto --dist loadfile --no-loadscope-reorder $(ARGS)

programs: $(READY) ## Get the programs that tests run, where they are missing
	$(BIN)/python -m tests.support.programs

lint: $(READY) $(NODE_READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(NODE) biome ci --error-on-warnings
	$(NODE) openapi-typescript openapi/openapi.json --output node_modules/.cache/wire.d.ts
	$(NODE) tsc

docs: $(READY) ## Write the generated parts of the rulings and base-game pages
	$(BIN)/python -m tests.wording.manual

format: $(READY) $(NODE_READY)
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(NODE) biome check --write

openapi: $(READY) ## Write openapi/openapi.json again from the code
	$(BIN)/onus-solo openapi > openapi/openapi.json

.PHONY: contract
contract: $(READY) ## Run schemathesis at length, with every boundary value of every route
	TEST_CONTRACT=full $(BIN)/pytest tests/contract $(ARGS)

$(UV):
	$(PYTHON) -m venv .tools/uv
	.tools/uv/bin/pip install --quiet uv

$(READY): pyproject.toml uv.lock | $(UV)
	ONUS_COMPILE=off $(UV) sync --quiet --frozen --compile-bytecode --python $(PYTHON)
	touch $@

$(NODE_READY): package.json package-lock.json | $(READY)
	$(BIN)/python -m tests.support.programs node npm
	$(NODE) npm ci --silent
	touch $@

.PHONY: images
images: $(READY) ## Make the README's pictures again
	$(BIN)/python -m tests.browser.images

.PHONY: fuzz
fuzz: $(READY) ## Fuzz the request reader, then the CSV reader, for ten minutes each
	for reader in $(or $(READERS),body roster); do \
		$(UV) run --no-sync --with atheris python -m tests.reading.fuzz \
			$$reader .tools/fuzz/$$reader -max_total_time=600 $(ARGS) || exit; \
	done

.PHONY: bench
bench: $(READY) ## Install the last commit, compiled, and time it over HTTP
	@$(BIN)/python -m tests.bench $(ARGS)

.PHONY: surface
surface: openapi ## Record what this version promises, for tests/compatibility
	$(BIN)/python -m tests.compatibility.record $(ARGS)

.PHONY: answers
answers: $(READY) ## Record the seeded answers again, after a change that is meant to alter them
	$(BIN)/python -m tests.recorded.record

.PHONY: vendor
vendor: $(NODE_READY) ## Copy the Preact that package.json pins into the companion
	grep -v '^//# sourceMappingURL' node_modules/preact/dist/preact.mjs > $(VENDOR)/preact.js
	cp node_modules/preact/LICENSE $(VENDOR)/preact.LICENSE.txt
