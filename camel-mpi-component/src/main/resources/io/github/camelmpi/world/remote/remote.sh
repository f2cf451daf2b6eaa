# shellcheck shell=bash disable=SC2154 # RemoteScript sets the variables
# What a host has bash do on its cluster. It sends this file with every call, so nothing needs to be installed there.
# A call may come twice, if the connection dropped before its answer.

fail() {
    echo "$*" >&2
    exit 1
}

# ssh gives a command neither the login shell's variables nor its "module".
load_profile() {
    local file path=$PATH
    # shellcheck source=/dev/null
    [ ! -r /etc/profile ] || . /etc/profile
    for file in ~/.bash_profile ~/.bash_login ~/.profile; do
        # shellcheck source=/dev/null
        [ ! -r "$file" ] || { . "$file"; break; }
    done
    PATH=$PATH:$path
} </dev/null >&2

run_prologue() {
    [ -n "$prologue" ] || return 0
    [[ $prologue != *module* && $prologue != *ml\ * ]] || type module &>/dev/null || load_profile
    eval "$prologue" </dev/null >&2 || fail "the prologue failed with status $? on $(uname -n)"
}

# Sets java to the option's, else JAVA_HOME's, else the one on PATH, if it is 17 or newer.
find_java() {
    local candidates=(${JAVA_HOME:+"$JAVA_HOME/bin/java"} java)
    [ -z "$java_option" ] || candidates=("$java_option/bin/java" "$java_option")
    for java in "${candidates[@]}"; do
        [[ $("$java" -Xmx32m -XX:-UsePerfData -version 2>&1 </dev/null) =~ version\ \"([0-9]+) ]] &&
            [ "${BASH_REMATCH[1]}" -ge 17 ] && return
    done
    return 1
}

require_java() {
    find_java || fail "$(uname -n) has no Java 17 or newer${java_option:+ at $java_option};" \
        "load one in the option prologue, or name it in the option java"
}

has_slurm() { [ -z "$uses_slurm" ] || type sbatch squeue scancel &>/dev/null; }

# The login node runs the prologue only if it must, since that is written for a job's machines.
find_tools() {
    [ "$(locale charmap 2>/dev/null)" != ANSI_X3.4-1968 ] || { unset LC_ALL && export LC_CTYPE=C.UTF-8; }
    has_slurm && find_java && return
    load_profile
    has_slurm && find_java && return
    run_prologue
    has_slurm || fail "$(uname -n) has no sbatch, squeue or scancel on PATH; from outside a cluster, set the option ssh"
    require_java
}

# Goes to the ranks' working directory, and sets the absolute paths.
enter() {
    directory=${directory/#\~/$HOME} shared=${shared/#\~/$HOME}
    mkdir -p -- "$directory" && cd -- "$directory" || fail "cannot use $directory on $(uname -n) as remoteDirectory"
    directory=$PWD
    [[ $shared == /* ]] || shared=$directory/${shared:-.camel-mpi}
    [[ $shared != *[:\\\"$'\n']* ]] || fail "Java cannot load jars from $shared; set sharedDirectory to a plainer path"
    staged=$shared/staged world=$shared/worlds/$world_id
}

# Usage: lease_holds WORLD EXTRA_SECONDS. A folder that has no lease yet counts by its own age.
lease_holds() {
    local seconds dated=$1/lease
    seconds=$(cat "$dated" 2>/dev/null) || seconds=0 dated=$1
    [ -n "$(find "$dated" -maxdepth 0 -newermt "@$(($(date +%s) - ${seconds:-0} - $2))" -print -quit 2>/dev/null)" ]
}

# Makes the world's folder, and removes what dead hosts have left and what no world has used for a month.
begin_world() {
    local other
    [ ! -t 0 ] || fail "the option ssh must not ask for a terminal; add -T"
    # A host that runs inside a Slurm job must not pass that job's size on to its own.
    [ -z "$uses_slurm" ] || [ -z "${SLURM_JOB_ID:-}" ] || unset $(compgen -v SLURM_ | grep -vx SLURM_CONF)
    find_tools
    enter
    (umask 077 && mkdir -p -- "$staged" "$world" && echo "$grace" >"$world/lease") ||
        fail "cannot write in $shared on $(uname -n)"
    [ -s "$world/secret" ] || (umask 077 && od -An -N32 -tx1 /dev/urandom | tr -d ' \n' >"$world/secret")
    for other in "$shared"/worlds/*; do
        lease_holds "$other" 60 || rm -rf -- "$other"
    done
    find "$staged" -type f -mtime +30 -delete
    echo "@camel-mpi directory $directory"
    echo "@camel-mpi folder $world"
}

# Usage: stage NAME:SIZE..., where each name starts with its content's SHA-256. Asks for those that are missing.
stage() {
    local item missing=()
    for item; do
        [ -e "$staged/${item%:*}" ] || { missing+=("$item") && echo "@camel-mpi missing ${item%:*}"; }
    done
    echo "@camel-mpi send"
    for item in "${missing[@]}"; do
        head -c "${item#*:}" >"$world/arriving-$$" || fail "cannot write in $shared on $(uname -n)"
        [ "$(sha256sum <"$world/arriving-$$")" = "${item:0:64}  -" ] ||
            fail "a staged file arrived damaged or cut short; did it change meanwhile?"
        mv -f "$world/arriving-$$" "$staged/${item%:*}" || exit 1
    done
    (cd "$staged" && printf '%s\0' "${@%:*}" | xargs -0 touch)
}

# Refuses to go on if a live world has another version of a file that this one holds.
require_no_rival() {
    local other name path
    local -A ours=()
    while IFS= read -r -d '' name && IFS= read -r -d '' path; do ours[$path]=$name; done <"$world/held"
    for other in "$shared"/worlds/*; do
        [ -e "$other/held" ] && lease_holds "$other" 0 || continue
        while IFS= read -r -d '' name && IFS= read -r -d '' path; do
            [ "${ours[$path]:-$name}" = "$name" ] || {
                rm -rf -- "$world"
                fail "a running world has staged another version of $path; wait for it, or set another remoteDirectory"
            }
        done <"$other/held"
    done
}

# Usage: place [NAME MODE PATH]... Puts staged files into the working directory, unless the world has done so.
place() {
    local files=("$@") at
    [ ! -e "$world/placed" ] || return 0
    for ((at = 0; at < $#; at += 3)); do
        printf '%s\0' "${files[at]}" "$directory/${files[at + 2]}"
    done >"$world/held"
    require_no_rival
    for ((at = 0; at < $#; at += 3)); do
        place_file "${files[at]}" "${files[at + 1]}" "${files[at + 2]}"
    done
    : >"$world/placed"
}

place_file() {
    [[ $3 != */* ]] || mkdir -p -- "${3%/*}" || exit 1
    if ! cmp -s -- "$staged/$1" "$3"; then
        cp -- "$staged/$1" "$3.camel-mpi-partial" && mv -fT -- "$3.camel-mpi-partial" "$3" || exit 1
    fi
    chmod "$2" -- "$3"
}

# Usage: start_agent MAIN_CLASS JAR...
start_agent() {
    local main=$1 IFS=:
    shift
    printf '%s\n' -Xmx256m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xlog:disable \
        -XX:+DisplayVMOutputToStderr -Dslf4j.provider=org.slf4j.helpers.NOP_FallbackServiceProvider \
        -Dslf4j.internal.verbosity=ERROR -cp "\"${*/#/"$staged/"}\"" >"$world/java-$$" &&
        mv -f "$world/java-$$" "$world/java-arguments" && exec "$java" "@$world/java-arguments" "$main" "$world"
}

# The batch script. Usage: run_pilot NUMBER MAIN_CLASS ARGUMENT...
run_pilot() {
    number=$1
    # shellcheck disable=SC2064 # the prologue may use the same names
    trap ": 2>/dev/null >$(printf %q "$world/$number.ended")" EXIT
    [ -e "$world/$number.sh" ] && lease_holds "$world" 0 || { echo "the host no longer wants this job" && exit 0; }
    local camel_mpi_pilot=("@$world/java-arguments" "$2" "$world" "$number" "${@:3}") camel_mpi_directory=$directory
    run_prologue
    cd -- "$camel_mpi_directory" || fail "$(uname -n) cannot see $camel_mpi_directory, which must be on a shared file system"
    require_java
    # Slurm signals the pilot too, and the job must last until that has ended the ranks.
    trap : TERM
    "$java" "${camel_mpi_pilot[@]}" </dev/null
}

# Usage: submit NUMBER COMMAND..., with the script on standard input. Prints what the command printed.
submit() {
    local job=$world/$1 waits
    shift
    if mkdir "$job.submitting" 2>/dev/null; then
        trap '' HUP PIPE
        cat >"$job.sh" && "$@" "$job.sh" >"$job.id" 2>"$job.errors"
        echo $? >"$job.submitting/status"
    fi
    [ -d "$job.submitting" ] || fail "cannot write in $world on $(uname -n)"
    for ((waits = 0; waits < 600; waits++)); do
        [ ! -s "$job.submitting/status" ] || break
        sleep 0.2
    done
    cat "$job.id"
    cat "$job.errors" >&2
    return "$(cat "$job.submitting/status" || echo 1)"
}

# Starts a script on the login node itself, apart from this connection.
detach() { setsid --fork bash "$1" </dev/null >"${1%.sh}.out" 2>&1; }

cancel_jobs() {
    local ids
    ids=$(grep -hE '^[0-9]+(;.*)?$' -- "$@" 2>/dev/null | cut -d ';' -f 1)
    # shellcheck disable=SC2086 # one word per id
    [ -z "$ids" ] || scancel --quiet "${slurm_words[@]}" $ids
}

# Usage: release NUMBER HAS_ENDED. A pilot ends by itself once its script is gone.
release() {
    [ "$2" = true ] || cancel_jobs "$world/$1.id" || exit 1
    rm -rf -- "${world:?}/$1".*
}

end_world() {
    has_slurm || find_tools
    [ -n "${world:-}" ] || enter
    cancel_jobs "$world"/*.id
    rm -rf -- "$world" || { sleep 1 && rm -rf -- "$world"; }
}

# Usage: write_chunk PATH OFFSET, with the bytes on standard input.
write_chunk() {
    mkdir -p -- "${1%/*}/" && dd of="$1" bs=1M oflag=seek_bytes seek="$2" conv=notrunc status=none
}

# Usage: publish PARTIAL PATH SIZE
publish() {
    if [ -e "$1" ]; then truncate -s "$3" -- "$1" && mv -fT -- "$1" "$2"; else [ -e "$2" ]; fi
}

# Usage: read_chunk PATH OFFSET COUNT
read_chunk() { dd if="$1" bs=1M iflag=skip_bytes,count_bytes skip="$2" count="$3" status=none; }

list_folder() { [ ! -d "$1" ] || find -H "$1" -mindepth 1 -maxdepth 1 -printf '%f\0'; }

run_after_prologue() {
    run_prologue
    eval "$1"
}
