# What a JVM needs to know of its machine to size its heap. It is part of each rank's start script, and the
# camel-mpi command sources it. POSIX sh, without a child process, because it delays every start.

# Sets memory_mib to the least of the machine's memory, Slurm's --mem or --mem-per-cpu, and the limits of this
# process's cgroup and of all above it.
# Slurm limits the job's cgroup and runs processes in a child, where Java 17 does not look.
# It stays empty if none is known. Usage: find_memory ROOT, where ROOT is empty except in a test.
find_memory() {
    memory_mib=
    if [ -r "$1/proc/meminfo" ]; then
        read -r _ memory_size _ <"$1/proc/meminfo" && lower_memory "$memory_size" 1024
    fi
    lower_memory "${SLURM_MEM_PER_NODE:-}" 1
    case ${SLURM_MEM_PER_CPU:-x}${SLURM_CPUS_ON_NODE:-x} in
        *[!0-9]*) ;;
        *) lower_memory $((SLURM_MEM_PER_CPU * SLURM_CPUS_ON_NODE)) 1 ;;
    esac
    [ -r "$1/proc/self/cgroup" ] || return 0
    while IFS=: read -r _ cgroup_controllers cgroup_path; do
        case ,$cgroup_controllers, in
            ,,) cgroup_mount=$1/sys/fs/cgroup cgroup_file=memory.max ;;
            *,memory,*) cgroup_mount=$1/sys/fs/cgroup/$cgroup_controllers cgroup_file=memory.limit_in_bytes ;;
            *) continue ;;
        esac
        cgroup_path=/${cgroup_path#/}/
        while [ -n "$cgroup_path" ]; do
            cgroup_path=${cgroup_path%/*}
            if [ -r "$cgroup_mount$cgroup_path/$cgroup_file" ]; then
                read -r memory_size <"$cgroup_mount$cgroup_path/$cgroup_file" || :
                lower_memory "$memory_size" 1048576
            fi
        done
    done <"$1/proc/self/cgroup"
}

# Usage: lower_memory SIZE UNITS_PER_MIB. No limit is spelt max, 0, or a number of 19 digits.
lower_memory() {
    case $1 in '' | 0* | *[!0-9]* | ???????????????????*) return 0 ;; esac
    [ -n "$memory_mib" ] && [ "$memory_mib" -le $(($1 / $2)) ] || memory_mib=$(($1 / $2))
}

# Sets local_ranks to the number of ranks on this machine, and heap_percent to the share of its memory for each.
# Where jobs share the machine, the caller has set machine_ranks. Slurm lists the tasks of all machines, in a form
# such as 4(x2),1.
share_memory() {
    local_ranks=${machine_ranks:-${OMPI_COMM_WORLD_LOCAL_SIZE:-${MPI_LOCALNRANKS:-}}}
    slurm_terms=${SLURM_STEP_TASKS_PER_NODE:-1}, slurm_node=${SLURM_NODEID:-0}
    while [ -z "$local_ranks" ]; do
        slurm_term=${slurm_terms%%,*} slurm_terms=${slurm_terms#*,} slurm_repeats=1
        case $slurm_term in *x*) slurm_repeats=${slurm_term#*x} ;; esac
        slurm_node=$((slurm_node - ${slurm_repeats%%[!0-9]*}))
        [ "$slurm_node" -ge 0 ] && [ -n "$slurm_terms" ] || local_ranks=${slurm_term%%[!0-9]*}
    done
    heap_share=$((6000 / local_ranks))
    heap_percent=$((heap_share / 100)).$((heap_share / 10 % 10))$((heap_share % 10))
}
