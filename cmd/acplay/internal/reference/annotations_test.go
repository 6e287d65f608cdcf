package reference

import (
	"testing"

	"github.com/derethkit/derethkit/internal/testkit/manual"
)

func TestTheReferencePageIsCurrentForEditors(t *testing.T) {
	manual.CheckReference(t, "derethkit.lua", Annotations())
}
