#!/bin/sh
# Installs the programs in each of the three ways, and has them generate, bake and draw a world outside the checkout.
# Usage, with a display: install-test.sh ARCHIVE_FOLDER
set -eu
checkout=$PWD archives=$(cd "$1" && pwd) module=$(go list -m)
work=$(mktemp -d)
trap 'chmod -R u+w "$work" && rm -rf "$work"' EXIT

# try NAME FOLDER
try() (
	mkdir "$work/$1" && cd "$work/$1"
	unset AC_DATS AC_CACHE
	export PATH="$2" XDG_CACHE_HOME="$PWD/cache" XDG_CONFIG_HOME="$PWD/config"
	for program in acdat acbake acplay; do
		case $($program --version) in
		*"(commit unknown)") echo "$program does not know its commit" >&2 && exit 1 ;;
		esac
	done
	acdat demo --out dats
	acbake build --dats dats
	acbake diff "$checkout/cmd/acbake/testdata/demo.manifest" cache/derethkit/*/
	acplay shot --size 320x180 --out shot.png
	echo "ok: $1"
)

(cd "$archives" && sha256sum -c SHA256SUMS)
tar -xzf "$archives"/derethkit-*-linux-*.tar.gz -C "$work"
try archive "$(echo "$work"/derethkit-*)"

make install PREFIX="$work/a prefix"
try "make install" "$work/a prefix/bin"

# This installs the last commit, and nothing leaves the machine: git may only read files, and the other modules come
# from those that Go has already downloaded.
go mod download
git init -q --bare -b main "$work/clone.git"
git -C "$work/clone.git" fetch -q --depth 1 "file://$checkout" HEAD
git -C "$work/clone.git" branch main "$(git -C "$work/clone.git" -c user.name=test -c user.email=test@example.invalid \
	commit-tree -m test 'FETCH_HEAD^{tree}')"
git config --file "$work/gitconfig" "url.file://$work/clone.git.insteadOf" "https://$module"
downloaded=$(go env GOMODCACHE)/cache/download
cd "$work"
GIT_CONFIG_GLOBAL=$work/gitconfig GIT_ALLOW_PROTOCOL=file GOPRIVATE=$module GOPROXY=file://$downloaded GOSUMDB=off \
	GOMODCACHE=$work/modules GOBIN=$work/gobin go install -trimpath "$module/cmd/...@main"
try "go install" "$work/gobin"
