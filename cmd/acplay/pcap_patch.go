package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/formats/patch"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/codec/capture"
	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/platform/patchfile"
	"github.com/derethkit/derethkit/internal/platform/userfile"
)

// savePatch writes the records that a server sent in a capture. Those of several logins are merged, in their order.
func savePatch(cmd *cobra.Command, c capture.Capture, name string, to userfile.Output, path string, asJSON bool) error {
	logins := make([]capturedLogin, len(c.Connections))
	for _, m := range c.Messages {
		if err := logins[m.Connection].take(m); err != nil {
			return fmt.Errorf("%s has a patch that cannot be taken: %w", name, err)
		}
	}
	var merged *patch.Patch
	for _, login := range logins {
		if login.download == nil {
			continue
		}
		if !login.download.IsComplete() {
			done, total := login.download.Progress()
			cli.Note(cmd, "warning: a download that ends after %d of its %d records is left out", done, total)
			continue
		}
		p := login.download.Patch()
		if p.IsEmpty() {
			continue
		}
		var err error
		merged, err = patch.Merge(merged, p)
		if err != nil {
			return fmt.Errorf("%s: %w; choose one server with --server-port", name, err)
		}
	}
	if merged == nil {
		return cli.Finding(fmt.Errorf("%s has no whole patch, so nothing was saved; record a login with older dats than the server's, from its start", name))
	}
	file, err := patchfile.Save(to, path, merged)
	if err != nil {
		return err
	}
	return cli.Print(cmd, func(out *cli.Output) error {
		patchfile.Print(out, file, asJSON)
		return nil
	})
}

// capturedLogin is the exchange about the dats on one connection.
type capturedLogin struct {
	reported []wire.DatIterations
	download *patch.Download // nil until the client has reported its iterations
}

func (l *capturedLogin) take(m capture.Message) (err error) {
	decoded, _ := wire.DecodePrefix(m.Direction, m.Data) // a record that cannot be read is missed as one that was lost
	switch m := decoded.(type) {
	case *wire.DDDInterrogationResponse:
		l.reported = m.Dats
		return l.start(nil)
	case *wire.DDDBegin:
		if l.download != nil {
			return l.start(m.Revisions)
		}
	case *wire.DDDData:
		if l.download != nil {
			_, err = l.download.Add(m)
		}
	}
	return err
}

func (l *capturedLogin) start(missing []wire.DatRevision) (err error) {
	l.download, err = patch.NewDownload(l.reported, missing)
	if err == nil {
		l.download.KeepUnlisted = true
	}
	return err
}
