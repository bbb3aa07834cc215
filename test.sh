#!/bin/bash
# Installs what is missing, builds, and runs every test. Any arguments go to pytest.
set -eu
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/scripts/setup.sh"

packages=("${build_packages[@]}" "${report_packages[@]}" "${test_packages[@]}")
# Only root can run the tests' private SLURM. The browser is a large download, so others may do without it.
((EUID != 0)) || packages+=("${slurm_packages[@]}" "${browser_packages[@]}")
provide_packages "${packages[@]}"
build build -DPATIENCE_TESTS=ON
run_tests build "$@"
