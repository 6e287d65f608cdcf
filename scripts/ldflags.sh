#!/bin/sh
# Prints the linker's flag that makes --version name this checkout's commit, or nothing outside a checkout.
set -eu
[ -e .git ] || exit 0
commit=$(git rev-parse --short=12 HEAD 2>/dev/null) || exit 0
[ -z "$(git status --porcelain)" ] || commit=$commit+modified
echo "-X github.com/derethkit/derethkit/internal/platform/cli.commit=$commit"
