#!/bin/bash
# Installs what is missing and builds. Then passes any arguments to patience; with none, runs the main job on every
# core, verifies it, and prints the answer.
set -eu
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/scripts/setup.sh"

packages=("${build_packages[@]}")
[[ ${1:-} != report ]] || packages+=("${report_packages[@]}")
provide_packages "${packages[@]}"
build build
patience=$root/build/patience
(($# == 0)) || exec "$patience" "$@"

choose_mpirun
results=$root/build/four-kings-omniscient.h5
echo "Solving every ordering on $cores cores, then replaying every win." >&2
"${mpirun[@]}" "$patience" run "$root/jobs/four-kings-omniscient.toml" -o "$results" --force >/dev/null
"${mpirun[@]}" "$patience" verify "$results" --strict
