package worlddiff

import (
	"context"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"path"
	"path/filepath"

	"github.com/derethkit/derethkit/internal/platform/cli"
)

//go:embed page.html
var pageTemplate string

const maxRows = 2000

type page struct {
	*Diff
	*illustrations
	Check    verdict
	Old, New string
	Rows     []Entry
	Omitted  int
}

// WriteHTML writes the diff as one page that needs no other file.
func (d *Diff) WriteHTML(ctx context.Context, w io.Writer) (err error) {
	p := &page{Diff: d, Old: filepath.Base(d.old.path), New: filepath.Base(d.new.path), Rows: d.Entries[:min(len(d.Entries), maxRows)]}
	p.Omitted = len(d.Entries) - len(p.Rows)
	if p.Check, err = d.check(ctx); err != nil {
		return err
	}
	if p.illustrations, err = d.illustrate(ctx, dataURL); err != nil {
		return err
	}
	trusted := func(link string) template.URL { return template.URL(link) } // dataURL made it
	layout, err := template.New("page").Funcs(template.FuncMap{"plain": cli.Plain, "trusted": trusted}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return layout.Execute(w, p)
}

func dataURL(name string, content []byte) (string, error) {
	format := "jpeg"
	if path.Ext(name) == ".png" {
		format = "png"
	}
	return "data:image/" + format + ";base64," + base64.StdEncoding.EncodeToString(content), nil
}
