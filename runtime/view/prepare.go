package view

import (
	"context"

	"github.com/derethkit/derethkit/runtime/view/internal/firstrun"
)

// PrepareOptions says what is known of the cache to play.
type PrepareOptions struct {
	Cache  string // its folder, which need not exist
	Dats   string // what it is to be baked from; "" for what it was baked from, or else to ask
	Fixed  bool   // no other folder will do
	Choose bool   // if the user has several caches, ask which
}

// Prepare returns the folder of a cache to play, or "" if the player would rather leave. If the cache is missing,
// damaged or older than its dats, a window offers to run the acbake that lies beside this program.
func Prepare(ctx context.Context, options PrepareOptions) (cache string, err error) {
	screen := firstrun.New(ctx, firstrun.Options(options))
	defer screen.Close()
	if !screen.Done() {
		err = showFirstRun(ctx, screen)
	}
	return screen.Chosen, err
}
