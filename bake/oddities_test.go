package bake

import (
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/dats/retail"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

func TestAnUnpublishedFlawIsAnOddityOnlyInUntouchedDats(t *testing.T) {
	w := worldtest.Village(t)
	w.Put(t, dat.Portal, &record.PalSet{Header: record.Header{ID: 0x0F00F000}, Palettes: []space.ID{0x0400F000}})
	w[dat.Portal][0x0400F001] = []byte{1}
	release := retail.Release{}
	for kind, records := range w {
		release[kind] = retail.Dat{Iteration: 1, Directories: []retail.Directory{{Records: len(records)}}}
	}
	dir := t.TempDir()
	report, err := Run(t.Context(), Options{Dats: w.Save(t), Cache: dir, release: release})
	if err != nil {
		t.Fatal(err)
	}
	if len(report.Oddities) != 1 || report.Oddities[0].ID != 0x0400F000 {
		t.Errorf("the oddities are %v, want the missing palette", report.Oddities)
	}
	if len(report.Warnings) != 1 || report.Warnings[0].ID != 0x0400F001 {
		t.Errorf("the warnings are %v, want the palette that cannot be decoded", report.Warnings)
	}

	w.Put(t, dat.Cell, record.NewIteration(2))
	report, err = Run(t.Context(), Options{Dats: w.Save(t), Cache: dir, release: release})
	if err != nil {
		t.Fatal(err)
	}
	if len(report.Oddities) != 0 || len(report.Warnings) != 2 {
		t.Errorf("after an edit, the oddities are %v and the warnings %v", report.Oddities, report.Warnings)
	}
}
