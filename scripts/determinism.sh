#!/bin/sh
# Generates, patches and bakes the demo world with other worker counts, instruction sets and CPUs, and compares the results.
# Any folders of dats that are given are baked too. Needs an x86-64 machine with AVX2, and qemu-user.
set -eu

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CGO_ENABLED=0

GOAMD64=v1 go build -o "$work/v1/" ./cmd/acdat ./cmd/acbake
GOAMD64=v3 go build -o "$work/v3/" ./cmd/acdat ./cmd/acbake
GOARCH=arm64 go build -o "$work/arm64/" ./cmd/acdat ./cmd/acbake

# check NAME RUNNER BUILD JOBS [DATS...]
check() {
	name=$1 runner=$2 build=$work/$3 jobs=$4
	shift 4
	$runner "$build/acdat" demo --out "$work/dats" >/dev/null
	$runner "$build/acdat" pack --dats "$work/dats" --out "$work/patched" --overwrite examples/patch/edits >/dev/null
	cat "$work"/dats/*.dat "$work"/patched/*.dat | sha256sum >"$work/got"
	for dats in "$work/dats" "$@"; do
		$runner "$build/acbake" build --full --jobs "$jobs" --dats "$dats" --cache "$work/cache" >/dev/null 2>&1
		$runner "$build/acbake" info --cache "$work/cache" | grep '^digest' >>"$work/got"
	done
	[ -f "$work/want" ] || cp "$work/got" "$work/want"
	diff "$work/want" "$work/got"
	echo "same: $name"
}

check "amd64 v1, 1 job" env v1 1 "$@"
check "amd64 v1, 16 jobs" env v1 16 "$@"
check "amd64 v1, cpu.fma=off" "env GODEBUG=cpu.fma=off" v1 2 "$@"
check "amd64 v3" env v3 2 "$@"
check "arm64" qemu-aarch64 arm64 2 "$@"
