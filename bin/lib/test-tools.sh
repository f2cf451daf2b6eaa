# Provides what the tests need beyond the product: a Python with independent readers and writers, h5dump and jhdf5.
# Sourced after setup.sh.

TEST_TOOLS=$(cache_dir)/test-python

# Prints the Debian packages that the tests still lack.
missing_to_test() {
    have h5dump || echo hdf5-tools
    have gcc && [ -e /usr/include/dlfcn.h ] || echo gcc libc6-dev
    [ -n "$(jhdf5_jar)" ] || echo "$JHDF5_PACKAGES"
    /usr/bin/python3 -c 'import ensurepip, h5py, pandas' 2>/dev/null ||
        echo python3-venv python3-h5py python3-numpy python3-pandas
}

has_test_python() { "$TEST_TOOLS/bin/python3" -c 'import h5py, pandas, safetensors' 2>/dev/null; }

# Takes Debian's packages where it can, and else conda-forge's. Returns whether it has all of Debian's.
set_up_test_tools() {
    local conda
    # shellcheck disable=SC2046 # one word per package
    if try_to_install $(missing_to_test); then
        has_test_python && return 0
        say "making a Python for the tests in $TEST_TOOLS"
        { /usr/bin/python3 -m venv --clear --system-site-packages "$TEST_TOOLS" &&
            "$TEST_TOOLS/bin/pip" install -q --no-deps safetensors; } >&2 </dev/null || die "cannot make $TEST_TOOLS"
        return 0
    fi
    if ! has_test_python || [ ! -x "$TEST_TOOLS/bin/h5dump" ]; then
        conda=$(command -v "${MAMBA_EXE:-micromamba}" "${CONDA_EXE:-conda}" mamba | head -n 1)
        [ -n "$conda" ] || die "the tests need h5py, pandas, safetensors and h5dump, and $INSTALL_PROBLEM." \
            "With micromamba, mamba or conda on PATH they are taken from conda-forge."
        say "installing the tests' tools from conda-forge into $TEST_TOOLS"
        rm -rf "$TEST_TOOLS"
        "$conda" create -q -y -p "$TEST_TOOLS" --override-channels -c conda-forge \
            python 'h5py=*=nompi*' pandas safetensors >&2 </dev/null || die "cannot make $TEST_TOOLS"
    fi
    export PATH=$PATH:$TEST_TOOLS/bin
    return 1
}
