#!/bin/sh
# Runs every fuzz target of the module in turn, each for the given time, and lists those that failed.
cd "$(dirname "$0")/.." || exit 2

failed=
for found in $(grep -roE --include='*_test.go' '^func Fuzz[A-Za-z0-9_]*' . | sed 's/func //' | sort); do
	package=$(dirname "${found%:*}") target=${found#*:}
	echo "== $package $target"
	# These play a whole session for each input, and most inputs reach something new. Minimising those would take all the time.
	case $target in
	FuzzSession | FuzzReplay) minimize=0s ;;
	*) minimize=5s ;;
	esac
	go test "$package" -run '^$' -fuzz "^$target\$" -fuzztime "${1:-30s}" -fuzzminimizetime $minimize || failed="$failed $package:$target"
done
[ -z "$failed" ] || { echo "These failed:$failed" >&2; exit 1; }
