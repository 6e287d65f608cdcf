package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/acesql"
	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/platform/plural"
	"github.com/derethkit/derethkit/internal/report/inspect"
	"github.com/derethkit/derethkit/internal/report/worldcheck"
)

func checkCommand(g *globals) *cobra.Command {
	var against string
	var spawnFiles []string
	var strict bool
	cmd := &cobra.Command{
		Use:   "check [--against OLD_CACHE] [--spawns FILE.sql...]",
		Short: "Find buried, floating and hollow buildings, places that are cut off, and misplaced spawns",
		Long: "Find buried, floating and hollow buildings, places that are cut off, and misplaced spawns. With --against, what the\n" +
			"older cache lacks is an error, and the exit code is then 1. Everything else is a warning.",
		Example: "  acbake check --cache new-cache --against old-cache\n" +
			"  acbake check --against old-cache --spawns A9B4.sql 99A4.sql\n  acbake check --spawns Content/sql/landblocks --strict",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 && len(spawnFiles) == 0 {
				return fmt.Errorf("check takes no %q; name a cache with --cache or --against, and SQL files with --spawns", args[0])
			}
			spawns, err := readSpawns(cmd, append(spawnFiles, args...))
			if err != nil {
				return err
			}
			options := worldcheck.Options{Spawns: spawns, Everywhere: true}
			if against != "" {
				if options.Old, err = openOlder(install.Path(against)); err != nil {
					return err
				}
				defer func() { _ = options.Old.Close() }() // nothing was written
			}
			return g.withCache(cmd, func(c *cache.Cache, p inspect.Printer) error {
				findings, err := worldcheck.Run(cmd.Context(), c, options)
				if err != nil {
					return err
				}
				errorCount := printFindings(p, findings)
				if errorCount > 0 || strict && len(findings) > 0 {
					return cli.ErrFinding
				}
				return nil
			})
		},
	}
	cmd.Flags().StringVar(&against, "against", "", "`cache` of the world before the edits")
	cmd.Flags().StringArrayVar(&spawnFiles, "spawns", nil, "SQL `files` or folders with ACE's landblock_instance rows")
	cmd.Flags().BoolVar(&strict, "strict", false, "exit 1 for warnings too")
	return cmd
}

func openOlder(path string) (*cache.Cache, error) {
	if isFile(path) {
		return nil, fmt.Errorf("%s is a file; give --against the folder of a cache, since a manifest holds no places", path)
	}
	return cache.Open(path)
}

// readSpawns reads the files in the order given, and those in a folder in the order of their paths.
func readSpawns(cmd *cobra.Command, paths []string) ([]acesql.Instance, error) {
	var table acesql.Table
	for _, path := range paths {
		files, err := sqlFiles(install.Path(path))
		if err != nil {
			return nil, fmt.Errorf("%w; give --spawns the SQL files that ACE exports, or their folder", err)
		}
		for _, name := range files {
			file, err := os.Open(name)
			if err != nil {
				return nil, fmt.Errorf("%w; check its permissions", err)
			}
			if err := errors.Join(table.Read(name, file), file.Close()); err != nil {
				return nil, err
			}
		}
	}
	for _, skipped := range table.Skipped {
		cli.Note(cmd, "warning: %s", skipped)
	}
	if len(paths) > 0 && len(table.Rows) == 0 {
		return nil, fmt.Errorf("there is no landblock_instance row in %s; export some in ACE with @export-sql", strings.Join(paths, ", "))
	}
	return table.Rows, nil
}

func sqlFiles(root string) (files []string, err error) {
	info, err := os.Stat(root)
	if err != nil || !info.IsDir() {
		return []string{root}, err
	}
	err = fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.EqualFold(filepath.Ext(path), ".sql") {
			files = append(files, filepath.Join(root, path))
		}
		return err
	})
	return files, err
}

// findingLine is a line of 'check --json'.
type findingLine struct {
	Severity worldcheck.Severity `json:"severity"`
	Rule     worldcheck.Rule     `json:"rule"`
	ID       space.ID            `json:"id"`
	Teleloc  string              `json:"teleloc"`
	Message  string              `json:"message"`
}

func printFindings(p inspect.Printer, findings []worldcheck.Finding) (errorCount int) {
	for _, f := range findings {
		if f.Severity == worldcheck.Error {
			errorCount++
		}
		if p.JSON {
			p.Out.JSON(findingLine{f.Severity, f.Rule, f.ID, f.Teleloc(), f.Message})
			continue
		}
		p.Out.Line("%v", f)
		p.Out.Line("  %s", f.Teleloc())
	}
	if !p.JSON {
		p.Out.Line("%s, %s.", plural.Count(errorCount, "error"), plural.Count(len(findings)-errorCount, "warning"))
	}
	return errorCount
}
