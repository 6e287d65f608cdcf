package selfcheck

import (
	"context"
	"fmt"
	"maps"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/dats/retail"
)

// texturesSubject is for what takes both the portal dat and the highres dat to tell.
const texturesSubject = "textures"

// measureDats decodes every record. The assets come first, since the rooms are judged by their shapes.
func (m *measurements) measureDats(ctx context.Context, in *catalog.Install, progress Progress) error {
	assets := newAssetCounter()
	for _, kind := range []dat.Kind{dat.Portal, dat.Highres, dat.Local, dat.Cell} {
		file, subject := in.File(kind), datSubject(kind)
		if file == nil {
			m.skipped[subject] = "there is no " + kind.FileName()
			continue
		}
		entries, err := file.Entries()
		if err != nil {
			return err
		}
		t := totals{}
		count, finish := func(r record.Record) { assets.count(t, kind, r) }, func() {}
		if kind == dat.Cell {
			blocks := newLandblockCounter(t, assets)
			count, finish = blocks.count, blocks.finish
		}
		undecodable, err := decodeAll(ctx, in, catalog.ItemsOf(nil, file, entries), count, progress)
		if err != nil {
			return err
		}
		finish()

		f := describeContainer(file, entries)
		maps.Copy(f, t.facts())
		f.set("records that cannot be decoded", undecodable)
		m.found[subject] = f
	}
	m.found[texturesSubject] = assets.textureTotals().facts()
	if reason, skipped := m.skipped[datSubject(dat.Highres)]; skipped {
		m.skipped[texturesSubject] = reason
	}
	return nil
}

// failures is the records of a dat that cannot be decoded.
type failures struct {
	count int
	first string // its id and what is wrong
}

func (f failures) String() string {
	if f.count == 0 {
		return "0"
	}
	return fmt.Sprintf("%d, of which the first is %s", f.count, f.first)
}

// decodeAll hands the records of one dat to count, in order. Each has the id that the directory gives it.
func decodeAll(ctx context.Context, in *catalog.Install, items []catalog.Item, count func(record.Record), progress Progress) (failures, error) {
	type decoded struct {
		catalog.Item
		record record.Record
		err    error
	}
	decode := func(item catalog.Item) decoded {
		r, err := in.Read(item)
		return decoded{item, r, err}
	}
	var failed failures
	var done int64
	err := catalog.Scan(ctx, items, catalog.Item.Weight, decode, func(d decoded) error {
		done++
		if done%1024 == 0 {
			progress(d.File.Kind().FileName(), done, int64(len(items)))
		}
		if d.err == nil {
			d.record.Head().ID = d.ID
			count(d.record)
			return nil
		}
		if failed.count == 0 {
			failed.first = fmt.Sprintf("%v: %s", d.ID, catalog.Reason(d.err))
		}
		failed.count++
		return nil
	})
	return failed, err
}

func describeContainer(file *dat.File, entries []dat.Entry) facts {
	t := totals{}
	byType := map[record.Type]int{}
	for _, e := range entries {
		byType[record.TypeOf(file.Kind(), e.ID)]++
		t.addIf("compressed records", e.Compressed())
		t.addIf("tables", e.ID>>24 == 0x0E)
	}
	for _, recordType := range record.Types() {
		t.add(recordType.String()+" records", byType[recordType])
	}
	f, header, directory := t.facts(), file.Header(), retail.SumUp(entries)
	f.set("iteration", retail.Iteration(file))
	f.set("records", directory.Records)
	f.set("sum of ids", directory.IDSum)
	f.set("sum of sizes", directory.Bytes)
	f.set("file size", header.FileSize)
	f.set("block size, subset and engine version", header.BlockSize, header.Subset, header.EngineVersion)
	return f
}
