#!/usr/bin/env bash
# Runs a Python script with conda-forge's Optuna and scikit-learn, which the first run installs into the user's cache.
set -euo pipefail
prefix=${XDG_CACHE_HOME:-$HOME/.cache}/camel-mpi/optuna
if ! compgen -G "$prefix/conda-meta/scikit-learn-*" >/dev/null; then
    command -v micromamba >/dev/null || { echo "the comparison with Optuna needs micromamba on PATH" >&2 && exit 1; }
    micromamba create -q -y -p "$prefix" -c conda-forge optuna=4.8 scipy pytorch-cpu scikit-learn >&2
fi
PYTHONDONTWRITEBYTECODE=1 exec "$prefix/bin/python" "$@"
