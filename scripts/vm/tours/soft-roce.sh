# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The tour of a guest with Soft-RoCE. scripts/vm/tour runs it.

address=192.0.2.1

# At the lowest priority, so that the prompt stays quick.
start() {
	setsid --fork nice -n 19 "$@" </dev/null &>"/tmp/$1.log"
}

start_rping() {
	start rping -s -a $address
	wait_for 1 'LISTEN.*rping' rdma res show cm_id
	start rping -c -a $address
	wait_for 2 'RTS.*rping' rdma res show qp
}

start_pingpong() {
	local pingpong=(ibv_srq_pingpong --gid-idx 1 --num-qp 2 --events --iters 1000000000)

	start "${pingpong[@]}"
	wait_for 1 ':18515' ss -ltn
	start "${pingpong[@]}" $address
	wait_for 4 'RTS.*ibv_srq' rdma res show qp
}

start_nvme() (
	modprobe -a null_blk nvmet_rdma nvme_rdma
	cd /sys/kernel/config/nvmet || exit
	mkdir subsystems/demo subsystems/demo/namespaces/1 ports/1
	echo 1 >subsystems/demo/attr_allow_any_host
	echo /dev/nullb0 >subsystems/demo/namespaces/1/device_path
	echo 1 >subsystems/demo/namespaces/1/enable
	echo rdma >ports/1/addr_trtype
	echo ipv4 >ports/1/addr_adrfam
	echo $address >ports/1/addr_traddr
	echo 4420 >ports/1/addr_trsvcid
	ln -s "$PWD/subsystems/demo" ports/1/subsystems/
	echo "transport=rdma,traddr=$address,trsvcid=4420,nqn=demo,nr_io_queues=1" >/dev/nvme-fabrics
)

# Sets server and client. The client connects twice, and crashes if the server is slow to listen.
start_write_bw() {
	local write_bw=(ib_write_bw --rdma_cm --CPU-freq --port 18600 --size 64 --tx-depth 1
		--qp-timeout 16 --retry_count 3 --duration 600)

	for _ in {1..10}; do
		nice -n -20 "${write_bw[@]}" &>/dev/null &
		server=$!
		wait_for 1 'LISTEN.*ib_write_bw' rdma res show cm_id
		"${write_bw[@]}" $address >/dev/null 2>/tmp/sender.log &
		client=$!
		while kill -0 "$client" 2>/dev/null; do
			(($(rdma res show qp | grep -c 'RTS.*ib_write_bw') < 4)) || return 0
			sleep 0.2
		done
		kill "$server"
		wait "$server" "$client" || true
	done
	die "ib_write_bw never connected: $(</tmp/sender.log)"
}

# The sender's peer is killed in mid-run. All that the sender can say is a status.
lose_peer() {
	local server client

	start_write_bw
	sleep 1
	kill -KILL "$server"
	wait "$server" "$client" 2>/dev/null || true
	cat /tmp/sender.log
}

# A program that makes an AH for each of 500 messages, frees none, and then tries to free its PD.
leak_ahs() {
	local calls=('open device=rxe0' 'pd ctx=0' 'ah pd=1 dgid=::ffff:192.0.2.7 repeat=498'
		'ah pd=1 dgid=::ffff:192.0.2.8 repeat=2' 'destroy handle=1')

	{ printf '%s\n' "${calls[@]}" && exec sleep infinity; } | verbs-shell >/dev/null &
	wait_for 1 dealloc_pd restrack log event failed
}

step "Linux $(uname -r), with Soft-RoCE. Connecting an NVMe-oF disk and starting rping."
start_nvme
start_rping

step "Loading the module beside them. It adopts what they already hold."
show insmod "$RESTRACK_MODULES/restrack.ko"

step "Starting ibv_srq_pingpong, which it sees being set up."
start_pingpong

show restrack res
show restrack res show qp
show restrack res show cm_id state LISTEN
show restrack res show srq
show restrack -d res show mr comm ibv_srq_pingpon
show restrack -j -p res show qp type GSI
show restrack status

step "A leak. A program can't free its PD, and the kernel doesn't say what uses it."
leak_ahs
show restrack log comm verbs-shell event failed
show restrack tree comm verbs-shell
show restrack -d res show ah dst-gid ::ffff:192.0.2.8

step "A post-mortem. ib_write_bw loses its peer, and exits with this:"
lose_peer
step "The kernel has forgotten it, but the log has the QP, its peer and the cause."
show rdma res show qp type RC state ERR
show restrack --brief log comm ib_write_bw event exit,error
step "And restrack can tell what came first."
show restrack why comm ib_write_bw
