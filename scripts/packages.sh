#!/bin/sh
# Installs the missing system packages of the given groups on Debian and Ubuntu. Elsewhere it names them.
set -eu

wanted=
for group in "$@"; do
	case $group in
	build) wanted="$wanted gcc libc6-dev pkg-config xorg-dev libgl1-mesa-dev libgl1-mesa-dri libasound2-dev" ;;
	headless) wanted="$wanted xvfb xauth" ;;
	test) wanted="$wanted xdotool lua5.1" ;;
	git) wanted="$wanted git" ;;
	windows) wanted="$wanted gcc-mingw-w64-x86-64-win32 zip" ;;
	wine) wanted="$wanted wine wine64 unzip" ;;
	qemu) wanted="$wanted qemu-user" ;;
	*) echo "packages.sh: there is no group $group" >&2 && exit 2 ;;
	esac
done

if ! command -v go >/dev/null; then
	echo "Go is not installed. Install Go 1.26 or later from https://go.dev/dl and run this again." >&2
	exit 2
fi
if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
	echo "If the next step fails, install your system's equivalents of Debian's:$wanted"
	exit 0
fi

missing=
for package in $wanted; do
	dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Installing system packages:$missing"
sudo=
if [ "$(id -u)" != 0 ]; then
	if ! command -v sudo >/dev/null; then
		echo "That needs root. As root, run: apt-get install$missing" >&2
		exit 2
	fi
	sudo=sudo
fi
$sudo apt-get update -qq
# shellcheck disable=SC2086 # the list is meant to split
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
