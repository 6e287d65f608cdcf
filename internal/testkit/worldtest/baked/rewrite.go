package baked

import (
	"errors"
	"testing"

	"github.com/derethkit/derethkit/internal/cache"
)

// Rewrite lets edit change each value of a cache, and stores them all again behind good checksums.
func Rewrite(t testing.TB, dir string, edit func(cache.Key, cache.Value)) {
	t.Helper()
	must := func(errs ...error) {
		t.Helper()
		if err := errors.Join(errs...); err != nil {
			t.Fatal(err)
		}
	}
	old, err := cache.Open(dir)
	must(err)
	writer, err := cache.Begin(dir, false)
	must(err)
	builder, err := writer.NewBuilder()
	must(err, writer.Start(1))
	defer builder.Close()
	for line := range cache.Lines(writer.Previous.Tables) {
		if !line.Baked() {
			builder.Add(*line, nil)
			continue
		}
		value, err := old.Value(line.Key)
		must(err)
		edit(line.Key, value)
		builder.Add(*line, value)
	}
	_, err = builder.Finish(0)
	must(err, old.Close())
	must(writer.Publish(writer.Previous.Whole(), writer.Previous.Stamps), writer.Close())
}
