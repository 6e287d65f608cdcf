package bake

import (
	"os"
	"testing"

	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

// BenchmarkFullBake is for profiling: AC_DATS=DIR go test ./bake -run - -bench FullBake -cpuprofile cpu.prof.
func BenchmarkFullBake(b *testing.B) {
	o := Options{Dats: os.Getenv("AC_DATS"), Cache: b.TempDir(), Full: true}
	if o.Dats == "" {
		o.Dats = worldtest.Demo(b).Save(b)
	}
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Run(b.Context(), o); err != nil {
			b.Fatal(err)
		}
	}
}
