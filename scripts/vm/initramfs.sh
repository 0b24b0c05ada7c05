# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Packs what a guest needs before it can see the host's files, and what should run from memory.
# PROGRAMS is the folder of the built ones. SYSTEM is the guest's root, if it isn't the host's.

BOOT_MODULES=(virtio_pci virtio_console 9pnet_virtio 9p configfs dummy rdma_rxe rdma_ucm)

# Prints its arguments as words for a POSIX shell.
quoted() {
	echo "${@@Q}"
}

# add_boot_modules TREE KERNEL-FOLDER: numbers the modules in the order that they load.
add_boot_modules() {
	local tree=$1 kernel=$2 releases=("$2"/lib/modules/*) module count=100
	local modprobe=(modprobe -C /dev/null -d "$kernel" -S "${releases[0]##*/}")

	mkdir "$tree/modules"
	# Older rxe drivers ask the crypto layer for crc32; newer kernels have no such module.
	for module in $({
		"${modprobe[@]}" -qD crc32_generic || true
		"${modprobe[@]}" -aD "${BOOT_MODULES[@]}"
	} | awk '$1 == "insmod" && !seen[$2]++ { sub(".*/lib/modules/", "", $2); print $2 }'); do
		ln -s "$kernel/lib/modules/$module" "$tree/modules/$((count++))-${module##*/}"
	done
}

# add_programs TREE KERNEL-NAME KERNEL-FOLDER
add_programs() {
	local tree=$1 file

	mkdir -p "$tree"/{bin,run/bin,run/modules}
	ln -s "$ROOT/scripts/vm/init" "$tree/init"
	ln -s "$SYSTEM/bin/busybox" "$tree/run/guest/busybox"
	ln -s "$SYSTEM/bin/busybox" "$tree/bin/busybox"
	for file in "$SYSTEM/usr/bin/rdma" "$PROGRAMS"/*; do
		[[ ! -f $file ]] || ln -s "$file" "$tree/run/bin/"
	done
	for file in "$ROOT/build/kmod/$2"/*.ko; do
		[[ ! -f $file ]] || ln -s "$file" "$tree/run/modules/"
	done

	# The host may have no /lib/modules to mount over, and its modprobe.d is not the guest's.
	cat >"$tree/run/bin/modprobe" <<-EOF
		#!/bin/sh
		exec /sbin/modprobe -C /dev/null -d $(quoted "$3") "\$@"
	EOF
	chmod +x "$tree/run/bin/modprobe"
}

# add_job TREE KERNEL-NAME KERNEL-FOLDER DEVICE TERMINAL COMMAND...
add_job() {
	local guest=$1/run/guest name=$2 kernel=$3 device=$4 terminal=$5 rows columns
	shift 5

	echo "checkout=$(quoted "$ROOT") kernel=$(quoted "$kernel") system=$(quoted "$SYSTEM")" \
		"device=$device terminal=$terminal services=$(quoted "${SERVICES-}")" >"$guest/settings"
	{
		echo "export PATH=/run/bin:/usr/sbin:/usr/bin HOME=/tmp LANG=C.UTF-8"
		echo "export RESTRACK_KERNEL=$name RESTRACK_DEVICE=$device RESTRACK_MODULES=/run/modules"
		[[ -z ${SERVICES-} ]] || echo "export RESTRACK_SETTING=services"
		if ((terminal)); then
			echo "export TERM=$(quoted "${TERM-vt100}")"
			read -r rows columns < <(stty size 2>/dev/null || echo 24 80)
			echo "stty rows $rows columns $columns"
		fi
		# Kernels before 5.16 allow 64 KiB.
		echo "ulimit -l 8192"
		echo "cd $(quoted "$ROOT")"
		printf exec
		# Bash's own quoting of control characters is not POSIX.
		printf " '%s'" "${@//\'/\'\\\'\'}"
	} >"$guest/job"
}

# make_initramfs TREE KERNEL-NAME KERNEL-FOLDER DEVICE TERMINAL COMMAND...: to standard output.
make_initramfs() (
	umask 022
	mkdir -p "$1/run/guest"
	add_boot_modules "$1" "$3"
	add_programs "$1" "$2" "$3"
	add_job "$@"
	cd "$1" && find . | cpio --quiet -o -L -H newc -R 0:0 -C 65536
)
