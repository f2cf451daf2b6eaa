# Ends a rank's programs when the rank ends, however it ends: its standard input is a pipe from the rank.
# $1 is the environment variable that marks the programs, and $2 the rank's scratch folder.
# A line of input is "watch GROUP", "terminate GROUP" or "kill GROUP", for a process group.
trap '' HUP INT TERM
PATH=/usr/bin:/bin:$PATH
groups=' '
while read -r verb group; do
    if [ "$verb" = watch ]; then
        groups="$groups$group "
    elif [ "$verb" = terminate ]; then
        kill -s TERM -- "-$group"
    else
        kill -s KILL -- "-$group"
        case $groups in *" $group "*) groups="${groups%% $group *} ${groups#* $group }" ;; esac
    fi
done
for group in $groups; do
    kill -s KILL -- "-$group"
done
# A process may start another between being found and being killed.
for sweep in 1 2 3 4 5; do
    marked=$(grep -lsF "$1=" /proc/[0-9]*/environ)
    [ -n "$marked" ] || break
    for file in $marked; do
        process=${file#/proc/}
        kill -s KILL -- "-${process%/environ}" "${process%/environ}"
    done
done
rm -rf "$2"
