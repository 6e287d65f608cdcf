#!/usr/bin/env bash
# Runs the Windows archive's programs under wine, and holds their results against the Linux archive's.
# Usage, with a display: windows-test.sh ARCHIVE_FOLDER WORK_FOLDER [CHECK...]
set -euo pipefail
checkout=$PWD archives=$(realpath "$1") work=$(realpath -m "$2")
shift 2

# Wine gets a prefix of its own, downloads neither Mono nor Gecko, and adds nothing to the desktop's menus.
export WINEPREFIX=$work/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=;bcryptprimitives=n'
export LC_ALL=C.UTF-8 AC_PASSWORD=practice
unset AC_DATS AC_CACHE
here="$work/Zoë's 世界 files"
dats='Asheron'\''s Call'

fail() { echo "FAILED: $*" >&2 && exit 1; }
windows() { timeout 300 wine "$here/windows/$1.exe" "${@:2}"; }
linux() { "$here/linux/$1" "${@:2}"; }
has() { grep -qF -- "$2" "$1" || fail "$1 lacks '$2':"$'\n'"$(tail -n 20 "$1")"; }
digest() { "$1" acbake info --json --cache "$2" | grep -o '"digest":"[0-9a-f]*"'; }
generations() { find "$1" -maxdepth 1 -name 'generation-*' | wc -l; }
windows_path() { echo "Z:${1//\//\\}"; }

same_digest() {
	local got want
	got=$(digest windows "$1") want=$(digest linux "$2")
	[ "$got" = "$want" ] || fail "$1 has $got, and $2 has $want"
}

exits() {
	local code=0
	"${@:2}" >said 2>&1 || code=$?
	[ "$code" = "$1" ] || fail "'${*:2}' exited with $code instead of $1:"$'\n'"$(tail -n 20 said)"
}

await() {
	local until=$((SECONDS + 120))
	until "$@" >/dev/null 2>&1; do
		[ "$SECONDS" -lt "$until" ] || fail "'$*' never came true"
		sleep 0.02
	done
}

set_up() {
	rm -rf "$here" && mkdir -p "$here" && cd "$here"
	unzip -q "$archives"/derethkit-*-windows-*.zip && mv derethkit-* windows
	tar -xzf "$archives"/derethkit-*-linux-*.tar.gz && mv derethkit-* linux
	mkdir -p "$WINEPREFIX"
	trap 'wineserver -k || true' EXIT # ends only what runs in this prefix
	wineserver -p
	wine wineboot >"$work/wineboot.log" 2>&1
	x86_64-w64-mingw32-gcc -O -shared -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" \
		"$checkout/scripts/wine/gaps.c" -lws2_32
	rm -rf "$WINEPREFIX"/drive_c/{Turbine,users/*/AppData/*/derethkit}
	wine --version

	exits 0 linux acdat demo --out linux-dats
	exits 0 linux acdat demo --out other-dats --seed 2
	linux acdat show A9B4FFFF --json --dats other-dats >edit.json
	exits 0 linux acdat pack --dats linux-dats --out linux-edited edit.json
	exits 0 linux acbake build --dats linux-dats --cache linux-cache
	exits 0 linux acbake build --dats linux-edited --cache linux-edited-cache

	exits 0 windows acdat demo --out "$(windows_path "$here/$dats")"
	exits 0 windows acdat pack --dats "$dats" --out edited edit.json
	exits 0 windows acbake build --dats "$(windows_path "$here/$dats")" --cache cache
}

check_libraries() {
	x86_64-w64-mingw32-objdump -p windows/*.exe >headers
	[ "$(grep -c 'Subsystem.*Windows CUI' headers)" = 3 ] || fail "all three should be console programs"
	sed -n 's/.*DLL Name: //p' headers | sort -fu >libraries
	! grep -viE '^(kernel32|user32|gdi32|shell32|opengl32|msvcrt)\.dll$' libraries || fail "those are not Windows's own"
	has headers NvOptimusEnablement
	has headers AmdPowerXpressRequestHighPerformance
}

check_digest() {
	diff -r "$dats" linux-dats
	diff -r edited linux-edited
	same_digest cache linux-cache
	exits 0 windows acdat verify --dats "$dats"
	exits 0 windows acbake verify --dats "$dats" --cache cache
	exits 0 windows acbake verify --cache linux-cache
	exits 0 linux acbake verify --cache cache
	exits 0 windows acbake diff "$(windows_path "$checkout/cmd/acbake/testdata/demo.manifest")" cache
}

check_default_folders() {
	exits 0 windows acdat demo --out "C:\\Turbine\\$dats"
	exits 0 windows acdat demo --out "C:\\Turbine\\$dats" # over the first
	exits 0 windows acbake build
	ls "$WINEPREFIX"/drive_c/users/*/AppData/Local/derethkit/*/CATALOG >/dev/null
	exits 0 windows acplay --headless --for 1s </dev/null
}

check_diff() {
	exits 0 windows acdat pack --dats "$dats" --out edited --overwrite edit.json
	exits 0 windows acbake build --dats edited --cache edited-cache
	exits 1 linux acbake diff linux-cache linux-edited-cache --json && mv said want
	exits 1 windows acbake diff cache edited-cache --json
	has said '"kind":"terrain"' && diff want said
	exits 0 linux acbake map --cache linux-cache --out want.png
	exits 0 windows acbake map --cache cache --out 'new folder\map.png'
	cmp want.png 'new folder/map.png'
}

height='{"landblock": "A9B4", "x": 30.5, "y": 170}'

check_query() {
	local walk='{"start": {"cell": "0xA9B4001D", "pos": [91, 109, 48]}, "dt": 0.05, "inputs": [{"ticks": 30, "move": [-3, 0]}]}'
	for query in "height $height" "walk $walk" 'sky {"kind": "time", "group": 0, "time": 0.3}'; do
		printf '%s\r\n' "${query#* }" >question
		exits 0 linux acplay query "${query%% *}" --cache linux-cache <question && mv said want
		exits 0 windows acplay query "${query%% *}" --cache cache <question
		diff want said
	done
}

check_rebake_under_readers() {
	local readers=() want
	want=$(linux acplay query height --cache linux-cache <<<"$height")
	exits 0 windows acbake build --dats "$dats" --cache shared
	for reader in 1 2; do
		{ echo "$height" && await test -e rebaked && echo "$height"; } | windows acplay query height --cache shared >"reader$reader" &
		readers+=($!)
		await grep -q normal "reader$reader"
	done
	exits 0 windows acbake build --dats edited --cache shared
	same_digest shared linux-edited-cache
	exits 0 windows acbake build --dats other-dats --cache shared --full
	exits 0 windows acbake verify --dats other-dats --cache shared
	[ "$(generations shared)" -gt 1 ] || fail "this wine deletes mapped files, so it shows nothing about Windows"
	touch rebaked
	for reader in 1 2; do
		wait "${readers[reader - 1]}"
		diff "reader$reader" - <<<"$want"$'\n'"$want"
	done
	exits 0 windows acbake build --dats other-dats --cache shared
	[ "$(generations shared)" = 1 ] || fail "old generations outlived their readers"
}

check_second_and_killed_bakers() {
	exits 0 windows acbake build --dats "$dats" --cache killed
	wine windows/acbake.exe build --dats edited --cache killed --full --jobs 1 &
	local baker=$!
	await test -d killed/generation-2
	kill -STOP "$baker"
	exits 2 windows acbake build --dats edited --cache killed
	has said "another bake is running"
	{ kill -KILL "$baker" && wait "$baker"; } 2>/dev/null || true
	exits 0 windows acbake verify --dats "$dats" --cache killed
	await windows acbake build --dats edited --cache killed # Windows frees a dead program's locks in its own time
	same_digest killed linux-edited-cache
	[ "$(generations killed)" = 1 ] || fail "the killed bake's files are still there"
}

check_online() {
	wine windows/acplay.exe serve --cache cache --listen 127.0.0.1:0 >address 2>server.log &
	local server=$! login
	await grep -q Listening address
	login=(acplay --headless --cache cache --server "$(sed -n 's/^Listening on //p' address)" --create --for 100s)

	# The server goes on sending to this player's closed port, which Windows reports as errors on the server's socket.
	wine windows/acplay.exe "${login[@]:1}" --account bram --character Bram </dev/null >bram.log 2>&1 &
	local bram=$!
	await grep -q playing bram.log
	{ kill -KILL "$bram" && wait "$bram"; } 2>/dev/null || true

	cat >'plugin ü.lua' <<'LUA'
command("greet", "greets", function(name)
  set_setting("greeted", name)
  print("Greetings, " .. name)
end)
LUA
	printf '%s\r\n' '/greet Zoë' 'hello from Windows' '/logoff' >typed
	exits 0 windows "${login[@]}" --account wren --character Wren --record 'play ü.pcap' --plugin 'plugin ü.lua' <typed
	has said "Greetings, Zoë" && has said "hello from Windows"
	has "$(echo "$WINEPREFIX"/drive_c/users/*/AppData/Roaming/derethkit/plugin-settings/*.json)" Zoë
	kill -INT "$server" # wine makes it a Ctrl-C
	wait "$server"

	exits 0 linux acplay replay 'play ü.pcap' --cache linux-cache --headless --trace --settings linux.toml && mv said want
	exits 0 windows acplay replay 'play ü.pcap' --cache cache --headless --trace
	has said '"Inn Door" created' && diff want said
	exits 2 windows "${login[@]}" --account wren --character Wren </dev/null
	has said "answer"
}

check_window() {
	exits 0 linux acplay shot --cache linux-cache --size 640x360 --out linux.png
	exits 0 windows acplay shot --cache cache --size 640x360 --out windows.png
	cmp linux.png windows.png

	windows acplay --cache cache --size 640x360 --no-audio --trace physics --json >window.log &
	local player=$!
	await grep -q '"grounded":true' window.log
	await xdotool search --onlyvisible --name '^acplay' windowfocus --sync
	xdotool keydown w
	await moved
	xdotool keyup w key shift+Escape
	wait "$player"
	ls "$WINEPREFIX"/drive_c/users/*/AppData/Roaming/derethkit/acplay.toml >/dev/null
}

# With no cache, the window finds the dats, and Enter runs the acbake that lies beside it.
check_first_start() {
	rm -rf "$WINEPREFIX"/drive_c/users/*/AppData/Local/derethkit
	exits 0 windows acdat demo --out "C:\\Turbine\\$dats"
	windows acplay --size 640x360 --no-audio --trace physics --json >window.log &
	local player=$!
	await enters_until_playing
	await xdotool search --onlyvisible --name '^acplay' windowfocus --sync key Escape key shift+Escape
	wait "$player"
}

enters_until_playing() {
	grep -q '"grounded":true' window.log && return
	xdotool search --onlyvisible --name '^acplay$' windowfocus key Return sleep 1
	return 1
}

moved() { [ "$(grep -o '"pos":\[[^,]*,[^,]*' window.log | sort -u | wc -l)" -gt 10 ]; }

check_go_tests() {
	cd "$checkout"
	GOOS=windows GOARCH=amd64 CGO_ENABLED=0 go test -trimpath -exec wine -count 1 -timeout 10m \
		./formats/dat ./internal/platform/mapped ./internal/cache ./bake ./internal/platform/install ./cmd/acdat/internal/datpack \
		./runtime/internal/net/link ./runtime/internal/gui/settings ./runtime/internal/lua/store ./runtime/internal/lua/mailbox ./internal/platform/userfile
	cd "$here"
}

[ $# -gt 0 ] || set -- libraries digest default_folders diff query rebake_under_readers second_and_killed_bakers online window first_start go_tests
set_up
for check in "$@"; do
	"check_$check"
	echo "ok: ${check//_/ }"
done
