#!/bin/sh
# Runs a command in private namespaces, where a kubelet and containerd can reach nothing of this machine's own.
# Their processes, mounts and files end with those namespaces. Their cgroups are removed here.
set -eu
group="batchguard-node-$$"
hierarchies=$(awk '$3 ~ /^cgroup2?$/ { print $2 }' /proc/self/mounts)

if [ "$$" != 1 ]; then
  trap 'for top in $hierarchies; do find "$top/$group" -depth -type d -exec rmdir {} +; done' EXIT
  trap 'exit 130' INT TERM
  for top in $hierarchies; do
    mkdir "$top/$group"
    # With cgroup v1, a new cpuset has no CPU.
    for file in cpuset.cpus cpuset.mems; do
      [ ! -f "$top/$file" ] || cat "$top/$file" >"$top/$group/$file"
    done
  done
  export TESTBED_IS_ISOLATED=1
  sh -ec 'for top in $1; do echo "$$" >"$top/$2/cgroup.procs"; done; shift 2; exec "$@"' sh "$hierarchies" "$group" \
    unshare --cgroup --net --mount --uts --ipc --pid --fork --kill-child --mount-proc sh "$0" "$@"
  exit
fi

# Mounted anew, each hierarchy begins at our own cgroup. `sort` reads the whole table before it changes.
grep -E '^[^ ]+ [^ ]+ cgroup2? ' /proc/self/mounts | sort | while read -r _ top type options _; do
  umount "$top"
  mount -t "$type" -o "$options" none "$top"
done
for folder in /run /var/lib /var/log; do mount -t tmpfs none "$folder"; done
mount --make-rshared /
export TMPDIR=/var/lib/tmp
mkdir "$TMPDIR"

# No namespace holds these, and the kubelet sets each one that has another value.
for setting in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 kernel/panic_on_oops=1 \
  kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
  file=$(mktemp)
  echo "${setting#*=}" >"$file"
  mount --bind "$file" "/proc/sys/${setting%=*}"
done

ip link set lo up
# There is no kube-proxy, so the address of the kubernetes Service is on loopback.
ip address add 10.0.0.1/32 dev lo
# This shell stays as the first process, which has to reap the containers' orphans.
"$@"
exit
