# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034
# Sourced by every script.

ROOT=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/restrack

# depmod, modprobe and debootstrap are outside an ordinary user's PATH.
PATH=$PATH:/usr/sbin:/sbin

say() {
	echo "${0##*/}: $*" >&2
}

die() {
	say "$@"
	exit 1
}

# Prints the comment at the head of the calling script.
usage() {
	sed -n '3,/^[^#]/s/^# \?//p' "$0"
}

as_root() {
	if ((EUID == 0)); then
		"$@"
	else
		sudo "$@"
	fi
}

# Waits for the lock on FILE and holds it until the calling shell exits.
lock() {
	local fd

	mkdir -p "$(dirname "$1")"
	exec {fd}>"$1"
	flock "$fd"
}

# What stands for a kernel in the names of files: its own name, or one made from a tree's path.
kernel_label() {
	[[ $1 == */* ]] && echo "tree-$(basename "$(realpath -m "$1")")" || echo "$1"
}

# configure_user_space FOLDER [CMAKE-OPTION...]
# Ninja is only a default: a build folder that exists keeps its generator.
configure_user_space() {
	CMAKE_GENERATOR=${CMAKE_GENERATOR-Ninja} cmake -S "$ROOT" -B "$@" >/dev/null
}
