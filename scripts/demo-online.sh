#!/bin/sh
# Starts a practice server on a free port, opens the client on it, and stops the server when the client ends.
# Usage: demo-online.sh DEMO_FOLDER ACCOUNT [flags for the client]
set -eu
demo=$1 account=$2
shift 2

: >"$demo/server.address"
unset AC_DATS # the cache is of the demo world
bin/acplay serve --cache "$demo/cache" --listen 127.0.0.1:0 >"$demo/server.address" 2>"$demo/server.log" &
server=$!
# Ctrl-C reaches both programs, so the server may have gone already.
trap 'kill "$server" 2>/dev/null || true; wait "$server" || true' EXIT
trap 'exit 130' INT TERM HUP

tries=0
until address=$(sed -n 's/^Listening on //p' "$demo/server.address") && [ -n "$address" ]; do
	tries=$((tries + 1))
	if [ "$tries" -gt 300 ] || ! kill -0 "$server" 2>/dev/null; then
		echo "The practice server did not start:" >&2
		cat "$demo/server.log" >&2
		exit 1
	fi
	sleep 0.1
done

echo "The practice server is on $address, and logs to $demo/server.log. For a second player:"
echo "  AC_PASSWORD=practice bin/acplay --cache $demo/cache --server $address --account another"
# The password is always this one, so that a real one in the environment goes nowhere.
AC_PASSWORD=practice bin/acplay --cache "$demo/cache" --server "$address" --account "$account" "$@"
