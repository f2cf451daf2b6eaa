#!/usr/bin/env bash
# Unpacks Debian's ARM64 Java and Open MPI into the user's cache, unless they are there, and prints the path of a
# program that runs that Java under QEMU. The machine's own mpirun can start it as a rank.
set -euo pipefail
ROOT=$(cd "$(dirname "$(readlink -f "$0")")/../.." && pwd)
# shellcheck source=../../bin/lib/setup.sh
. "$ROOT/bin/lib/setup.sh"

system=$(cache_dir)/arm64

unpack_packages() (
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    mkdir -p "$work"/{lists,cache/archives}/partial
    touch "$work/status"
    # A private apt state fetches for another architecture without changing the machine's.
    apt=(apt-get -qq -y -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::State::status="$work/status"
        -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" -o Debug::NoLocking=true
        -o APT::Sandbox::User="$(id -un)")
    "${apt[@]}" update || true
    "${apt[@]}" install --download-only --no-install-recommends openjdk-17-jre-headless libopenmpi3
    for package in "$work"/cache/archives/*.deb; do
        dpkg-deb -x "$package" "$system"
    done
)

mend_links() {
    local link jni
    # An absolute link would lead out to the machine's own files.
    find "$system" -type l -lname '/*' | while read -r link; do
        ln -sfn "$system$(readlink "$link")" "$link"
    done
    jni=$(find "$system/usr/lib" -type f -name 'libmpi_java.so.*' | head -n 1)
    mkdir -p "$system/usr/lib/aarch64-linux-gnu/openmpi/lib"
    ln -sfn "$jni" "$system/usr/lib/aarch64-linux-gnu/libmpi_java.so"
    ln -sfn "$jni" "$system/usr/lib/aarch64-linux-gnu/openmpi/lib/libmpi_java.so"
    # QEMU looks here first, so the launcher's paths to native libraries lead to the ARM64 ones.
    [ "$(uname -m)" = aarch64 ] || ln -sfn aarch64-linux-gnu "$system/usr/lib/$(uname -m)-linux-gnu"
}

have qemu-aarch64 || install_packages qemu-user
if [ ! -x "$system/java" ]; then
    rm -rf "$system"
    mkdir -p "$system"
    unpack_packages >&2
    mend_links
    printf '#!/usr/bin/env bash\nexec qemu-aarch64 -L %q %q "$@"\n' \
        "$system" "$system/usr/lib/jvm/java-17-openjdk-arm64/bin/java" >"$system/java"
    chmod +x "$system/java"
fi
echo "$system/java"
