package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/platform/plural"
	"github.com/derethkit/derethkit/internal/report/inspect"
	"github.com/derethkit/derethkit/internal/report/worldcheck"
)

func checkCommand(g *globals) *cobra.Command {
	var against string
	var spawnFiles spawnFlags
	var strict bool
	cmd := &cobra.Command{
		Use:   "check [--against OLD_CACHE] [--spawns FILE.sql...]",
		Short: "Find buried, floating and hollow buildings, places that are cut off, and misplaced spawns",
		Long: "Find buried, floating and hollow buildings, places that are cut off, and misplaced spawns. With --against, what the\n" +
			"older cache lacks is an error, and the exit code is then 1. Everything else is a warning. Both caches get\n" +
			"the same spawns, unless --old-spawns gives those from before the edits.",
		Example: "  acbake check --cache new-cache --against old-cache\n" +
			"  acbake check --against old-cache --spawns A9B4.sql 99A4.sql\n" +
			"  acbake check --against old-cache --old-spawns old/spawns --spawns spawns\n  acbake check --spawns Content/sql/landblocks --strict",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 && len(spawnFiles.now) == 0 {
				return fmt.Errorf("check takes no %q; name a cache with --cache or --against, and SQL files with --spawns", args[0])
			}
			if len(spawnFiles.old) > 0 && against == "" {
				return errors.New("--old-spawns needs the cache that they belong to; give --against too")
			}
			paths, oldPaths, err := spawnFiles.paths(args)
			if err != nil {
				return err
			}
			spawns, err := worldcheck.ReadSpawns(paths, oldPaths, func(text string) { cli.Note(cmd, "warning: %s", text) })
			if err != nil {
				return err
			}
			options := worldcheck.Options{Spawns: spawns, Everywhere: true}
			options.NoRoutes = func(err error) { cli.Note(cmd, "warning: places that are cut off were not looked for: %v", err) }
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
				printFindings(p, findings, options.Old != nil)
				if options.Old != nil && len(oldPaths) == 0 && slices.ContainsFunc(findings, isSpawnWarning) {
					cli.Note(cmd, "Both caches were given the same spawns. To fail on one that was added or moved, give --old-spawns.")
				}
				if worldcheck.CountErrors(findings) > 0 || strict && len(findings) > 0 {
					return cli.ErrFinding
				}
				return nil
			})
		},
	}
	cmd.Flags().StringVar(&against, "against", "", "`cache` of the world before the edits")
	spawnFiles.register(cmd, "SQL `files` or folders with ACE's landblock_instance rows")
	cmd.Flags().BoolVar(&strict, "strict", false, "exit 1 for warnings too")
	return cmd
}

func openOlder(path string) (*cache.Cache, error) {
	if isFile(path) {
		return nil, fmt.Errorf("%s is a file; give --against the folder of a cache, since a manifest holds no places", path)
	}
	return cache.Open(path)
}

func isSpawnWarning(f worldcheck.Finding) bool {
	return f.Rule == worldcheck.Spawn && f.Severity == worldcheck.Warning
}

// findingLine is a line of 'check --json'.
type findingLine struct {
	Severity worldcheck.Severity `json:"severity"`
	Rule     worldcheck.Rule     `json:"rule"`
	ID       space.ID            `json:"id"`
	Teleloc  string              `json:"teleloc"`
	Message  string              `json:"message"`
}

func printFindings(p inspect.Printer, findings []worldcheck.Finding, compared bool) {
	for _, f := range findings {
		if p.JSON {
			p.Out.JSON(findingLine{f.Severity, f.Rule, f.ID, f.Teleloc(), f.Message})
			continue
		}
		p.Out.Line("%v", f)
		p.Out.Line("  %s", f.Teleloc())
	}
	if p.JSON {
		return
	}
	errorCount := worldcheck.CountErrors(findings)
	if compared && errorCount < len(findings) {
		p.Out.Line("The warnings do not come from the edits: the older cache has them too.")
	}
	p.Out.Line("%s, %s.", plural.Count(errorCount, "error"), plural.Count(len(findings)-errorCount, "warning"))
}
