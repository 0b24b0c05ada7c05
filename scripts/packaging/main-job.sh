# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# What every package must do in a guest: list a running job, and tell why it died.

ADDRESS=192.0.2.1

fail() {
	echo "in-guest: $*" >&2
	exit 1
}

# expect PATTERN COMMAND...
expect() {
	local output

	echo "\$ ${*:2}"
	output=$("${@:2}") || fail "'${*:2}' failed"
	grep -E -- "$1" <<<"$output" || fail "no line matches '$1' in: $output"
}

# await PATTERN COMMAND...
await() {
	local deadline=$((SECONDS + 120))

	until [[ $("${@:2}") =~ $1 ]]; do
		((SECONDS < deadline)) || fail "'${*:2}' never showed '$1'"
		sleep 0.5
	done
}

start_job() {
	nice -n 19 rping -s -a $ADDRESS &>/dev/null &
	server=$!
	await LISTEN restrack res show cm_id pid $server
	nice -n 19 rping -c -a $ADDRESS &>/dev/null &
	client=$!
	await RTS restrack res show qp pid $client

	expect 'rxe0: .* qp 3 ' restrack res
	expect "state RTS .* pid $client comm rping" restrack res show qp
}

kill_job() {
	kill -KILL "$server"
	await peer-killed restrack why
	kill "$client" 2>/dev/null || true
	wait
}

grep -q '^host / 9p ' /proc/1/mounts || fail "this loads a module, so it runs only in a guest"
