package datpack

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/fields"
	"github.com/derethkit/derethkit/internal/dats/catalog"
)

func emptyInstall(t testing.TB) *catalog.Install {
	dir := t.TempDir()
	file, err := os.Create(filepath.Join(dir, dat.Portal.FileName()))
	if err != nil {
		t.Fatal(err)
	}
	err = errors.Join(dat.NewWriter(file, dat.NewHeader(dat.Portal)).Close(), file.Close())
	in, errOpen := catalog.Open(dir)
	if err := errors.Join(err, errOpen); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = in.Close() })
	return in
}

// Input is refused with its name, or else stored so that it decodes, unless a warning says otherwise.
func FuzzInput(f *testing.F) {
	in := emptyInstall(f)
	for key, value := range map[catalog.Key]record.Record{
		{Dat: dat.Portal, ID: 0x01000001}: &record.GfxObj{Flags: record.GfxObjHasDrawing, DrawingBSP: &record.BSPNode{Type: record.BSPLeaf}},
		{Dat: dat.Portal, ID: 0x02000001}: &record.Setup{Parts: []space.ID{0x01000001}},
		{Dat: dat.Portal, ID: 0x06000001}: &record.RenderSurface{Format: record.FormatP8, SourceData: []byte{1}},
		{Dat: dat.Portal, ID: 0x31000001}: &record.LanguageString{Value: "Cafe\u0301 \u2019"},
		{Dat: dat.Portal, ID: 0x33000001}: &record.Unknown{Bytes: []byte{1, 2}},
		{Dat: dat.Portal, ID: 0x39000001}: &record.MasterProperty{},
		{Dat: dat.Portal, ID: 0x78000001}: &record.DBProperties{},
		{Dat: dat.Cell, ID: 0xA9B40100}:   &record.EnvCell{CellPortals: []record.CellPortal{{}}},
		{Dat: dat.Cell, ID: 0xFFFF0001}:   record.NewIteration(3),
	} {
		value.Head().ID = key.ID
		f.Add(string(fields.AppendJSON(nil, &catalog.Shown{Label: key.Label(), Value: value})))
	}
	f.Fuzz(func(t *testing.T, text string) {
		warned := false
		p := New(in, Options{Stdin: strings.NewReader(text), Warn: func(string) { warned = true }})
		err := p.Add(t.Context(), "-")
		if err != nil {
			if !strings.HasPrefix(err.Error(), "standard input") {
				t.Fatalf("the error names no place: %v", err)
			}
			return
		}
		for key := range p.given {
			if _, err := p.records.Decode(key); err != nil && !warned && !catalog.NeedsMasterProperty(key.Type()) {
				t.Fatalf("it would store %v", err)
			}
		}
	})
}
