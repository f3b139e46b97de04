# A thin front for CMake. CONTRIBUTING.md describes every target.
MAKEFLAGS += --no-print-directory
JOBS ?= $(shell nproc)
export JOBS IO CTEST_FLAGS FUZZ_SECONDS
BUILD = cmake --build "$$(scripts/configure release $(OPTIONS))" --parallel $(JOBS)

.PHONY: all dev asan tsan fuzz format clean

all:
	@$(BUILD) $(if $(T),--target $(T))

dev asan tsan:
	@scripts/build-and-test $@ $(T)

fuzz:
	@scripts/fuzz $(T)

clean:
	rm -rf build build-*/
