package client_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/practice"
)

func TestTheBotOfTheManualRunsInAModuleOfItsOwn(t *testing.T) {
	t.Parallel() // it plays in real time
	root, folder := must(filepath.Abs("../..")), t.TempDir()
	_, section, _ := strings.Cut(string(must(os.ReadFile(filepath.Join(root, "docs", "bots.md")))), "## In Go")
	block := func(language string) string {
		found := regexp.MustCompile("(?s)```" + language + "\n(.*?)```").FindStringSubmatch(section)
		if found == nil {
			t.Fatalf("the page has no block of %s", language)
		}
		return found[1]
	}
	for name, text := range map[string]string{
		"go.mod":  strings.Replace(block("gomod"), "../derethkit", strconv.Quote(root), 1),
		"go.sum":  string(must(os.ReadFile(filepath.Join(root, "go.sum")))), // with -mod=mod, it stands for go mod tidy
		"main.go": block("go"),
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	cache := baked.World(t, worldtest.Demo(t))
	server := must(practice.Listen(practice.Options{Cache: cache, Address: "127.0.0.1:0"}))
	defer func() { _ = server.Close() }()

	goCommand := func(arguments ...string) string {
		var problems strings.Builder
		run := exec.CommandContext(t.Context(), "go", arguments...)
		run.Dir, run.Env, run.Stderr = folder, append(os.Environ(), "GOPROXY=off", "GOWORK="), &problems
		printed, err := run.Output()
		if err != nil {
			t.Fatalf("go %v: %v: %s", arguments, err, &problems)
		}
		return string(printed)
	}
	goCommand("list", "-mod=mod", "-deps", ".")
	goCommand("work", "init", ".", root) // so that the packages that are built already need not be built again
	equal(t, "what it prints", goCommand("run", ".", cache, server.Addr().String()), block("text"))
}
