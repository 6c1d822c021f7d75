# Each target calls `trustrec` in a virtual environment that it sets up on first use.
# DB= names the database, and ARGS= passes any other options.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

# Values reach the command through the environment, so that quotes, blanks and $ stay as typed.
OPTIONS := DB RATINGS EVENTS TRUST DISTRUST HORIZON NETWORKS METHODS SPLIT OUTPUT Q
unexport $(OPTIONS)
$(foreach name,$(OPTIONS),$(eval export MAKE_$(name) := $$(value $(name))))
option = $(if $(MAKE_$(2)),--$(1) "$$MAKE_$(2)")
trustrec = @$(BIN)/trustrec $@ $(call option,db,DB) $(ARGS)

.PHONY: help demo load study propagate predict fit sql report test test-spark test-install lint check-setup bench

help:
	@echo 'make demo                              the whole job on generated data'
	@echo 'make load RATINGS=FILE TRUST=FILE      load your own data (also EVENTS=FILE, DISTRUST=FILE)'
	@echo 'make study                             say whether trust and distrust help (also SPLIT=, OUTPUT=)'
	@echo 'make propagate HORIZON=2               store the networks'
	@echo 'make predict METHODS=cf,trust_cf@trust score the methods (also SPLIT=kfold:5)'
	@echo 'make fit                               fit and store the ranker that serves lists'
	@echo 'make report OUTPUT=report.html         write the findings as one page'
	@echo 'make sql [Q="select ..."]              a shell, or one query'
	@echo 'make test, make test-spark, make test-install, make lint, make bench'

demo: $(VENV)/.base
	$(trustrec)

load: $(VENV)/.base
	$(trustrec) $(call option,ratings,RATINGS) $(call option,events,EVENTS) \
		$(call option,trust,TRUST) $(call option,distrust,DISTRUST)

study: $(VENV)/.base
	$(trustrec) $(call option,split,SPLIT) $(call option,output,OUTPUT)

propagate: $(VENV)/.base
	$(trustrec) $(call option,horizon,HORIZON) $(call option,networks,NETWORKS)

predict: $(VENV)/.base
	$(trustrec) $(call option,methods,METHODS) $(call option,split,SPLIT) $(call option,horizon,HORIZON)

fit: $(VENV)/.base
	$(trustrec) $(call option,methods,METHODS)

report: $(VENV)/.base
	$(trustrec) $(call option,output,OUTPUT)

sql: $(VENV)/.base
	$(trustrec) $(if $(MAKE_Q),-- "$$MAKE_Q")

# Many tests start a process. Where bytecode is not kept, each would compile the modules again.
test: $(VENV)/.test
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

# It needs Java 17 or later.
test-spark: $(VENV)/.test $(VENV)/.spark
	$(BIN)/pytest tests/spark $(ARGS)

test-install:
	bash .ci/install

lint: $(VENV)/.lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python .ci/lint_sql.py

# What the tests and lint need, in one go. Python compiles the few modules that they use as it meets them.
check-setup: | $(BIN)/python
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile --editable '.[test,spark,lint]' >&2
	@touch $(addprefix $(VENV)/.,base test spark lint)

bench: $(VENV)/.bench
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 15) or sys.exit("trustrec needs Python 3.15. Name it with PYTHON=.")'
	@echo 'Setting up $(VENV), once.' >&2
	@$(PYTHON) -m venv $(VENV)

$(VENV)/.base: pyproject.toml | $(BIN)/python
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable . >&2
	@touch $@

# pip compiles `implicit`, and the benchmark uses no GPU.
$(VENV)/.bench: export IMPLICIT_DISABLE_CUDA = 1
$(VENV)/.test $(VENV)/.lint $(VENV)/.bench $(VENV)/.spark: $(VENV)/.%: pyproject.toml | $(BIN)/python
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[$*]' >&2
	@touch $@ $(VENV)/.base
