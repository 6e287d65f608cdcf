package main

import (
	"testing"

	"github.com/derethkit/derethkit/internal/testkit/manual"
)

func TestTheReferencePageIsCurrent(t *testing.T) {
	manual.CheckReference(t, "acplay.md", manual.Commands(newRoot("")))
}
