# Ends a rank's programs when the rank ends, however it ends: its standard input is a pipe from the rank.
# $1 is the environment variable that marks the programs, and $2 the rank's scratch folder.
# A line of input is "TERM GROUP" or "KILL GROUP", for a process group. The first line of the file "groups" in the folder
# lists those that still run: a message for each would wake this shell, at a twentieth of a short program's cost.
trap '' HUP INT TERM
PATH=/usr/bin:/bin:$PATH
command exec 3<"$2/groups"
while read -r signal group; do
    kill -s "$signal" -- "-$group"
done
read -r groups <&3
exec 3<&-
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
