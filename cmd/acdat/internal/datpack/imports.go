package datpack

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/derethkit/derethkit/cmd/acdat/internal/modelimport"
	"github.com/derethkit/derethkit/cmd/acdat/internal/scene"
	"github.com/derethkit/derethkit/cmd/acdat/internal/soundimport"
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/dats/datexport"
	"github.com/derethkit/derethkit/internal/dats/workset"
)

// imported is a picture, sound or model that has been read.
type imported struct {
	fileName
	key     catalog.Key
	content []byte
	warn    func(format string, args ...any)
}

func (p *Patch) readImport(path string, types ...record.Type) (in imported, err error) {
	if in.fileName, err = parseNameAs(path, types...); err != nil {
		return in, err
	}
	in.key = p.records.AssetKey(in.id)
	if in.dat != nil {
		in.key.Dat = *in.dat
	}
	in.warn = func(format string, args ...any) { p.options.Warn(path + ": " + fmt.Sprintf(format, args...)) }
	in.content, err = readFile(path)
	return in, err
}

// readFile reads a file that is no larger than a record may be.
func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, dat.MaxRecordSize+1))
	if len(data) > dat.MaxRecordSize {
		return nil, fmt.Errorf("%s is larger than the %d bytes that a record may have; make it smaller", path, dat.MaxRecordSize)
	}
	return data, err
}

// putRecord stores what an imported file has become.
func (p *Patch) putRecord(path string, key catalog.Key, r record.Record) error {
	r.Head().ID = key.ID
	data, err := record.Codec{}.Encode(r)
	if err == nil && len(data) > dat.MaxRecordSize {
		err = fmt.Errorf("it would take %d bytes, and a record may have %d", len(data), dat.MaxRecordSize)
	}
	if err != nil {
		return fmt.Errorf("%s: %w; make it smaller", path, err)
	}
	return p.put(location{file: path}, key, data)
}

func (p *Patch) addSound(_ context.Context, path string) error {
	in, err := p.readImport(path, record.TypeWave)
	if err != nil {
		return err
	}
	old, _ := workset.Get[*record.Wave](p.records, in.key) // nil for a new id
	wave, err := soundimport.Convert(in.content, old, in.warn)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if wave == old {
		return nil
	}
	return p.putRecord(path, in.key, wave)
}

var modelTypes = []record.Type{record.TypeGfxObj, record.TypeSetup}

func (p *Patch) addGLB(_ context.Context, path string) error {
	in, err := p.readImport(path, modelTypes...)
	if err != nil || datexport.IsExportOf(p.source, in.key, in.content) {
		return err
	}
	objects, err := scene.ReadGLB(in.content, in.warn)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return p.putModel(path, in, objects)
}

func (p *Patch) addOBJ(_ context.Context, path string) error {
	in, err := p.readImport(path, modelTypes...)
	if err != nil {
		return err
	}
	objects, err := scene.ReadOBJ(path, in.warn)
	if err != nil {
		return err
	}
	return p.putModel(path, in, objects)
}

func (p *Patch) putModel(path string, in imported, objects []scene.Object) error {
	model, err := modelimport.Import(p.records, in.key, objects, in.warn)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if model == nil {
		return nil
	}
	return p.putRecord(path, in.key, model)
}
