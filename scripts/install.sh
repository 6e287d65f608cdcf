#!/bin/sh
# Copies the built programs into PREFIX/bin, beneath DESTDIR if that is set, and says whether a shell will find them.
set -eu
if [ -z "${PREFIX:-}" ]; then
	if [ "$(id -u)" = 0 ]; then PREFIX=/usr/local; else PREFIX=$HOME/.local; fi
fi
# Not every shell expands the tilde in PREFIX=~/x.
case $PREFIX in \~ | \~/*) PREFIX=$HOME${PREFIX#\~} ;; esac
target=${DESTDIR:-}${PREFIX%/}/bin

if ! mkdir -p "$target" 2>/dev/null || [ ! -w "$target" ]; then
	echo "$target cannot be written. Choose another folder with 'make install PREFIX=DIR', or copy them as root:" >&2
	echo "  sudo mkdir -p \"$target\" && sudo install bin/acdat bin/acbake bin/acplay \"$target\"" >&2
	exit 2
fi
install -m 755 bin/acdat bin/acbake bin/acplay "$target"
target=$(cd "$target" && pwd)
echo "Installed acdat, acbake and acplay in $target"
[ -z "${DESTDIR:-}" ] || exit 0

if ! found=$(command -v acplay); then
	echo "That folder is not on your PATH. Add this to your shell's profile: export PATH=\"$target:\$PATH\""
elif [ "$found" -ef "$target/acplay" ]; then
	echo "That folder is on your PATH."
else
	echo "Your PATH finds $found instead. Remove that copy, or put $target before it."
fi
