#!/bin/sh
# Prints the licences of all that is linked into the three programs for the system that GOOS names.
set -eu

found=$(mktemp)
trap 'rm -f "$found"' EXIT
tab=$(printf '\t')

section() { printf '\n==== %s ====\n\n' "$1" && cat "$2"; }

# A package may have a licence of its own, in any folder from its own up to its module's.
packages=$(go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}	{{.Dir}}	{{$.Dir}}{{end}}{{end}}' ./cmd/...)
while IFS=$tab read -r module root dir; do
	case $module:$dir in
	github.com/go-gl/glfw/*) echo "$module$tab$root$tab$root/glfw/LICENSE.md" ;; # GLFW's C code
	golang.org/x/image*/gofont/*) echo "$module$tab$root$tab$root/font/gofont/ttfs/README" ;;
	esac
	licensed=
	while [ "${#dir}" -ge "${#root}" ]; do
		for file in "$dir"/LICEN[CS]E* "$dir"/Licen[cs]e* "$dir"/COPYING* "$dir"/NOTICE* "$dir"/PATENTS; do
			if [ -f "$file" ]; then echo "$module$tab$root$tab$file" && licensed=yes; fi
		done
		dir=${dir%/*}
	done
	[ -n "$licensed" ] || { echo "licences.sh: $module has no licence file in $root" >&2 && exit 1; }
done >"$found" <<EOF
$packages
EOF

echo "derethkit's programs include the following works, under these licences."
echo "The source of each module is published under its module path, at the version given."
section "Go $(go env GOVERSION)" "$(go env GOROOT)/LICENSE"
LC_ALL=C sort -u "$found" | while IFS=$tab read -r module root file; do
	section "$module: ${file#"$root"/}" "$file"
done
if [ "$(go env GOOS)" = windows ]; then
	section "The mingw-w64 runtime" "${MINGW_LICENCE:-/usr/share/doc/mingw-w64-common/copyright}"
fi
