# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Takes Debian's packages without installing them: installing a kernel's headers can pull in
# its image, and so change what the machine boots.

# shellcheck source=scripts/lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/../../lib.sh"

candidate_version() {
	apt-cache show --no-all-versions "$1" | sed -n 's/^Version: //p' | grep . ||
		die "apt does not know $1: run scripts/setup"
}

# dependencies PACKAGE PATTERN
dependencies() {
	LC_ALL=C apt-cache depends "$1" | awk '$1 ~ /Depends:$/ { print $2 }' | grep -E "$2"
}

# unpack_packages DEST PACKAGE...
unpack_packages() {
	local dest=$1 deb
	shift

	mkdir -p "$dest/debs"
	(cd "$dest/debs" && apt-get -qq -o APT::Sandbox::User="$(id -un)" download "$@") ||
		die "cannot download $*: if the archive has moved on, run apt-get update"
	for deb in "$dest"/debs/*.deb; do
		dpkg-deb -x "$deb" "$dest"
	done
	rm -r "$dest/debs"
}

# The kernel inside a bzImage, which QEMU starts without emulating its decompression.
extract_vmlinux() {
	local image=$1 sectors offset length

	# Fields of the x86 boot protocol: setup_sects, payload_offset and payload_length.
	sectors=$(od -An -tu1 -j $((0x1f1)) -N1 "$image")
	read -r offset length < <(od -An -tu4 -j $((0x248)) -N8 "$image")
	# The payload's last four bytes are its size. zstd reads xz too.
	dd if="$image" iflag=skip_bytes,count_bytes bs=1M status=none \
		skip=$(((sectors + 1) * 512 + offset)) count=$((length - 4)) | zstd -dc
}

# relocate_headers TREE RELEASE: the headers' Makefile names their common half by its full path.
relocate_headers() {
	sed -i "s|/usr/src/|$1&|" "$1/usr/src/linux-headers-$2/Makefile"
}

# arrange_kernel DEST TREE RELEASE: lays out DEST from the packages unpacked in DEST/TREE.
arrange_kernel() {
	local dest=$1 tree=$1/$2 release=$3

	mkdir -p "$dest/lib/modules"
	extract_vmlinux "$(find "$tree" -type f -name 'vmlinuz*' -print -quit)" >"$dest/vmlinux"
	mv "$(find "$tree" -path "*/lib/modules/$release" -print -quit)" "$dest/lib/modules/"
	ln -s "$2/usr/src/linux-headers-$release" "$dest/build"
	rm -rf "${tree:?}/boot"

	# No guest has this hardware, and the rest is slow to decompress under emulation.
	cd "$dest/lib/modules/$release" || return
	rm -rf build source kernel/sound kernel/drivers/{gpu,media,iio,comedi,staging,net/wireless}
	find . -name '*.ko.xz' -print0 | xargs -0r -n200 -P"$(nproc)" xz -d
	depmod -b "$dest" "$release"
}
