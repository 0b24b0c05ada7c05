# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Bash completion for restrack. Commands, options, fields and named values come from the tool's
# help, and devices, numbers and owners from its listings, so none of them is written here.
# The helpers read and set the locals of _restrack.

_restrack_ask() {
	"$tool" "$@" 2>/dev/null
}

# Not compgen -W, which would expand what a process has put in its name.
_restrack_offer() {
	local word

	for word; do
		[[ ${word,,} != "${partial,,}"* ]] || COMPREPLY+=("$head$word")
	done
}

_restrack_offer_lines() {
	local lines

	mapfile -t lines
	_restrack_offer "${lines[@]}"
}

# Sets "chosen" to the keyword that the next word abbreviates, and drops that word. If it is the one
# being typed, offers the keywords instead.
_restrack_choose() {
	local keyword word=${rest[0]-}

	chosen=
	((${#rest[@]})) || _restrack_offer "$@"
	for keyword; do
		if [[ $word && $keyword == "${word,,}"* ]]; then
			chosen=$keyword rest=("${rest[@]:1}")
			return
		fi
	done
	return 1
}

# The first word of each entry in a help.
_restrack_entries() {
	_restrack_ask "$@" help | sed -nE 's/^  ([a-z_]+)  .*/\1/p'
}

# _restrack_in_use KEY LISTING...: its values now, but for those that would need quotes.
_restrack_in_use() {
	_restrack_ask -j -d "${@:2}" | grep -oE "\"$1\":([0-9]+|\"[[:alnum:]_./@+-]+\")[,}]" |
		sed -E 's/^[^:]*:"?//; s/"?.$//' | sort -u
}

_restrack_devices() {
	_restrack_in_use ifname resource
}

_restrack_ports() {
	_restrack_ask statistic | sed -nE 's/^link ([[:alnum:]_.-]+\/[0-9]+) .*/\1/p'
}

# A line of "field syntax" for each filter in a help.
_restrack_fields() {
	_restrack_ask "$@" help | sed -nE '1,/^(Fields:|Filters choose objects)/d; /^$/q
		s/ \((shown|needs) .*//; s/^  ([a-z].*)/\1/p' | sed 's/, /,/g' |
		awk '{ for (i = split($1, names, ","); i; i--) print names[i], $2 }'
}

_restrack_values() {
	local name=$1 syntax

	case $name in
	dev) _restrack_devices ;;
	link) _restrack_devices && _restrack_ports ;;
	by) printf '%s\n' process cgroup uid job pod ;;
	columns) awk 'NF { print $1 }' <<<"$fields" ;;
	sort) _restrack_ask "$command" help | sed -n '/^Keys/ { n; s/ //g; s/,/\n/g; p }' ;;
	*)
		syntax=$(awk -v name="$name" '$1 == name { print $2 }' <<<"$fields")
		case $syntax in
		NUMBERS* | NAMES*) _restrack_in_use "$name" "${listing[@]}" ;;
		'' | ADDRESSES | DURATIONS | TIMES) ;;
		*) echo "${syntax//,/$'\n'}" ;;
		esac
		;;
	esac
}

# _restrack_filters KEYWORD...: completes pairs of a keyword or a field, and its value.
_restrack_filters() {
	while ((${#rest[@]})); do
		if [[ ${rest[0]} == from || ${rest[0]} == dir && ${#rest[@]} == 1 ]]; then
			_filedir
			return
		elif [[ ${rest[0]} == @(unfold|order|batch|not) ]]; then
			rest=("${rest[@]:1}")
		elif ((${#rest[@]} == 1)); then
			_restrack_offer_lines < <(_restrack_values "${rest[0]}")
			return
		else
			rest=("${rest[@]:2}")
		fi
	done
	_restrack_offer "$@"
	_restrack_offer_lines < <(awk 'NF && !seen[$1]++ { print $1 }' <<<"$fields")
}

_restrack_resource() {
	local types

	_restrack_choose show list help && [[ $chosen != help ]] || return 0
	((${#rest[@]})) || _restrack_offer_lines < <(_restrack_devices)
	mapfile -t types < <(_restrack_entries resource)
	_restrack_choose "${types[@]}" || return 0
	listing=(resource show "$chosen")
	fields=$(_restrack_fields "${listing[@]}")
	_restrack_filters link dev columns
}

_restrack_paging() {
	listing=(statistic mr)
	fields=$(_restrack_fields resource show mr)
	_restrack_filters dev
}

# The commands that start with "link DEV/PORT". Its arguments may follow that.
_restrack_after_link() {
	case ${#rest[@]} in
	0) _restrack_offer link ;;
	1) _restrack_filters ;;
	*) rest=("${rest[@]:2}") && _restrack_filters "$@" ;;
	esac
}

_restrack_counters() {
	_restrack_choose show list mode set bind unbind help || return 0
	listing=(statistic qp)
	case $chosen,${#rest[@]} in
	show,* | list,*) fields=$(_restrack_fields statistic qp show) && _restrack_filters link ;;
	set,3) _restrack_offer type pid off ;;
	set,4) [[ ${rest[3]} == off ]] || _restrack_offer on ;;
	set,[012]) _restrack_after_link auto ;;
	mode,*) _restrack_after_link ;;
	bind,* | unbind,*) _restrack_after_link lqpn cntn ;;
	esac
}

_restrack_statistic() {
	_restrack_choose show list help qp mr mode set unset || return 0
	case $chosen in
	show | list) if _restrack_choose mr; then _restrack_paging; else _restrack_after_link; fi ;;
	qp) _restrack_counters ;;
	mr) _restrack_paging ;;
	mode) _restrack_choose supported; _restrack_after_link ;;
	set | unset) _restrack_after_link optional-counters ;;
	esac
}

_restrack_command() {
	local command commands fields='' listing=(ps)

	# In the help's order, which settles abbreviations as the tool does.
	mapfile -t commands < <(_restrack_entries)
	_restrack_choose "${commands[@]}" help || return 0
	command=$chosen
	case $command in
	resource) _restrack_resource ;;
	statistic) _restrack_statistic ;;
	monitor) fields=$(_restrack_fields log) && _restrack_filters from-seq after since columns not link dev ;;
	log) fields=$(_restrack_fields log) && _restrack_filters since last columns from not link dev ;;
	why) fields=$(_restrack_fields log) && _restrack_filters since last skew from not link dev ;;
	record) _restrack_filters dir max-size host ;;
	leaks) _restrack_filters pid "for" object dev job step rank pod namespace container unit cgroup uid comm ;;
	check) _restrack_filters since job link ;;
	report) ((${#rest[@]})) || _filedir ;;
	hangs) fields=$(_restrack_fields resource show qp) && _restrack_filters "for" columns not link dev ;;
	ps) fields=$(_restrack_fields ps) && _restrack_filters by sort columns dev ;;
	top) fields=$(_restrack_fields ps) && _restrack_filters by sort interval count batch columns dev ;;
	tree) fields=$(_restrack_fields tree) && _restrack_filters unfold order dev ;;
	help) ((${#rest[@]})) || _restrack_offer "${commands[@]}" ;;
	esac
}

_restrack() {
	local cur prev words cword tool=$1 rest=() word head partial chosen

	_init_completion -n : || return
	__expand_tilde_by_ref tool
	# In a list of values, only the last is completed.
	partial=${cur##*,} head=${cur%"${cur##*,}"}
	if [[ $prev == @(--batch|-b|-[!-]*b) ]]; then
		_filedir
	elif [[ $cur == -* ]]; then
		_restrack_offer_lines < <(_restrack_ask help | sed -nE 's/^  [- ].[, ] (--[a-z]+).*/\1/p')
	elif [[ " ${words[*]} " != *\ @(--batch|-b)\ * ]]; then
		for word in "${words[@]:1:cword-1}"; do
			[[ $word == -* ]] || rest+=("$word")
		done
		_restrack_command
	fi
	return 0
}

complete -F _restrack restrack
