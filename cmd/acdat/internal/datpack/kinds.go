package datpack

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/cmd/acdat/internal/scene"
	"github.com/derethkit/derethkit/formats/record"
)

// stage says when a kind of input is applied. Each sees in Patch.records what the stages before it did.
type stage int

const (
	stagePatches stage = iota // made against the source dats, so first
	stageRecords              // whole records
	stageImports              // images, sounds and models, which take their form from the records that they replace
	stageEdits                // changes to parts of records
	stageCount
)

// inputKind is a kind of file that pack takes.
type inputKind struct {
	extensions []string // in lower case
	stage      stage
	add        func(p *Patch, ctx context.Context, path string) error
	// types, if set, are what the files become. They are then named by an id of such a type.
	types []record.Type
	// uses, if set, lists the other files that one reads.
	uses func(path string) []string
}

// inputKinds starts with JSON, which is what a file of any other name is read as when it is given by itself.
var inputKinds = []inputKind{
	{extensions: []string{".json", ".jsonl"}, stage: stageRecords, add: (*Patch).addJSONFile},
	{extensions: []string{".bin"}, stage: stageRecords, add: (*Patch).addRaw},
	{extensions: []string{".png", ".jpg", ".jpeg"}, stage: stageImports, add: (*Patch).addImage, types: []record.Type{record.TypeRenderSurface}},
	{extensions: []string{".wav", ".mp3"}, stage: stageImports, add: (*Patch).addSound, types: []record.Type{record.TypeWave}},
	{extensions: []string{".glb"}, stage: stageImports, add: (*Patch).addGLB, types: modelTypes},
	{extensions: []string{".obj"}, stage: stageImports, add: (*Patch).addOBJ, types: modelTypes, uses: scene.FilesOfOBJ},
	{extensions: []string{".toml"}, stage: stageEdits, add: (*Patch).addEdits},
	{extensions: []string{".acpatch"}, stage: stagePatches, add: (*Patch).addPatchFile},
}

// kindOf goes by a file's extension, and returns nil if no kind has it.
func kindOf(path string) *inputKind {
	for i, kind := range inputKinds {
		if slices.Contains(kind.extensions, strings.ToLower(filepath.Ext(path))) {
			return &inputKinds[i]
		}
	}
	return nil
}

// allExtensions lists what pack takes, for a message.
func allExtensions() string {
	var all []string
	for _, kind := range inputKinds {
		all = append(all, kind.extensions...)
	}
	return strings.Join(all[:len(all)-1], ", ") + " or " + all[len(all)-1]
}
