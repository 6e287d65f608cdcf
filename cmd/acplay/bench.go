package main

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/runtime/view"
)

func benchCommand(g *globals) *cobra.Command {
	scene := new(sceneFlags)
	var length time.Duration
	cmd := &cobra.Command{
		Use:     "bench",
		Short:   "Run, fly and teleport along a fixed route, and report what the frames took",
		Example: "  acplay bench\n  acplay bench --for 10m --json\n  xvfb-run -a acplay bench --size 640x360",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			options, err := scene.options(cmd)
			if err != nil {
				return err
			}
			if options.Cache, err = g.currentCache(cmd); err != nil {
				return err
			}
			if err := scene.checkAudioOut(options); err != nil {
				return err
			}
			report, err := view.Bench(cmd.Context(), options, length)
			if err != nil {
				return markFinding(err)
			}
			return cli.Print(cmd, func(out *cli.Output) error {
				if g.json {
					out.JSON(report)
				} else {
					printReport(out, report)
				}
				return nil
			})
		},
	}
	scene.registerPlace(cmd)
	scene.registerLooks(cmd)
	cmd.Flags().DurationVar(&length, "for", 20*time.Second, "`time` that the route lasts")
	return cmd
}

func printReport(out *cli.Output, r view.Report) {
	first, last := r.Tenths[0], r.Tenths[len(r.Tenths)-1]
	out.Line("%d frames, drawn by %s", r.Frames, r.Driver)
	out.Line("First playable frame  %.0f ms, and %.0f ms after a teleport", r.FirstFrameMS, r.TeleportMS)
	out.Line("Our CPU a frame       %.2f ms median, %.2f ms at p99", r.CPUMedianMS, r.CPUP99MS)
	out.Line("Inside GL a frame     %.2f ms median, %.2f ms at p99", r.GLMedianMS, r.GLP99MS)
	out.Line("Draw calls            at most %d, for at most %d triangles of objects", r.DrawCallsMax, r.TrianglesMax)
	out.Line("Holes in the terrain  %d", r.Holes)
	out.Line("Allocation            in %d of the %d frames that loaded nothing", r.IdleAllocating, r.IdleFrames)
	out.Line("Go heap               at most %.0f MB; %.0f in the first tenth and %.0f in the last", r.HeapMB, first.HeapMB, last.HeapMB)
	out.Line("GL memory             at most %.0f MB; %.0f in the first tenth and %.0f in the last", r.GLMB, first.GLMB, last.GLMB)
}
