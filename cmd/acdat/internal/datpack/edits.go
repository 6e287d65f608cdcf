package datpack

import (
	"context"
	"maps"
	"os"

	"github.com/derethkit/derethkit/internal/dats/edits"
)

func (p *Patch) addEdits(ctx context.Context, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	result, err := edits.Apply(ctx, p.records, path, file)
	if err != nil {
		return err
	}
	for _, warning := range result.Warnings {
		p.options.Warn(warning)
	}
	maps.Copy(p.editedIterations, result.Iterations)
	return nil
}

// iterations returns those that the edits set, except where the options ask for another.
func (p *Patch) iterations() Iterations {
	asked := p.options.Iterations
	if asked.Changed == 0 {
		asked.Of = maps.Clone(p.editedIterations)
		maps.Copy(asked.Of, p.options.Iterations.Of)
	}
	return asked
}
