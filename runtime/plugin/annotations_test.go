package plugin_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/lua/sandbox"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
)

// annotations holds the globals that a script has against those that its editor is told of.
func annotations(t *testing.T, r *clienttest.Rig) {
	text := must(os.ReadFile("../../docs/reference/derethkit.lua"))
	must(sandbox.Compile("derethkit.lua", text)) // no argument is named like a keyword
	declared := strings.Fields("_G _VERSION string table math assert error pcall xpcall pairs ipairs next select unpack type " +
		"tostring tonumber getmetatable setmetatable rawget rawset rawequal")
	for _, match := range regexp.MustCompile(`(?m)^(?:function )?(\w+)(?:\(| =)`).FindAllSubmatch(text, -1) {
		declared = append(declared, string(match[1]))
	}
	s := offline(t, r)
	r.Do(s.load(`for name in pairs(_G) do print(name) end`))
	r.Run(client.TickLength)
	var globals []string
	for _, line := range s.chat {
		globals = append(globals, strings.TrimSpace(line))
	}
	slices.Sort(declared)
	slices.Sort(globals)
	if diff := cmp.Diff(globals, declared); diff != "" {
		t.Errorf("the annotations lack (-) or add (+) globals; edit cmd/acplay/internal/reference/host.lua, and run make reference:\n%s", diff)
	}
}
