#!/usr/bin/env bash
# Installs what a user without root takes from conda-forge: a JDK, Maven and an MPI.
# Usage: conda-user.sh FOLDER MPI_PACKAGE
set -euo pipefail
command -v micromamba >/dev/null || { echo "this test needs micromamba on PATH" >&2 && exit 1; }
micromamba create -q -y -p "$1" -c conda-forge "$2" 'openjdk>=22' maven >&2
