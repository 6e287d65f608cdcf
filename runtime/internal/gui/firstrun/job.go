package firstrun

import (
	"context"
	"sync/atomic"

	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/platform/refresh"
)

// job runs derethkit's other programs, one after another. A bake may be killed at any moment.
type job struct {
	stop context.CancelFunc
	done chan struct{}
	err  error // once it is done
	// isPatch marks the bake of patch files, which comes after that of the dats.
	isPatch bool
	stage   atomic.Pointer[cli.Stage]
}

func startJob(ctx context.Context, commands ...[]string) *job {
	j := &job{done: make(chan struct{})}
	ctx, j.stop = context.WithCancel(ctx)
	j.stage.Store(&cli.Stage{Stage: "starting"})
	go func() {
		defer close(j.done)
		for i := 0; i < len(commands) && j.err == nil; i++ {
			j.err = refresh.RunProgram(ctx, commands[i], j.advance, func(string) {}) // the dialog says as much as the notes
		}
	}()
	return j
}

func (j *job) advance(stage string, done, total int64) {
	j.stage.Store(&cli.Stage{Stage: stage, Done: done, Total: total})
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
