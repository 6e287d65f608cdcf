package main

import (
	"testing"

	"github.com/derethkit/derethkit/internal/testkit/clitest"
)

func TestTheReferencePageIsCurrent(t *testing.T) { clitest.CheckReference(t, newRoot()) }
