package cli

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
)

// Output is a command's buffered stdout. The first write error sticks; loops should stop once Err is set.
type Output struct {
	w   *bufio.Writer
	err error
}

// Print runs a function that prints, then flushes. It returns the function's error, else that of the writing.
func Print(cmd *cobra.Command, produce func(out *Output) error) error {
	out := &Output{w: bufio.NewWriterSize(cmd.OutOrStdout(), 64<<10)}
	err := produce(out)
	if flushErr := out.Flush(); flushErr != nil && (err == nil || errors.Is(err, ErrFinding) && !ClosedPipe(flushErr)) {
		return flushErr
	}
	return err
}

// Write writes bytes as they are.
func (o *Output) Write(b []byte) (int, error) {
	if o.err != nil {
		return 0, o.err
	}
	n, err := o.w.Write(b)
	o.err = err
	return n, err
}

// Line prints one line for a person to read. Control characters in it are shown, not obeyed.
func (o *Output) Line(format string, args ...any) {
	_, _ = io.WriteString(o, Plain(fmt.Sprintf(format, args...))+"\n") // kept in o.err
}

// JSON prints a value as one line of JSON.
func (o *Output) JSON(value any) {
	encoder := json.NewEncoder(o)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); o.err == nil {
		o.err = err
	}
}

// Flush sends on what has been printed so far, and returns Err.
func (o *Output) Flush() error {
	if err := o.w.Flush(); o.err == nil {
		o.err = err
	}
	return o.err
}

// Err returns the first error in writing.
func (o *Output) Err() error { return o.err }

// Note prints one line to stderr, as Output.Line does to stdout.
func Note(cmd *cobra.Command, format string, args ...any) {
	cmd.PrintErrln(Plain(fmt.Sprintf(format, args...)))
}

// Plain escapes whatever in a text could steer a terminal or start a new line.
func Plain(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
