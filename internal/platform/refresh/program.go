package refresh

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"

	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/platform/install"
)

// ByAcbake is the Updater of programs that do not link the bake.
func ByAcbake(ctx context.Context, cache, dats string, progress func(stage string, done, total int64), note func(text string)) error {
	return RunProgram(ctx, Command(cache, dats), progress, note)
}

// Command returns the command line that updates a cache. An acbake with other baking code refuses it.
func Command(cache, dats string) []string {
	return []string{"acbake", "update", "--progress", "--recipe=" + Recipe, "--dats=" + dats, "--cache=" + cache}
}

// RunProgram runs another of derethkit's programs, and passes on its progress, its notes and its error. Its stdout is
// dropped. Ending the context kills it, which a bake allows at any moment.
func RunProgram(ctx context.Context, command []string, progress func(stage string, done, total int64), note func(text string)) error {
	name := command[0]
	program, err := install.Program(name)
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, program, command[1:]...)
	stderr, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return fmt.Errorf("%s cannot be started (%w); unpack the archive again", program, err)
	}
	complaint := ""
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		var stage cli.Stage
		text, isError := strings.CutPrefix(lines.Text(), name+": ")
		switch {
		case json.Unmarshal(lines.Bytes(), &stage) == nil:
			progress(stage.Stage, stage.Done, stage.Total)
		case complaint != "": // the rest is advice for those who typed the command
		case isError:
			complaint = text
		default:
			note(text)
		}
	}
	_, _ = io.Copy(io.Discard, stderr) // after a line that is too long
	err = cmd.Wait()
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case strings.HasPrefix(complaint, "unknown command"), strings.HasPrefix(complaint, "unknown flag"):
		return OtherVersion(program)
	case complaint != "":
		return errors.New(complaint)
	default:
		return fmt.Errorf("%s failed (%w); run it in a terminal to see why", name, err)
	}
}

// OtherVersion is the error for a program that does not belong with the one that ran it.
func OtherVersion(program string) error {
	return fmt.Errorf("%s is of another version than the program that ran it; unpack the whole archive into one folder", program)
}
