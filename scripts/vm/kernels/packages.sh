# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Takes Debian's packages without installing them: installing a kernel's headers can pull in
# its image, and so change what the machine boots.

# shellcheck source=scripts/lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/../../lib.sh"

# mirror_of LABEL: where this machine's apt finds the archive "Debian" or "Debian-Security".
mirror_of() {
	# shellcheck disable=SC2016
	env -u APT_CONFIG apt-get indextargets --format '$(REPO_URI)' "Label: $1" | sed -n 1p | grep . ||
		die "apt knows no mirror of $1: run scripts/setup"
}

# use_archive ARCHITECTURE SUITE...: from here on apt sees only these, with nothing installed.
# It gets a state of its own, so that this machine's sources stay as they are.
use_archive() {
	local architecture=$1 state suite label
	shift

	state=$CACHE/apt/$architecture-$1
	mkdir -p "$state/lists/partial"
	touch "$state/status"
	cat >"$state/apt.conf.$$" <<-EOF
		Dir::Etc::sourcelist "$state/sources.list";
		Dir::Etc::sourceparts "-";
		Dir::State::lists "$state/lists";
		Dir::State::status "$state/status";
		Dir::Cache "$state";
		APT::Architecture "$architecture";
		APT::Architectures { "$architecture"; };
		APT::Sandbox::User "$(id -un)";
	EOF
	mv "$state/apt.conf.$$" "$state/apt.conf"
	export APT_CONFIG=$state/apt.conf
	(
		lock "$state.lock"
		[[ ! $state/updated -nt /var/lib/apt/lists ]] || exit 0
		for suite; do
			[[ $suite == *-security ]] && label=Debian-Security || label=Debian
			echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]" \
				"$(mirror_of $label) $suite main"
		done >"$state/sources.list"
		apt-get -qq --error-on=any update >&2 && touch "$state/updated"
	)
}

# with_dependencies PACKAGE...: prints those of them, and of all they need, that aren't installed.
with_dependencies() {
	LC_ALL=C apt-get -s install --no-install-recommends "$@" | awk '$1 == "Inst" { print $2 }' |
		sort
}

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

# unpack_source DEST NAME=VERSION: a source package. It takes neither root nor a deb-src line.
unpack_source() (
	dest=$1 work=$(mktemp -d)
	apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=-
		-o "Dir::State::Lists=$work/lists" -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache=
		-o "APT::Sandbox::User=$(id -un)")

	trap 'rm -rf "$work"' EXIT
	mkdir -p "$work/lists/partial"
	cd "$work" || exit
	# shellcheck disable=SC2016
	apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Created-By: Packages' \
		'Origin: Debian' | sort -u >sources.list
	"${apt[@]}" update || say "some lists could not be updated; trying with the others"
	"${apt[@]}" source --download-only "$2" ||
		die "cannot download the source of $2: if the archive has moved on, upgrade the package"
	dpkg-source -q --no-check -x ./*.dsc "$dest"
)

# unpack_kernel_source DEST [MEMBER...]: Debian's 6.12, or these parts of it, in DEST/linux.
unpack_kernel_source() {
	local dest=$1 package=linux-source-6.12
	shift

	unpack_packages "$dest" $package
	mkdir "$dest/linux"
	tar -C "$dest/linux" -xf "$dest/usr/src/$package.tar.xz" --strip-components=1 \
		"${@/#/$package/}"
	rm -r "${dest:?}/usr"
}

# relocate_headers TREE RELEASE: the headers' Makefile names their common half by its full path.
relocate_headers() {
	sed -i "s|/usr/src/|$1&|" "$1/usr/src/linux-headers-$2/Makefile"
}

# arrange_kernel DEST TREE RELEASE: lays out DEST from the packages unpacked in DEST/TREE.
arrange_kernel() {
	local dest=$1 tree=$1/$2 release=$3 image

	mkdir -p "$dest/lib/modules"
	image=$(find "$tree" -type f -name 'vmlinuz*' -print -quit)
	case $release in
	*-arm64*) mv "$image" "$dest/vmlinux" ;;
	*) extract_vmlinux "$image" >"$dest/vmlinux" ;;
	esac
	mv "$(find "$tree" -path "*/lib/modules/$release" -print -quit)" "$dest/lib/modules/"
	ln -s "$2/usr/src/linux-headers-$release" "$dest/build"
	rm -rf "${tree:?}/boot"

	# No guest has this hardware, and the rest is slow to decompress under emulation.
	cd "$dest/lib/modules/$release" || return
	rm -rf build source kernel/sound kernel/drivers/{gpu,media,iio,comedi,staging,net/wireless}
	find . -name '*.ko.xz' -print0 | xargs -0r -n200 -P"$(nproc)" xz -d
	depmod -b "$dest" "$release"
}
