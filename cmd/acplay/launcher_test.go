package main

import (
	"slices"
	"strings"
	"testing"
)

func TestALaunchersArguments(t *testing.T) {
	for given, want := range map[string][2]string{
		"-a wren -v -p@ss -h play.example:9050 -rodat off": {"--account=wren --server=play.example:9050", "-p@ss"},
		"-h localhost -v two words -a wren":                {"--account=wren --server=localhost", "two words"},
		"-h gdl.example -p 9050 -a wren:secret -rodat off": {"--account=wren --server=gdl.example:9050", "secret"},
		"-h localhost -v=two words":                        {"--server=localhost", "two words"},
		"-a wren:two words -rodat on":                      {"--account=wren", "two words"},
		"-a wr:en -v secret":                               {"--account=wr:en", "secret"},
		"-h 127.0.0.1:9000 --radius 3":                     {"--radius 3 --server=127.0.0.1:9000"},
		"-h":                                               {"-h"}, "-h shot": {"-h shot"}, "shot -h --json": {"shot -h --json"},
	} {
		if rest, password := fromLauncher(strings.Fields(given)); !slices.Equal(rest, strings.Fields(want[0])) || password != want[1] {
			t.Errorf("%s gives %q and %q", given, rest, password)
		}
	}
}

func TestFlagsThatDoNotGoTogetherSayWhy(t *testing.T) {
	run(t, "", "--server", "127.0.0.1:0", "--time", "0.5").Want(t, 2, "--server does not go with --time, since the server decides that")
	run(t, "", "replay", "bug.pcap", "--state", "3", "--trace").Want(t, 2, "--state does not go with --trace")
}
