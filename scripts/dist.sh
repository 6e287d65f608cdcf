#!/bin/sh
# Writes an archive for each of the given systems, linux and windows, and their SHA256SUMS, into a folder.
# Usage: dist.sh FOLDER SYSTEM...
set -eu
mkdir -p "$1"
out=$(cd "$1" && pwd)
shift

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
umask 022
version=$(sed -n 's/^var Version = "\(.*\)"$/\1/p' internal/platform/cli/version.go)
: "${version:?is not in internal/platform/cli/version.go}"
# With one date on every file, a commit always gives the same archives.
date=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct 2>/dev/null || date +%s)}
commit_flag=$(scripts/ldflags.sh)

build() { go build -trimpath -buildvcs=false -ldflags "-s -w $commit_flag" -o "$folder/" "$@"; }

archive() (
	export GOOS="$1" CGO_ENABLED=1
	case $GOOS in
	linux) ;;
	windows) export GOARCH=amd64 CC=x86_64-w64-mingw32-gcc ;;
	*) echo "dist.sh: there is no archive for $GOOS" >&2 && exit 2 ;;
	esac
	name=derethkit-$version-$GOOS-$(go env GOARCH)
	folder=$work/$name

	build ./cmd/acplay
	scripts/licences.sh >"$folder/THIRD-PARTY-LICENSES.txt"
	CGO_ENABLED=0 && build ./cmd/acdat ./cmd/acbake
	cp -R --parents README.md LICENSE NOTICE docs examples/plugins "$folder"
	chmod -R u=rwX,go=rX "$folder"
	find "$folder" -exec touch -d "@$date" {} +

	cd "$work"
	if [ "$GOOS" = windows ]; then
		find "$name" | LC_ALL=C sort | TZ=UTC zip -q -X "$name.zip" -@
	else
		tar --sort=name --owner=0 --group=0 --numeric-owner -czf "$name.tar.gz" "$name"
	fi
	rm -r "$name"
)

for system in "$@"; do archive "$system"; done
rm -f "$out"/derethkit-*.zip "$out"/derethkit-*.tar.gz
cd "$work"
sha256sum derethkit-* >SHA256SUMS
mv derethkit-* SHA256SUMS "$out"
echo "Wrote to $out:"
cat "$out/SHA256SUMS"
