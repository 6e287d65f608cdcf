package main

import (
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/cmd/acbake/internal/selfcheck"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/platform/plural"
	"github.com/derethkit/derethkit/internal/report/inspect"
)

func selfcheckCommand(g *globals, known func() (*selfcheck.Table, error)) *cobra.Command {
	var all bool
	cmd := &cobra.Command{
		Use:   "selfcheck",
		Short: "Compare the end-of-retail dats and their cache with the values that others have published",
		Long: "Compare the end-of-retail dats and their cache with the values that others have published: counts, sums,\n" +
			"single records, scenery, and bodies coming to rest at known places. A difference exits 1. The output names\n" +
			"no folder of yours, and is made to be pasted into a bug report. On other dats there is nothing to compare.",
		Example: "  acbake selfcheck\n  acbake selfcheck --dats \"C:\\Turbine\\Asheron's Call\" --all",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			table, err := known()
			if err != nil {
				return err
			}
			return g.selfcheck(cmd, table, all)
		},
	}
	cmd.Flags().BoolVar(&all, "all", false, "also list the values that agree")
	return cmd
}

func (g *globals) selfcheck(cmd *cobra.Command, table *selfcheck.Table, all bool) error {
	_, dats, err := g.findBoth()
	if err != nil {
		return err
	}
	in, err := catalog.Open(dats)
	if err != nil {
		return err
	}
	defer func() { _ = in.Close() }() // nothing was written
	identity, err := table.Recognise(in.Set)
	if err != nil {
		return err
	}
	if identity.Status != selfcheck.OK {
		return cli.Print(cmd, func(out *cli.Output) error {
			printUnrecognised(out, g.json, identity)
			return nil
		})
	}

	return g.withCache(cmd, func(c *cache.Cache, p inspect.Printer) error {
		progress := new(cli.Progress)
		results, err := table.Compare(cmd.Context(), in, c, progress.Update)
		progress.Done()
		if err != nil {
			return err
		}
		if p.JSON {
			p.Out.JSON(identity)
			for _, r := range results {
				p.Out.JSON(r)
			}
		} else {
			p.Out.Line("acbake %s, %s/%s, %s", cli.Build(), runtime.GOOS, runtime.GOARCH, runtime.Version())
			p.Out.Line("Dats: %s", identity.Got)
			p.Out.Line("Cache: %s", c.Digest)
			printResults(p.Out, results, all)
		}
		if slices.ContainsFunc(results, func(r selfcheck.Result) bool { return r.Status == selfcheck.Differs }) {
			return cli.ErrFinding
		}
		return nil
	})
}

func printUnrecognised(out *cli.Output, asJSON bool, identity selfcheck.Result) {
	if asJSON {
		out.JSON(identity)
		return
	}
	out.Line("These are not the end-of-retail dats, so there is nothing to compare. 'acdat check' checks any dats.")
	out.Line("  end of retail: %s", identity.Expected)
	out.Line("  these:         %s", identity.Got)
}

func printResults(out *cli.Output, results []selfcheck.Result, all bool) {
	counts, skipped := map[selfcheck.Status]int{}, map[string]int{}
	var reasons []string
	for _, r := range results {
		counts[r.Status]++
		switch {
		case r.Status == selfcheck.Differs:
			out.Line("differs: %s", r.Check)
			out.Line("  expected %s", r.Expected)
			out.Line("  got      %s", r.Got)
		case r.Status == selfcheck.Skipped:
			if skipped[r.Got] == 0 {
				reasons = append(reasons, r.Got)
			}
			skipped[r.Got]++
		case all:
			out.Line("ok: %s = %s", r.Check, r.Got)
		}
	}
	for _, reason := range reasons {
		out.Line("skipped %s: %s", plural.Count(skipped[reason], "check"), reason)
	}
	out.Line("%s: %d ok, %d different, %d skipped", plural.Count(len(results), "check"),
		counts[selfcheck.OK], counts[selfcheck.Differs], counts[selfcheck.Skipped])
	if counts[selfcheck.Differs] > 0 {
		out.Line("This differs from the known files. The cause may be derethkit, a published value or another copy of the dats,")
		out.Line("so it does not mean that yours are damaged. Please paste all of this into a bug report.")
	}
}
