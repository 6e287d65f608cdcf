// Package datexport writes records as files that other programs open.
package datexport

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/fields"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/platform/userfile"
)

// Format says what kind of file a record becomes.
type Format string

// The formats.
const (
	Auto Format = "auto" // PNG, WAV, MP3 or GLB where the type has one, else JSON
	JSON Format = "json"
	Raw  Format = "bin"
)

// Result is one record's file. If Err is set it was not written.
type Result struct {
	catalog.Label
	File     string
	Warnings []string `field:"optional"`
	Err      error    `field:"-"`
}

// Run exports items into a folder, in parallel, and reports each in order. A record that cannot be converted, or
// whose file is left alone, costs only that file; a file that cannot be written ends the run.
func Run(ctx context.Context, in *catalog.Install, items []catalog.Item, dir string, to userfile.Output, format Format, emit func(Result) error) error {
	if !slices.Contains([]Format{Auto, JSON, Raw}, format) {
		return fmt.Errorf("%q is not a format: choose auto, json or bin", format)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return fmt.Errorf("%w; choose another folder with --out", err)
	}
	firstDat := make(map[space.ID]dat.Kind, len(items))
	for _, item := range slices.Backward(items) {
		firstDat[item.ID] = item.File.Kind()
	}
	type outcome struct {
		Result
		writeErr error
	}
	const conversionWeight = 16 << 10 // a small Setup can still be a large file
	weight := func(item catalog.Item) int { return item.Weight() + conversionWeight }
	return catalog.Scan(ctx, items, weight, func(item catalog.Item) (o outcome) {
		c := converter{in: in}
		content, extension, err := c.convert(item, format)
		o.Result = Result{Label: item.Key().Label(), Warnings: c.warnings, Err: err}
		if err != nil {
			return o
		}
		if firstDat[item.ID] != item.File.Kind() {
			extension = "." + item.File.Kind().String() + extension
		}
		o.File = filepath.Join(dir, fmt.Sprintf("%08X%s", uint32(item.ID), extension))
		o.writeErr = to.Save(o.File, content)
		if errors.Is(o.writeErr, userfile.ErrLeftAlone) {
			o.Err, o.writeErr = o.writeErr, nil
		}
		return o
	}, func(o outcome) error {
		if o.writeErr != nil {
			return o.writeErr
		}
		return emit(o.Result)
	})
}

// converter makes one file.
type converter struct {
	in       *catalog.Install
	warnings []string
}

func (c *converter) convert(item catalog.Item, format Format) (content []byte, extension string, err error) {
	if format == Raw {
		content, err = item.File.Append(nil, item.Entry)
		return content, ".bin", err
	}
	shown, err := c.in.Show(item)
	if err != nil {
		return nil, "", err
	}
	if format == Auto {
		content, extension, err = c.native(item.ID, shown.Value)
	}
	if err != nil {
		reason := fmt.Sprintf("it cannot be exported: %s; --format bin gives its bytes", reasonOf(err))
		return nil, "", &dat.Error{Path: item.File.Path(), ID: item.ID, Err: err, Reason: reason}
	}
	if extension != "" {
		return content, extension, nil
	}
	var indented bytes.Buffer
	err = json.Indent(&indented, fields.AppendJSON(nil, shown), "", "  ")
	return append(indented.Bytes(), '\n'), ".json", err
}

func reasonOf(err error) string {
	if e, ok := errors.AsType[*record.Error](err); ok {
		return e.Reason
	}
	return err.Error()
}

// native converts a record to its type's own kind of file. The extension is empty if it has none.
func (c *converter) native(id space.ID, r record.Record) (content []byte, extension string, err error) {
	switch r := r.(type) {
	case *record.RenderSurface:
		content, err = c.png(r)
		return content, ".png", err
	case *record.Wave:
		content, extension = r.File()
	case *record.GfxObj:
		content, err = c.model(id, &record.Setup{Parts: []space.ID{id}})
		return content, ".glb", err
	case *record.Setup:
		content, err = c.model(id, r)
		return content, ".glb", err
	}
	return content, extension, nil
}

func (c *converter) png(r *record.RenderSurface) ([]byte, error) {
	picture, err := c.in.Picture(r)
	if err != nil {
		return nil, err
	}
	return encodePNG(picture)
}

func encodePNG(picture image.Image) ([]byte, error) {
	var file bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture)
	return file.Bytes(), err
}
