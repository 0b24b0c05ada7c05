# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The tour of a guest with the model of an mlx5 adapter. scripts/vm/tour runs it.

# start_pair PORT COMMAND...: sets server and client. What the client says goes to /tmp/client.log.
start_pair() {
	local port=$1
	shift

	nice -n 19 "$@" -p "$port" &>/dev/null &
	server=$!
	wait_for 1 ":$port" ss -ltn
	nice -n 19 "$@" -p "$port" 127.0.0.1 &>/tmp/client.log &
	client=$!
	wait_for 1 RTS restrack res show qp pid "$server"
	wait_for 1 RTS restrack res show qp pid "$client"
	sleep 2
}

# A client fails only if it has something to send. So it is held until the server has had its turn.
kill_server() {
	kill -STOP "$client"
	sleep 0.5
	kill -KILL "$server"
	wait "$server" 2>/dev/null || true
	kill -CONT "$client"
	wait "$client" 2>/dev/null || true
}

# lose_peer PATTERN: the pattern finds the client's own complaint.
lose_peer() {
	show restrack ps pid "$server,$client"
	show restrack res show qp pid "$server,$client"

	step "Killing the server, pid $server. The client ends with this:"
	kill_server
	grep -m1 "$1" /tmp/client.log
	step "The client has gone, but the log has its QP, the cause and the peer."
	show restrack log event error pid "$client"
	show restrack why pid "$client"
	[[ $(restrack why pid "$client") == *peer-killed* ]] || die "that is not the right verdict"
}

step "Linux $(uname -r), with the real mlx5 drivers on a model of the card."
show insmod "$RESTRACK_MODULES/restrack.ko"

step "Starting ucx_perftest. UCX makes its QPs through DEVX, so rdma can't see them."
UCX_HANDLE_ERRORS=none UCX_RC_MLX5_TIMEOUT=10ms start_pair 13337 \
	ucx_perftest -d mlx5_0:1 -x rc_mlx5 -t put_bw -D short -w 1 -n 1000000000
show rdma res show qp type RC
lose_peer 'retry count exceeded'

step "Starting ibv_rc_pingpong. Its completions go from the card to the program, past the kernel."
start_pair 18515 ibv_rc_pingpong --events --iters 1000000000
lose_peer 'retry counter exceeded'
