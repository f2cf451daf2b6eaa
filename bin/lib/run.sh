# Starts the command line's JVM. Sourced with bindings.sh and memory.sh by bin/camel-mpi, in a checkout and in the
# distribution.

# Usage: run_camel_mpi FOLDER_OF_JARS ARGUMENT...
run_camel_mpi() {
    local lib=$1 java options archive size user_options
    shift
    [[ $lib != *:* ]] || die "Java cannot load jars from $lib, because of the colon; move the folder"
    java=$(find_java) || exit 1
    use_utf8
    options=(-XX:-UsePerfData --enable-native-access=ALL-UNNAMED -cp "$lib/*" "-Dcamelmpi.scripts=$ROOT/bin/lib")
    options+=("-Dcamelmpi.command=$0")
    # Java does not look at TMPDIR.
    [ ! -d "${TMPDIR:-}" ] || [ ! -w "$TMPDIR" ] || options+=("-Djava.io.tmpdir=$TMPDIR")
    read -ra user_options <<<"${CAMEL_MPI_OPTS:-}"
    [[ "${user_options[*]:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-}" == *-XX:+Use*GC* ]] ||
        options+=(-XX:+UseSerialGC)
    if archive=$(class_archive "$java" "$lib" "${options[@]}"); then
        options+=("-XX:SharedArchiveFile=$archive" "-Dcamelmpi.archive=$archive")
        # At its own address the archive needs no rewriting, so it loads sooner and all the JVMs share its pages.
        options+=(-XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0)
        options+=(-Xlog:disable '-Xlog:all=error,cds*=off:stderr')
    fi
    # These commands leave the computing to the ranks, so the optimising compiler would only take a core from them.
    if [[ ${1:-} =~ ^(map|doctor)$ || (${1:-} = weights && ! "$* ${PMIX_RANK:+attached}${PMI_RANK:+attached}" =~ attached|embedded) ]]; then
        options+=(-XX:TieredStopAtLevel=1)
    fi
    if [ -t 2 ] && [ "${TERM:-dumb}" != dumb ]; then
        size=$(stty size <&2 2>/dev/null) || size=
        size=${size#* }
        options+=("-Dcamelmpi.columns=$((${size:-0} > 0 ? size : 80))")
    fi
    # When this JVM is a rank itself, it needs what a launcher gives to the others.
    if [ -n "${OMPI_COMM_WORLD_RANK:-}${PMIX_RANK:-}${PMI_RANK:-}" ]; then
        export OMPI_MCA_fcoll=${OMPI_MCA_fcoll-individual}
        export OMPI_MCA_fbtl_posix_write_datasieving=${OMPI_MCA_fbtl_posix_write_datasieving-0}
        export OMPI_MCA_opal_signal=${OMPI_MCA_opal_signal-} UCX_ERROR_SIGNALS=${UCX_ERROR_SIGNALS-}
        export IPATH_NO_BACKTRACE=1 HFI_NO_BACKTRACE=1
    fi
    [[ "${user_options[*]:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-}" == *-XX:MaxRAM* ]] || fit_heap
    exec "$java" "${options[@]}" ${user_options[@]+"${user_options[@]}"} io.github.camelmpi.cli.Main "$@"
}

# Adds to the caller's options what keeps the JVM within the job's memory. A JVM that is a rank takes a rank's share.
# shellcheck disable=SC2154 # memory.sh sets them
fit_heap() {
    find_memory ''
    if [ -n "${OMPI_COMM_WORLD_RANK:-}${PMIX_RANK:-}${PMI_RANK:-}" ]; then
        share_memory
        options+=("-XX:MaxRAMPercentage=$heap_percent" ${memory_mib:+"-XX:MaxRAM=${memory_mib}m"})
    elif [ -n "$memory_mib" ] && [ "$memory_mib" -lt 120000 ]; then
        # With more memory than that, Java's own bound of 32 GB for the heap is the lower one.
        options+=("-XX:MaxRAM=${memory_mib}m")
    fi
}

# Java keeps every jar open, and takes one that it cannot open for a missing class. It raises the soft limit itself.
# Usage: require_open_files FOLDER_OF_JARS
require_open_files() {
    local jars=("$1"/*.jar) limit
    limit=$(ulimit -Hn)
    [ "$limit" = unlimited ] || [ "$limit" -ge $((${#jars[@]} + 44)) ] ||
        die "the limit on open files is $limit (ulimit -n), too few for Java and MPI." \
            "Raise it to 1024 or more; a lowered hard limit lasts until a new shell or job."
}

# Prints JAVA_HOME's java, or else the one on PATH, whichever is first to be 17 or newer.
find_java() {
    local java found=
    for java in ${JAVA_HOME:+"$JAVA_HOME/bin/java"} "$(command -v java)"; do
        [ -x "$java" ] || continue
        if [ "$(java_feature "$java")" -ge 17 ]; then
            echo "$java"
            return
        fi
        found+=" $java is older."
    done
    die "Java 17 or newer is needed.$found Install it (on Debian: default-jre-headless), or set JAVA_HOME."
}

# In the C locale, Java turns other letters in file names and arguments into question marks.
use_utf8() {
    [ "$(locale charmap 2>/dev/null)" = ANSI_X3.4-1968 ] || return 0
    if [ -n "${LC_ALL:-}" ]; then export LC_ALL=C.UTF-8; else export LC_CTYPE=C.UTF-8; fi
} 2>/dev/null

# Prints a class data sharing archive of these jars for this Java, from which the host and the ranks start
# sooner. The first run makes it. Without one, everything works, only more slowly.
class_archive() (
    local java=$1 lib=$2 folder place state archive status
    shift 2
    set +e
    [ "${CAMEL_MPI_ARCHIVE:-}" != off ] || exit 1
    folder=$(cache_dir)/archives
    place=$(cksum <<<"$lib $(readlink -f "$java")")
    state=$(stat -L -c '%n %s %Y' "$java" "$lib"/*.jar | cksum)
    archive=$folder/${place%% *}-${state%% *}.jsa
    if [ ! -e "$archive" ]; then
        mkdir -p "$folder" && exec 9>"$folder/${place%% *}.lock" && flock -n 9 && [ ! -e "$archive" ] || exit 1
        rm -f "$folder/${place%% *}"-*
        find "$folder" -type f -atime +30 -mtime +30 -delete
        # A static archive, since one made at a JVM's exit cannot hold the parser's old class files.
        timeout --foreground 300 "$java" "$@" -XX:TieredStopAtLevel=1 "-XX:DumpLoadedClassList=$archive.list" \
            io.github.camelmpi.cli.ClassArchiveTrainer </dev/null >/dev/null 9>&- &&
            "$java" "$@" -Xshare:dump "-XX:SharedClassListFile=$archive.list" "-XX:SharedArchiveFile=$archive.new" \
                </dev/null >/dev/null 9>&-
        status=$?
        rm -f "$archive.list"
        [ "$status" = 0 ] || rm -f "$archive.new"
        # A JVM that cannot make an archive leaves an empty one, so that this is not tried on every run.
        [ "$status" -lt 128 ] && touch "$archive.new" && mv -f "$archive.new" "$archive"
    fi
    [ -s "$archive" ] && echo "$archive"
) 2>/dev/null
