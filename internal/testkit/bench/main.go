// Command bench measures the figures of docs/internals/performance.md by running the built programs. It needs gzip and tar.
package main

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/derethkit/derethkit/bake"
)

func main() {
	b := new(bench)
	flag.StringVar(&b.bin, "bin", "bin", "folder of the built programs")
	flag.StringVar(&b.work, "work", "out/bench", "folder for the worlds and caches")
	only := flag.String("only", "full,retail", "the worlds to measure")
	flag.Parse()
	if strings.Contains(*only, "full") {
		b.full()
	}
	if strings.Contains(*only, "retail") {
		b.retail()
	}
}

type bench struct {
	bin, work string
	g         time.Duration // the yardstick of the world being measured
}

func check(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
}

func (b *bench) path(name string) string { return filepath.Join(b.work, name) }

func (b *bench) program(name string, args ...string) []string {
	return append([]string{filepath.Join(b.bin, name)}, args...)
}

func (b *bench) build(dats, cache string, flags ...string) []string {
	return append(b.program("acbake", "build", "--dats", b.path(dats), "--cache", b.path(cache)), flags...)
}

// yardstick sets G: the time that gzip -1 takes over a world's dats. Its CPU time is taken, which is its wall time on an
// idle machine and does not grow on a busy one.
func (b *bench) yardstick(world string, runs int) (size int64) {
	files, err := filepath.Glob(b.path(world + "/*.dat"))
	check(err)
	for _, file := range files {
		info, err := os.Stat(file)
		check(err)
		size += info.Size()
	}
	b.g = measure(runs, nil, append([]string{"gzip", "-1", "-c"}, files...)).cpu
	fmt.Printf("\n%s: %.0f MB of dats, G = %.2f s\n", world, float64(size)/1e6, b.g.Seconds())
	return size
}

func row(what, got string, value, limit float64, unit string) {
	verdict := "met"
	if value > limit {
		verdict = "MISSED"
	}
	fmt.Printf("  %-36s %-12s %9.3f %-5s at most %g: %s\n", what, got, value, unit, limit, verdict)
}

func (b *bench) inG(what string, took time.Duration, limit float64) {
	row(what, took.Round(time.Millisecond).String(), float64(took)/float64(b.g), limit, "G")
}

func (b *bench) full() {
	archive := filepath.Join(cmp.Or(os.Getenv("AC_CONFORMANCE"), "../shared/conformance"), "world", "full.tar.xz")
	if _, err := os.Stat(archive); err != nil {
		fmt.Printf("There is no %s, so that world is skipped; set $AC_CONFORMANCE.\n", archive)
		return
	}
	check(os.MkdirAll(b.path("full"), 0o777))
	measure(1, nil, []string{"tar", "-xf", archive, "-C", b.path("full")})
	b.yardstick("full", 5)
	b.inG("acdat verify", measure(5, nil, b.program("acdat", "verify", "--dats", b.path("full"))).wall, 0.25)
	whole := b.fresh("full", 5, "--no-routes")
	b.inG("whole bake without routes", whole.wall, 5)
	b.inG("its CPU time, all cores added up", whole.cpu, 5.4)
	row("one landblock from the cache", "median", microseconds(readLandblocks(b.path("full.cache"))), 30, "µs")
}

func (b *bench) fresh(world string, runs int, flags ...string) cost {
	return measure(runs, func() { check(os.RemoveAll(b.path(world + ".cache"))) }, b.build(world, world+".cache", flags...))
}

func (b *bench) retail() {
	var generating cost
	for _, size := range []string{"tenth", "retail"} {
		generating = measure(1, nil, b.program("acdat", "demo", "--size", size, "--out", b.path(size)))
	}
	size := b.yardstick("retail", 1)
	row("generating it", fmt.Sprintf("%.0f MiB", mebibytes(generating.memory)), generating.wall.Seconds(), 60, "s")
	show := measure(21, nil, b.program("acdat", "show", "A9B4FFFF", "--dats", b.path("retail")))
	row("acdat show of one id", "", microseconds(show.wall)/1000, 20, "ms")

	whole, tenth := b.fresh("retail", 3, "--no-routes"), b.fresh("tenth", 3, "--no-routes")
	withRoutes := b.fresh("retail", 3)
	info, err := bake.ReadInfo(b.path("retail.cache"))
	check(err)
	b.inG("full bake", withRoutes.wall, 1)
	row("its memory, beyond mapped files", "", mebibytes(withRoutes.memory), 1024, "MiB")
	row("its routes", "", float64(info.Kinds["routes"].Bytes)/1e6, 50, "MB")
	b.inG("full bake without routes", whole.wall, 0.6)
	row("the cache, of the dats", fmt.Sprintf("%.0f MB", float64(info.Bytes)/1e6), 100*float64(info.Bytes)/float64(size), 65, "%")
	row("time, against a tenth of the world", tenth.wall.Round(time.Millisecond).String(), float64(whole.wall)/float64(tenth.wall), 10, "times")
	row("memory, against a tenth", fmt.Sprintf("%.0f MiB", mebibytes(tenth.memory)), float64(whole.memory)/float64(tenth.memory), 10, "times")
	b.inG("rebake with nothing changed", measure(3, nil, b.build("retail", "retail.cache")).wall, 0.08)

	b.serverPatch("retail")
	pack := b.packOneEdit()
	back := func() { measure(1, nil, b.build("retail", "edited.cache")) }
	rebake := measure(3, back, b.build("edited", "edited.cache"))
	b.inG("rebake after one edited landblock", rebake.wall, 0.15)
	checking := measure(3, nil, b.program("acbake", "check", "--cache", b.path("edited.cache"), "--against", b.path("retail.cache")))
	report := measure(3, nil, b.program("acbake", "diff", b.path("retail.cache"), b.path("edited.cache"), "--format", "html"))
	b.inG("pack, rebake, check and report", pack.wall+rebake.wall+checking.wall+report.wall, 0.5)
	diff := measure(3, nil, b.program("acbake", "diff", b.path("retail.cache"), b.path("edited.cache")))
	row("diff of those two caches", "", diff.wall.Seconds(), 2, "s")
	b.inG("HTML report of them", report.wall, 0.05)
	gallery := b.program("acdat", "gallery", "--dats", b.path("retail"), "--out", b.path("gallery"))
	b.inG("gallery", measure(1, nil, gallery).wall, 3)
	row("opening it and reading a landblock", "median", microseconds(openCache(b.path("retail.cache")))/1000, 30, "ms")
	var manifest bytes.Buffer
	check(bake.WriteManifest(&manifest, b.path("retail.cache")))
	row("its manifest", "", float64(manifest.Len())/1e6, 8, "MB")
}

// packOneEdit writes the world "edited", in which one vertex of the village is higher.
func (b *bench) packOneEdit() cost {
	const edit = "[[raise]]\nat = '0xA9B40001 [24 24]'\nby = 12\n"
	check(os.WriteFile(b.path("edit.toml"), []byte(edit), 0o666))
	remove := func() { check(os.RemoveAll(b.path("edited"))) }
	return measure(3, remove, b.program("acdat", "pack", "--dats", b.path("retail"), "--out", b.path("edited"), b.path("edit.toml")))
}
