package firstrun

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/patch"
	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/platform/refresh"
	"github.com/derethkit/derethkit/internal/platform/servers"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

// droppedPatch is a file that was dragged onto the window.
type droppedPatch struct {
	path  string
	start int64 // the sum of the iterations that it needs, which orders the patches of one set of dats
}

// dropPatch takes a patch file, unless that cannot be read.
func (s *Screen) dropPatch(path string) error {
	file, err := patch.Open(path)
	if err != nil {
		return err
	}
	dropped := droppedPatch{path: install.Absolute(path)}
	for _, section := range file.Sections {
		dropped.start += int64(section.From.Iteration)
	}
	s.dropped = slices.DeleteFunc(s.dropped, func(d droppedPatch) bool { return d.path == dropped.path })
	s.dropped = append(s.dropped, dropped)
	slices.SortStableFunc(s.dropped, func(a, b droppedPatch) int { return cmp.Compare(a.start, b.start) })
	return nil
}

// patches returns the files to play with: those given at the start, the selected server's, and those dropped.
func (s *Screen) patches(forServer bool) []string {
	paths := slices.Clone(s.options.Patches)
	if forServer {
		paths = append(paths, s.start.form.patches...)
	}
	for _, dropped := range s.dropped {
		if !slices.Contains(paths, dropped.path) {
			paths = append(paths, dropped.path)
		}
	}
	return paths
}

func (s *Screen) drawPatches(forServer bool) {
	var names []string
	for _, path := range s.patches(forServer) {
		names = append(names, filepath.Base(path))
	}
	if names == nil {
		return
	}
	s.UI.Row(toolkit.Widths{70, toolkit.Flex(1), toolkit.Fit}, func() {
		s.UI.Label("Patches")
		s.UI.Text(strings.Join(names, ", "))
		if s.UI.Button("Clear").Clicked {
			s.options.Patches, s.start.form.patches, s.dropped, s.problem = nil, nil, nil, nil
		}
	})
}

// play goes on from a cache that is current: to the game, or first to the bake of its patches.
func (s *Screen) play(dir string) {
	patches := s.patches(s.Login != nil)
	if len(patches) == 0 {
		s.choose(dir)
		return
	}
	target := refresh.WithFiles(dir, patches)
	if target.IsCurrent() {
		s.choose(target.Cache)
		return
	}
	s.cache, s.job, s.problem = target.Cache, startJob(s.ctx, target.Command()), nil
	s.job.isPatch = true
}

// choose ends the screen. A server keeps the patches that were baked for it.
func (s *Screen) choose(dir string) {
	s.Chosen = dir
	if s.Login == nil {
		return
	}
	saved := s.changeServers(func(l *servers.List) error {
		if server := l.Find(s.Login.Server); server != nil {
			server.Patches = s.patches(true)
		}
		return nil
	})
	if !saved && s.options.Warn != nil {
		s.options.Warn(s.problem)
	}
}
