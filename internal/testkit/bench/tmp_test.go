package main

import (
	"testing"
	"time"
)

func TestTmp(t *testing.T) { (&bench{bin: "/tmp/patch/bin", work: "/tmp/patch", g: 20 * time.Second}).serverPatch("retail") }
