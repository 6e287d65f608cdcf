package compat

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

// flags returns a line for a command, each of its flags, and the same for the commands under it.
func flags(t *testing.T, p programs, command string) []string {
	help, _, _ := p.run(t, command+" --help")
	lines := []string{command}
	_, described, _ := strings.Cut(help, "\nFlags:")
	for _, flag := range regexp.MustCompile(`(?m)^ +(?:-\w, )?(--[a-z-]+)( \S)?`).FindAllStringSubmatch(described, -1) {
		lines = append(lines, command+" "+flag[1]+map[bool]string{true: " VALUE"}[flag[2] != ""])
	}
	_, listed, _ := strings.Cut(help, "Available Commands:\n")
	listed, _, _ = strings.Cut(listed, "\n\n")
	for line := range strings.Lines(listed) {
		if name := strings.Fields(line)[0]; name != "help" && name != "completion" {
			lines = append(lines, flags(t, p, command+" "+name)...)
		}
	}
	return lines
}

const sweep = `{"name":"a","start":{"cell":"0xA9B40025","pos":[96,96,48]},"grounded":true,"offset":[1,0,0],"dt":0.1,"inputs":[{"ticks":1,"move":[1,0]}]}`

// luaNames prints the names of Lua's globals, and of the members of each kind of table, as JSON.
const luaNames = `
local function names(of, value)
  for name, member in pairs(value) do
    print('{"' .. of .. name .. '":"' .. type(member) .. '"}')
    if type(member) == "table" and name ~= "_G" then names(of .. name .. ".", member) end
  end
end
names("", _G)
local seen = {}
for _, name in ipairs({"state", "chat", "vitals", "teleport", "object_appeared", "object_moved", "object_changed", "object_left",
    "landblock_loaded", "landblock_unloaded", "tick"}) do
  on(name, function(e)
    if not seen[name] and e.kind ~= "local" and e.kind ~= "system" then
      seen[name] = true
      names(name .. ".", e)
      if name == "teleport" then names("player.", player()) end
    end
  end)
end`

func commandLines() []string {
	return []string{
		"acdat demo --out made", "acdat info", "acdat ls", "acdat show A9B4FFFF", "acdat show 0100FFFE", "acdat show nonsense", "acdat find run",
		"acdat refs 02000001", "acdat refs 02000001 --reverse", "acdat verify", "acdat check", "acdat check --dats edited --against dats",
		"acdat diff dats dats", "acdat diff dats edited", "acdat export 02000001 --out exported", "acdat pack --out packed A9B4FFFF.bin",
		"acdat patch dats edited --out edit.acpatch", "acdat info edit.acpatch", "acdat ls edit.acpatch", "acdat pack --dats edited --out no edit.acpatch",
		"acbake build --progress", "acbake build --dats edited --cache other --strict", "acbake info", "acbake info --cache nowhere", "acbake verify",
		"acbake verify --dats edited", "acbake update", "acbake update --dats edited --cache derethkit/listed", "acbake caches", "acbake caches remove --all",
		"acbake show terrain A9B4", "acbake show scenery", "acbake show objects A9B4", "acbake show cells A9B4",
		"acbake show collision A9B4", "acbake show sky", "acbake show terrain 0102", "acbake diff cache cache", "acbake diff cache other",
		"acbake selfcheck", "acbake where 08000001", "acbake map --out map.png --area A9B4", "acbake export A9B4 --out exported",
		`acplay query height < {"landblock":"A9B4","x":1,"y":1}`, `acplay query height < {"landblock":"0102","x":1,"y":1}`, "acplay query height < {",
		`acplay query sky < {"kind":"day","year":1,"day":1}`, `acplay query sky < {"kind":"time","group":0,"time":0.5}`,
		"acplay query sweep < " + sweep, "acplay query walk < " + sweep, "acplay pcap play.pcap", "acplay doctor",
		"acplay --headless --trace sky,motion,slope,physics,camera < \n\n/quit", "acplay replay play.pcap --headless", "acplay replay play.pcap --headless --trace",
	}
}

// outputs returns each command's exit code, and the path and type of every key that it prints.
func outputs(t *testing.T, p programs) (lines []string) {
	world := worldtest.Village(t)
	edited := world.Clone()
	worldtest.Edit(t, edited, dat.Cell, 0xA9B4FFFF, func(b *record.LandBlock) { b.Heights[0]++ })
	worldtest.Edit(t, edited, dat.Cell, 0xA9B4FFFE, func(info *record.LandBlockInfo) { info.Objects[0].ID = 0x0200FFF0 })
	recording, err := os.ReadFile(filepath.Join("testdata", "0.1.0", "play.pcap"))
	for name, content := range map[string][]byte{"play.pcap": recording, "names.lua": []byte(luaNames), "A9B4FFFF.bin": edited[dat.Cell][0xA9B4FFFF]} {
		must(t, err, os.WriteFile(filepath.Join(p.work, name), content, 0o666))
	}
	must(t, os.Rename(world.Save(t), filepath.Join(p.work, "dats")), os.Rename(edited.Save(t), filepath.Join(p.work, "edited")))

	for _, line := range commandLines() {
		label, input, _ := strings.Cut(line, " < ")
		stdout, stderr, code := p.run(t, label+" --json < "+input)
		lines = append(lines, fmt.Sprintf("%s exits %d", label, code))
		if strings.Contains(label, "--progress") {
			stdout += stderr
		}
		lines = append(lines, keysIn(t, label, stdout)...)
	}
	printed, _, _ := p.run(t, "acplay replay play.pcap --headless --json --events chat --plugin names.lua")
	for line := range strings.Lines(printed) {
		var chat struct{ Kind, Line string }
		var names map[string]string
		must(t, json.Unmarshal([]byte(line), &chat))
		if chat.Kind == "local" {
			must(t, json.Unmarshal([]byte(chat.Line), &names))
		}
		for name, kind := range names {
			lines = append(lines, "lua "+name+" "+kind)
		}
	}
	return lines
}

func keysIn(t *testing.T, label, stdout string) (lines []string) {
	var walk func(path string, value any)
	walk = func(path string, value any) {
		switch v := value.(type) {
		case map[string]any:
			for key, member := range v {
				walk(path+"."+key, member)
			}
		case []any:
			for _, item := range v {
				walk(path+"[]", item)
			}
			if len(v) == 0 {
				lines = append(lines, fmt.Sprintf("%s gives %s[]", label, path))
			}
		case nil:
		default:
			lines = append(lines, fmt.Sprintf("%s gives %s %T", label, path, v))
		}
	}
	for line := range strings.Lines(stdout) {
		var object map[string]any
		if err := json.Unmarshal([]byte(line), &object); err != nil {
			t.Fatalf("%s printed %q: %v", label, line, err)
		}
		kind, _ := object["event"].(string)
		system, _ := object["trace"].(string)
		walk(kind+system, object)
	}
	return lines
}
