# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034
# Sourced by the scripts that build and check packages.

# shellcheck source=scripts/vm/kernels/packages.sh
. "$(dirname "${BASH_SOURCE[0]}")/../vm/kernels/packages.sh"

version=$(<"$ROOT/VERSION")

# copy_source FOLDER: the files that git lists.
copy_source() {
	mkdir -p "$1"
	git -C "$ROOT" ls-files -z --cached --others --exclude-standard |
		tar -C "$ROOT" --null --ignore-failed-read -T - -c | tar -C "$1" -x
}

# logged LOG COMMAND...
logged() {
	"${@:2}" >"$1" 2>&1 || { tail -n 60 "$1" >&2 && die "$2 failed: the whole log is $1"; }
}

install_debs() {
	[[ -z $(with_dependencies "$@") ]] || as_root env DEBIAN_FRONTEND=noninteractive \
		apt-get -qq install --no-install-recommends "$@" >/dev/null
}
