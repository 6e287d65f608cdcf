package cli

import (
	"errors"
	"io"
	"strings"
	"syscall"
	"testing"

	"github.com/spf13/cobra"
)

type failingWriter struct{ err error }

func (w failingWriter) Write([]byte) (int, error) { return 0, w.err }

func TestExitCodes(t *testing.T) {
	for _, c := range []struct {
		name             string
		result, writeErr error
		want             int
	}{
		{"fine", nil, nil, 0},
		{"finding", ErrFinding, nil, 1},
		{"finding with a message", Finding(errors.New("no such id")), nil, 1},
		{"trouble", errors.New("no such file"), nil, 2},
		{"closed pipe", nil, syscall.EPIPE, 0},
		{"finding and a closed pipe", ErrFinding, syscall.EPIPE, 1},
		{"finding and a full disk", ErrFinding, syscall.ENOSPC, 2},
	} {
		root := &cobra.Command{Use: "test", RunE: func(cmd *cobra.Command, _ []string) error {
			return Print(cmd, func(out *Output) error {
				out.Line("text")
				return c.result
			})
		}}
		root.SetArgs([]string{})
		root.SetOut(io.Discard)
		if c.writeErr != nil {
			root.SetOut(failingWriter{c.writeErr})
		}
		if got := Run(root); got != c.want {
			t.Errorf("%s: exit %d, want %d", c.name, got, c.want)
		}
	}
}

func TestPlainShowsControlCharacters(t *testing.T) {
	if got, want := Plain("é\x1B[2J\n\u009B\u202E"), `é\x1b[2J\n\u009b\u202e`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAPictureIsNotSavedUnderAnotherFormatsName(t *testing.T) {
	for path, fits := range map[string]bool{
		"a.png": true, "A.PNG": true, "dusk-0.8.png": true, "v1.2/picture": true, "": false, "a.jpg": false, "a.png.bmp": false,
	} {
		if err := CheckPictureName(path); (err == nil) != fits {
			t.Errorf("%q: %v", path, err)
		}
	}
}

func TestAFlagErrorRepeatsNoValue(t *testing.T) {
	for _, flag := range []string{"-v=swordfish", "-vswordfish", "-password=swordfish", "--password=swordfish", "---v=swordfish"} {
		root := &cobra.Command{Use: "test", Run: func(*cobra.Command, []string) {}}
		root.SetArgs([]string{flag})
		code := Run(root)
		if err := root.Execute(); code != 2 || err == nil || strings.Contains(err.Error(), "swordfish") {
			t.Errorf("%s: exit %d, %v", flag, code, err)
		}
	}
}
