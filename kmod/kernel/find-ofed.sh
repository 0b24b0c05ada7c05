#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# usage: find-ofed.sh ROOT ARCHITECTURE RELEASE
#
# Prints where the headers of that kernel's MLNX_OFED or DOCA belong, or "none" if it runs its own
# RDMA core. The installed ib_core decides: headers are left behind, and "default" may be another
# kernel's.
root=$1 architecture=$2 release=$3

modules=$root/lib/modules/$release
core=$(find -L "$modules/updates" "$modules/extra" "$modules/weak-updates" -name 'ib_core.ko*' \
	2>/dev/null | head -n 1)
if [ -z "$core" ]; then
	echo none
	exit
fi

# A weak update is a link to a module that was built for another kernel.
release=$(realpath "$core" | sed 's|.*/lib/modules/\([^/]*\)/.*|\1|')

src=$root/usr/src/ofa_kernel
for folder in "$src/$architecture/$release" "$src-dkms/$architecture/$release" "$src/$release"; do
	if [ -e "$folder/Module.symvers" ]; then
		echo "$folder"
		exit
	fi
done
echo "$src/$architecture/$release"
