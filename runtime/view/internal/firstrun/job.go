package firstrun

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync/atomic"

	"github.com/derethkit/derethkit/internal/cli"
	"github.com/derethkit/derethkit/internal/install"
)

// job runs derethkit's other programs, one after another. A bake may be killed at any moment.
type job struct {
	stop  context.CancelFunc
	done  chan struct{}
	err   error // once it is done
	stage atomic.Pointer[cli.Stage]
}

func startJob(ctx context.Context, commands ...[]string) *job {
	j := &job{done: make(chan struct{})}
	ctx, j.stop = context.WithCancel(ctx)
	j.stage.Store(&cli.Stage{Stage: "starting"})
	go func() {
		defer close(j.done)
		for i := 0; i < len(commands) && j.err == nil; i++ {
			j.err = j.run(ctx, commands[i][0], commands[i][1:])
		}
	}()
	return j
}

func (j *job) run(ctx context.Context, name string, args []string) error {
	program, err := install.Program(name)
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, program, args...)
	notes, err := cmd.StderrPipe()
	if err = cmp.Or(err, cmd.Start()); err != nil {
		return fmt.Errorf("%s cannot be started (%w); unpack the archive again", program, err)
	}
	complaint := ""
	for lines := bufio.NewScanner(notes); lines.Scan(); {
		if stage := new(cli.Stage); json.Unmarshal(lines.Bytes(), stage) == nil {
			j.stage.Store(stage)
		} else if text, isError := strings.CutPrefix(lines.Text(), name+": "); isError && complaint == "" {
			complaint = text
		}
	}
	_, _ = io.Copy(io.Discard, notes) // after a line that is too long
	switch err := cmd.Wait(); {
	case err == nil:
		return nil
	case complaint != "":
		return errors.New(complaint)
	default:
		return fmt.Errorf("%s failed (%w); run it in a terminal to see why", name, err)
	}
}

func (j *job) finished() bool {
	select {
	case <-j.done:
		return true
	default:
		return false
	}
}

func (j *job) cancel() {
	j.stop()
	<-j.done
}
