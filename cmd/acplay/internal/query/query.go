// Package query answers acplay's JSON queries, a line for a line.
package query

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/usertext"
	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/runtime/client"
)

const maxLine = 64 << 20

// answerer turns one line into what is printed for it.
type answerer func(w *client.World, line []byte) (any, error)

func answerers() map[string]answerer {
	return map[string]answerer{"height": answerHeight, "route": answerRoute, "sky": answerSky, "sweep": answerSweep, "walk": answerWalk}
}

// Names lists the queries.
func Names() []string { return slices.Sorted(maps.Keys(answerers())) }

// Serve answers every line, each as soon as it is read. It returns the error of the first line that was malformed,
// or else of the first that asked for something absent.
func Serve(ctx context.Context, w *client.World, name string, in io.Reader, out *cli.Output) error {
	answer := answerers()[name]
	lines := bufio.NewScanner(usertext.NewReader(in))
	lines.Buffer(nil, maxLine)
	var malformed, absent error
	for number := 1; ; number++ {
		if more, err := scan(ctx, lines); !more {
			return cmp.Or(err, malformed, absent)
		}
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		reply, err := answer(w, lines.Bytes())
		if err != nil {
			reply, err = failureOf(lines.Bytes(), err), fmt.Errorf("line %d: %w", number, err)
		}
		if errors.Is(err, client.ErrAbsent) {
			absent = cmp.Or(absent, err)
		} else {
			malformed = cmp.Or(malformed, err)
		}
		out.JSON(reply)
		if out.Flush() != nil {
			return out.Err()
		}
	}
}

// scan waits for a line, or for Ctrl-C.
func scan(ctx context.Context, lines *bufio.Scanner) (bool, error) {
	read := make(chan bool, 1)
	go func() { read <- lines.Scan() }()
	select {
	case more := <-read:
		return more, lines.Err()
	case <-ctx.Done():
		return false, ctx.Err()
	}
}

func answerHeight(w *client.World, line []byte) (any, error) {
	var q struct {
		Landblock *space.Landblock
		X, Y      *float32
	}
	check := func() error {
		return cmp.Or(need("landblock", q.Landblock != nil), need("x", q.X != nil), need("y", q.Y != nil))
	}
	if err := parse(line, &q, check, `{"landblock": "A9B4", "x": 84, "y": 7.1}`); err != nil {
		return nil, err
	}
	return w.Ground(*q.Landblock, *q.X, *q.Y)
}

func answerSky(w *client.World, line []byte) (any, error) {
	var q struct {
		Kind             string
		Year, Day, Group *whole
		Time             *float32
	}
	check := func() error {
		switch q.Kind {
		case "day":
			return cmp.Or(need("year", q.Year != nil), need("day", q.Day != nil))
		case "time":
			return cmp.Or(need("group", q.Group != nil), need("time", q.Time != nil))
		}
		return errors.New(`"kind" must be "day" or "time"`)
	}
	if err := parse(line, &q, check, `{"kind": "day", "year": 10, "day": 0} or {"kind": "time", "group": 0, "time": 0.5}`); err != nil {
		return nil, err
	}
	if q.Kind == "day" {
		return map[string]int{"group": w.DayGroup(int(*q.Year), int(*q.Day))}, nil
	}
	return w.Sky(int(*q.Group), *q.Time)
}
