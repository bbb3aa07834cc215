# shellcheck shell=bash
# Shared by the other scripts: installs what is missing, and builds. All that it says goes to stderr.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cores=$(nproc)

# shellcheck disable=SC2034  # The scripts that source this one choose among the lists.
{
    build_packages=(g++ make cmake openmpi-bin libopenmpi-dev libboost-dev libboost-mpi-dev libboost-serialization-dev
        libhdf5-dev libdeflate-dev libssl-dev libcli11-dev libtomlplusplus-dev nlohmann-json3-dev libfmt-dev
        libcadical-dev libicu-dev)
    report_packages=(python3-h5py python3-numpy python3-pandas python3-matplotlib)
    test_packages=(libgtest-dev libgmock-dev librapidcheck-dev python3-pytest python3-pytest-xdist hdf5-tools git
        dpkg-dev file)
    browser_packages=(chromium chromium-driver python3-selenium)
    slurm_packages=(slurm-wlm munge iproute2)
    lint_packages=(clang-format clang-tidy flake8 mypy shellcheck)
}

missing_packages=()

conda_tool() { type -P micromamba || type -P mamba || type -P conda; }

# Fails if any package is still missing.
install_packages() {
    local package as_root=()
    missing_packages=()
    for package in "$@"; do
        dpkg-query -W -f='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
            missing_packages+=("$package")
    done
    ((${#missing_packages[@]} > 0)) || return 0

    ((EUID == 0)) || as_root=(sudo)
    # With another way to go on, a user who may have no rights is not asked for a password.
    if ((EUID != 0)) && conda_tool >/dev/null; then as_root+=(--non-interactive); fi
    command -v apt-get >/dev/null && "${as_root[@]}" true 2>/dev/null || return 1
    echo "Installing: ${missing_packages[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2 </dev/null &&
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
            "${missing_packages[@]}" >/dev/null </dev/null && missing_packages=()
}

# use_conda FOLDER FILE: makes the environment that the file describes, unless it is there, and builds with it.
use_conda() {
    local folder=$1 file=$2 tool
    if ! cmp -s "$file" "$folder/made-from.yml"; then
        tool=$(conda_tool) || { echo "There is no micromamba, mamba or conda on the PATH." >&2 && return 1; }
        echo "Installing the packages of $file in $folder." >&2
        rm -rf "$folder"
        CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true "$tool" env create --quiet --prefix "$folder" --file "$file" \
            >&2 </dev/null || return
        cp "$file" "$folder/made-from.yml"
    fi
    missing_packages=()
    export PATH=$folder/bin:$PATH CMAKE_PREFIX_PATH=$folder CC=$folder/bin/gcc CXX=$folder/bin/g++ \
        PATIENCE_PYTHON=$folder/bin/python3
}

# Debian's packages if apt can give them, else conda-forge's, else whatever is installed. PATIENCE_PACKAGES may say
# "conda" or "installed". A checkout that has a conda environment keeps to it.
provide_packages() {
    local choice=${PATIENCE_PACKAGES:-}
    [[ -n $choice || ! -f $root/.conda/made-from.yml ]] || choice=conda
    [[ $choice != installed ]] || return 0
    if [[ $choice != conda ]] && install_packages "$@"; then return 0; fi
    if [[ $choice == conda ]] || conda_tool >/dev/null; then
        # What an earlier build found is of no use with new packages.
        cmp -s "$root/environment.yml" "$root/.conda/made-from.yml" || rm -f "$root/build/CMakeCache.txt"
        use_conda "$root/.conda" "$root/environment.yml"
        return
    fi
    echo "Cannot use apt here, and there is no micromamba, mamba or conda on the PATH." >&2
    echo "These Debian packages, or their like, are needed: ${missing_packages[*]}" >&2
    echo "Trying with what is installed." >&2
}

# Of CMake's output, shows each file as it is begun: on one line of a terminal, or a line each in a log.
show_build_progress() {
    local line drawn='' begun='^(\[ *[0-9]+%\]) Building .*/([^/]+)\.dir/'
    while IFS= read -r line; do
        [[ $line =~ $begun && ${BASH_REMATCH[2]} != version ]] || continue
        line="${BASH_REMATCH[1]} Compiling ${BASH_REMATCH[2]}"
        if [[ -t 2 ]]; then printf '\r\033[K%s' "$line" && drawn=yes; else echo "$line"; fi
    done >&2
    [[ -z $drawn ]] || printf '\r\033[K' >&2
}

# build FOLDER [CMAKE_OPTION...]
build() {
    local folder=$root/$1 log
    shift
    mkdir -p "$folder"
    log=$folder/build.log
    [[ -x $folder/patience ]] || echo "Building in $folder; the first time takes a few minutes." >&2
    if (set -o pipefail && { cmake -S "$root" -B "$folder" "$@" && cmake --build "$folder" --parallel "$cores"; } 2>&1 |
        tee "$log" | show_build_progress); then
        return 0
    fi
    tail -n 40 "$log" >&2
    echo "The build failed; $log has all of it." >&2
    ((${#missing_packages[@]} == 0)) ||
        echo "Perhaps missing: ${missing_packages[*]}. docs/slurm.md shows how to build without root." >&2
    return 1
}

# Another python3 may come first on PATH, and not see the system's packages.
system_python() {
    if [[ -n ${PATIENCE_PYTHON:-} ]]; then
        echo "$PATIENCE_PYTHON"
    elif /usr/bin/python3 -c 'import h5py' 2>/dev/null; then
        echo /usr/bin/python3
    else
        echo python3
    fi
}

# Sets `mpirun` to the command that starts a rank on each core.
# shellcheck disable=SC2034  # For the scripts that source this one.
choose_mpirun() {
    mpirun=(mpirun -n "$cores")
    [[ $(command mpirun --version 2>&1) == *[Oo]pen?[Mm][Pp][Ii]* ]] || return 0
    mpirun+=(--oversubscribe --bind-to none)
    ((EUID != 0)) || mpirun+=(--allow-run-as-root)
}

# run_tests FOLDER [PYTEST_OPTION...]
run_tests() {
    local folder=$root/$1
    shift
    ctest --test-dir "$folder" --parallel "$cores" --output-on-failure || return
    # One more than the cores, as the cluster tests mostly wait.
    (cd "$root" && PATIENCE=$folder/patience "$(system_python)" -m pytest --dist loadgroup \
        -n "$((cores > 8 ? 8 : cores + 1))" "$@")
}
