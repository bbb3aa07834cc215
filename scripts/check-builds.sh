#!/bin/bash
# Builds with other libraries than Debian's, without warnings, and checks that each build verifies the others' files.
# It needs micromamba, mamba or conda, and no root. The arguments choose some of these (default: all):
#
#   system    the system's packages, file by file
#   conda     environment.yml, by way of run.sh and test.sh: the main job, the tests and a report
#   mpich     the same packages, but MPICH and a parallel HDF5, file by file
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

results=$root/build-checks
mkdir -p "$results"
strictly=(-DPATIENCE_WERROR=ON -DCMAKE_UNITY_BUILD=OFF)

# run_jobs NAME FOLDER
run_jobs() {
    local patience=$root/$2/patience
    choose_mpirun
    "${mpirun[@]}" "$patience" run "$root/jobs/four-kings-omniscient.toml" -o "$results/$1-main.h5" --force
    # These need CaDiCaL, whose node counts differ between versions.
    "${mpirun[@]}" "$patience" run - -o "$results/$1-deals.h5" --force --set rules.work_piles=2 --set seeds.range=0-9 \
        <<<'game = "four-kings"'
    "${mpirun[@]}" "$patience" run "$root/jobs/peg-triangle.toml" -o "$results/$1-census.h5" --force
    ln -sf "$patience" "$results/$1.program"
}

check_system() {
    build build-system "${strictly[@]}"
    run_jobs system build-system
}

check_conda() {
    export PATIENCE_PACKAGES=conda
    "$root/run.sh"
    "$root/run.sh" report "$root/build/four-kings-omniscient.h5" -o "$results/report.html"
    "$root/test.sh"
    use_conda "$root/.conda" "$root/environment.yml"
    if grep 'warning:' "$root/build/build.log"; then return 1; fi
    run_jobs conda build
}

check_mpich() {
    sed -e 's/- openmpi.*/- mpich/' -e 's/- hdf5$/- hdf5 * mpi_mpich_*/' -e '/# Reports/,$d' "$root/environment.yml" \
        >"$results/mpich.yml"
    use_conda "$results/mpich-packages" "$results/mpich.yml"
    build build-mpich "${strictly[@]}"
    run_jobs mpich build-mpich
}

(($# > 0)) || set -- system conda mpich
for name in "$@"; do
    echo "== $name"
    ("check_$name")
done

for program in "$results"/*.program; do
    for file in "$results"/*.h5; do
        echo "== $(basename "$program" .program) verifies $(basename "$file")"
        "$program" verify "$file" --strict | tail -n 2
    done
done
