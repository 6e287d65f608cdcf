package record_test

import (
	"crypto/sha256"
	"encoding/hex"
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/conformance"
)

func TestConformanceRecordsReturnToTheirBytes(t *testing.T) {
	dats, err := dat.OpenSet(conformance.Dir(t, "dat"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = dats.Close() })
	codec := record.CodecFor(dats)
	type line struct {
		Dat    dat.Kind
		ID     space.ID
		Type   record.Type
		SHA256 string
	}
	for _, want := range conformance.Lines[line](t, "dat", "records.jsonl") {
		r, err := codec.Read(dats.File(want.Dat), want.ID)
		if err != nil {
			t.Error(err)
			continue
		}
		data, err := codec.Encode(r)
		if sum := sha256.Sum256(data); err != nil || hex.EncodeToString(sum[:]) != want.SHA256 || record.TypeFor(r) != want.Type {
			t.Errorf("%v %v came back as a %v with other bytes (%v)", want.Type, want.ID, record.TypeFor(r), err)
		}
	}
}
