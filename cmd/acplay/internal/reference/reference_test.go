package reference

import (
	"testing"

	"github.com/derethkit/derethkit/internal/testkit/manual"
)

func TestTheReferencePageIsCurrent(t *testing.T) { manual.CheckReference(t, "api.md", Markdown()) }
