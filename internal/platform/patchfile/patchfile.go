// Package patchfile saves and describes patch files for the commands that make them.
package patchfile

import (
	"fmt"
	"strings"

	"github.com/derethkit/derethkit/formats/patch"
	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/platform/userfile"
)

// CheckName refuses a flag's value by which no program would know the file for a patch.
func CheckName(path, flag string) error {
	if !patch.HasExtension(install.Path(path)) {
		return fmt.Errorf("a patch is known by the end of its name; give %s FILE%s", flag, patch.Extension)
	}
	return nil
}

// Save writes a patch, and returns it as it reads back.
func Save(to userfile.Output, path string, p *patch.Patch) (*patch.File, error) {
	content, err := p.Encode()
	if err != nil {
		return nil, fmt.Errorf("%s cannot be written, since %w; make several smaller patches, or hand out whole dats", path, err)
	}
	if err := to.Save(path, content); err != nil {
		return nil, err
	}
	return patch.Open(path)
}

// summary is the JSON for one dat of a patch.
type summary struct {
	Dat          string `json:"dat"`
	Path         string `json:"path"`
	Format       int    `json:"format"`
	Checksum     string `json:"checksum"`
	OldIteration int32  `json:"old_iteration"`
	Iteration    int32  `json:"iteration"`
	Added        int    `json:"added"`
	Changed      int    `json:"changed"`
	Removed      int    `json:"removed"`
	Sent         int    `json:"sent"`
	Purged       int    `json:"purged"`
}

// Print says what a patch does, in a line for each dat.
func Print(out *cli.Output, file *patch.File, asJSON bool) {
	if !asJSON {
		out.Line("%s: a patch of %d bytes, format %d, checksum %.16s", file.Path, file.Size, file.Format, file.Checksum)
	}
	for _, s := range file.Sections {
		switch {
		case asJSON:
			out.JSON(summary{
				s.Dat.String(), file.Path, file.Format, file.Checksum, s.From.Iteration, s.To.Iteration,
				s.Count(patch.Added), s.Count(patch.Changed), s.Count(patch.Removed), s.Count(patch.Sent), s.Count(patch.Purged),
			})
		case s.IsEmpty():
			out.Line("  %-7v unchanged, iteration %d", s.Dat, s.From.Iteration)
		default:
			out.Line("  %-7v %s; iteration %d -> %d", s.Dat, counts(&s), s.From.Iteration, s.To.Iteration)
		}
	}
}

func counts(s *patch.Section) string {
	var parts []string
	for change := patch.Added; change <= patch.Purged; change++ {
		if count := s.Count(change); count > 0 {
			parts = append(parts, fmt.Sprint(count, " ", change))
		}
	}
	if parts == nil {
		return "no records"
	}
	return strings.Join(parts, ", ")
}
