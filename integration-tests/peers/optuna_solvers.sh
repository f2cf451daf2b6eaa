#!/usr/bin/env bash
# Runs optuna_solvers.py with conda-forge's Optuna, which the first run installs into the user's cache.
set -euo pipefail
prefix=${XDG_CACHE_HOME:-$HOME/.cache}/camel-mpi/optuna
if [ ! -x "$prefix/bin/optuna" ]; then
    command -v micromamba >/dev/null || { echo "the comparison with Optuna needs micromamba on PATH" >&2 && exit 1; }
    micromamba create -q -y -p "$prefix" -c conda-forge optuna scipy pytorch-cpu >&2
fi
exec "$prefix/bin/python" "$(dirname "$0")/optuna_solvers.py" "$@"
