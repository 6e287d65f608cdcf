package console

import (
	"bufio"
	"context"
	"io"

	"github.com/derethkit/derethkit/internal/codec/usertext"
)

// input is the lines that have been read, of which the first may have to wait.
type input struct {
	lines <-chan string
	first *string
	ended bool
}

func (in *input) peek() (line string, there bool) {
	if in.first == nil {
		select {
		case line, open := <-in.lines:
			if !open {
				in.ended = true
				return "", false
			}
			in.first = &line
		default:
			return "", false
		}
	}
	return *in.first, true
}

func (in *input) drop() { in.first = nil }

// readLines reads on a goroutine, and truncates a line that is too long to be sent.
func readLines(ctx context.Context, in io.Reader) <-chan string {
	const longest = 64 << 10
	lines := make(chan string)
	if in == nil {
		close(lines)
		return lines
	}
	go func() {
		defer close(lines)
		reader := bufio.NewReaderSize(usertext.NewReader(in), longest)
		for isRest := false; ; {
			line, hasRest, err := reader.ReadLine()
			if err != nil {
				return
			}
			if !isRest {
				select {
				case lines <- string(line):
				case <-ctx.Done():
					return
				}
			}
			isRest = hasRest
		}
	}()
	return lines
}
