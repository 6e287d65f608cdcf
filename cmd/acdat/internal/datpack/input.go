package datpack

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// stdinName is the input that stands for JSON on standard input.
const stdinName = "-"

// input is a file to be packed.
type input struct {
	path string
	kind *inputKind
}

// Add reads all the inputs: files, folders of them to any depth, and "-". It applies them stage by stage. Patches and
// whole records go in the order given, and the rest in the order of their paths.
func (p *Patch) Add(ctx context.Context, paths ...string) error {
	inputs, err := p.list(ctx, paths)
	if err != nil {
		return err
	}
	for _, in := range inputs {
		if id, err := idOf(in.path); err == nil {
			p.records.Reserve(id)
		}
	}
	for stage := range stageCount {
		inStage := slices.DeleteFunc(slices.Clone(inputs), func(in input) bool { return in.kind.stage != stage })
		if stage > stageRecords {
			slices.SortFunc(inStage, func(a, b input) int { return cmp.Compare(filepath.ToSlash(a.path), filepath.ToSlash(b.path)) })
		}
		for _, in := range inStage {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := in.kind.add(p, ctx, in.path); err != nil {
				return err
			}
		}
		switch stage {
		case stageRecords:
			err = p.finishRecords()
		case stageImports:
			err = p.finishImages()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// list finds the files that paths stand for. A file that is reached twice is listed once, so that no edit is made twice.
func (p *Patch) list(ctx context.Context, paths []string) ([]input, error) {
	var files []string
	for _, path := range paths {
		info, err := os.Stat(path)
		switch {
		case path == stdinName:
			files = append(files, path)
		case err != nil:
			return nil, fmt.Errorf("%w; give %s files, or a folder of them", err, allExtensions())
		case info.IsDir():
			found, err := p.listFolder(ctx, path)
			if err != nil {
				return nil, err
			}
			files = append(files, found...)
		default:
			files = append(files, path)
		}
	}
	var inputs []input
	listed := map[string]bool{}
	for _, path := range files {
		absolute, err := filepath.Abs(path)
		if err != nil {
			return nil, err
		}
		if !listed[absolute] {
			listed[absolute] = true
			inputs = append(inputs, input{path, cmp.Or(kindOf(path), &inputKinds[0])})
		}
	}
	return inputs, nil
}
