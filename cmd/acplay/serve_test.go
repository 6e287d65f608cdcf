package main

import "testing"

func TestServeSaysWhatIsWrongWithItsFlags(t *testing.T) {
	noCache := t.TempDir()
	run(t, "", "serve", "--cache", noCache, "--listen", "0.0.0.0:0").Want(t, 2, "not a loopback address")
	run(t, "", "serve", "--cache", noCache, "--loss", "10").Want(t, 2, "from 0 to 1")
}
