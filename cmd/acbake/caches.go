package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/platform/plural"
	"github.com/derethkit/derethkit/internal/platform/refresh"
)

// defaultCache is one of the caches in the user's cache directory.
type defaultCache struct {
	Name  string    `json:"name"`
	Cache string    `json:"cache"`
	Dats  string    `json:"dats"` // "" if it is not known
	Bytes int64     `json:"bytes"`
	Baked time.Time `json:"baked,omitzero"`
	State string    `json:"state"`
}

// The states of a default cache.
const (
	stateCurrent = "current"
	stateBehind  = "behind"
	stateNoDats  = "no_dats" // they are gone
	stateUnknown = "unknown" // it does not say what it was baked from, as after an unfinished bake
)

// defaultCaches lists the latest baked first.
func defaultCaches() (home string, caches []defaultCache, err error) {
	if home, err = install.Home(); err != nil {
		return "", nil, err
	}
	listing, err := os.ReadDir(home)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", nil, fmt.Errorf("the caches cannot be listed (%w); check the folder's permissions", err)
	}
	for _, entry := range listing {
		dir := filepath.Join(home, entry.Name())
		if cache.IsCache(dir) {
			caches = append(caches, describeCache(dir, install.BakedIn(dir)))
		} else if isPatchedFolder(entry) {
			caches = append(caches, patchedCaches(home, dir)...)
		}
	}
	slices.SortStableFunc(caches, func(a, b defaultCache) int { return b.Baked.Compare(a.Baked) })
	return home, caches, nil
}

func describeCache(dir string, noted install.Baked) defaultCache {
	c := defaultCache{Name: filepath.Base(dir), Cache: dir, Dats: noted.Source.Dats, Bytes: folderSize(dir), Baked: noted.When}
	switch {
	case c.Dats == "":
		c.State = stateUnknown
	case install.DatsAreGone(c.Dats):
		c.State = stateNoDats
	case refresh.WhyBehind(dir, c.Dats) != "":
		c.State = stateBehind
	default:
		c.State = stateCurrent
	}
	return c
}

func folderSize(dir string) (bytes int64) {
	for _, file := range filesIn(dir) {
		bytes += file.Size()
	}
	return bytes
}

// filesIn leaves out what it cannot read.
func filesIn(dir string) (files []fs.FileInfo) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return nil
		}
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
		return nil
	})
	return files
}

func megabytes(bytes int64) string { return fmt.Sprintf("%.1f MB", float64(bytes)/1e6) }

func cachesCommand(g *globals) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "caches",
		Short:   "List or remove the caches in your cache directory",
		Long:    "List the caches in your cache directory, the latest baked first. Those that --cache put elsewhere are not known.",
		Example: "  acbake caches\n  acbake caches remove ./old-dats",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			home, caches, err := defaultCaches()
			if err != nil {
				return err
			}
			return cli.Print(cmd, func(out *cli.Output) error {
				if !g.json {
					printCaches(out, home, caches)
					return nil
				}
				for _, c := range caches {
					out.JSON(c)
				}
				return nil
			})
		},
	}
	cmd.AddCommand(removeCachesCommand(g))
	return cmd
}

func printCaches(out *cli.Output, home string, caches []defaultCache) {
	var total int64
	width := 0
	for _, c := range caches {
		total += c.Bytes
		width = max(width, len(c.Name))
	}
	for _, c := range caches {
		date := "-"
		if !c.Baked.IsZero() {
			date = c.Baked.Format(time.DateOnly)
		}
		out.Line("%-*s  %9s  %-10s  %-7s  %s", width, c.Name, megabytes(c.Bytes), date, c.State, c.Dats)
	}
	out.Line("%s of %s in %s", plural.Count(len(caches), "cache"), megabytes(total), home)
}

func removeCachesCommand(g *globals) *cobra.Command {
	var all, noDats bool
	cmd := &cobra.Command{
		Use:   "remove [NAME|DATS...]",
		Short: "Remove caches, by their names or the folders of their dats",
		Long: "Remove caches from your cache directory, by their names or the folders of their dats. Only the files that a\n" +
			"bake wrote are deleted. A cache whose dats are gone cannot be baked again.",
		Example: "  acbake caches remove asherons-call-5c0e41d7\n  acbake caches remove ./old-dats\n  acbake caches remove --no-dats",
		RunE: func(cmd *cobra.Command, names []string) error {
			if (len(names) > 0) == (all || noDats) || all && noDats {
				return errors.New("say which caches to remove: either names from 'acbake caches', or --no-dats, or --all")
			}
			_, caches, err := defaultCaches()
			if err != nil {
				return err
			}
			for _, name := range names {
				if !slices.ContainsFunc(caches, func(c defaultCache) bool { return c.isNamed(name) }) {
					return cli.Finding(fmt.Errorf("%s names no cache in your cache directory, so nothing was removed; "+
						"'acbake caches' lists them", name))
				}
			}
			chosen := slices.DeleteFunc(caches, func(c defaultCache) bool {
				wanted := all || noDats && c.State == stateNoDats || slices.ContainsFunc(names, c.isNamed)
				return !wanted
			})
			return cli.Print(cmd, func(out *cli.Output) error { return removeCaches(cmd, out, g.json, chosen) })
		},
	}
	cmd.Flags().BoolVar(&all, "all", false, "remove every cache")
	cmd.Flags().BoolVar(&noDats, "no-dats", false, "remove the caches whose dats are gone")
	return cmd
}

func (c defaultCache) isNamed(name string) bool {
	if name == "" { // an unset variable in a script does not mean the working folder
		return false
	}
	path := install.Path(name)
	return path == c.Name || install.SameFolder(path, c.Cache) || c.Dats != "" && install.SameFolder(path, c.Dats)
}

// removeCaches goes on after one that cannot be removed.
func removeCaches(cmd *cobra.Command, out *cli.Output, asJSON bool, caches []defaultCache) error {
	if len(caches) == 0 {
		cli.Note(cmd, "There is no such cache, so nothing was removed.")
	}
	var errs []error
	for _, c := range caches {
		stays, err := cache.Remove(c.Cache, install.NoteFiles()...)
		if err != nil {
			errs = append(errs, err)
			continue
		}
		removeServerFiles(c.Cache)
		if stays {
			cli.Note(cmd, "The folder %s stays, since it holds files that no bake wrote.", c.Cache)
		}
		if asJSON {
			out.JSON(c)
		} else {
			out.Line("Removed %s (%s)", c.Name, megabytes(c.Bytes-folderSize(c.Cache)))
		}
	}
	return errors.Join(errs...)
}
