package view

import (
	"context"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/firstrun"
)

// PrepareOptions says what is known of the cache to play.
type PrepareOptions struct {
	Cache   string      // its folder, which need not exist
	Dats    string      // what it is to be baked from; "" for what it was baked from, or else to ask
	Fixed   bool        // no other folder will do; without Dats, it is played as it is
	Choose  bool        // if the user has several caches, ask which
	Start   bool        // first show the start screen, on which a server can be picked
	Servers string      // the file in which that keeps the servers; "" for none
	Patches []string    // files to play with, in a cache of their own
	Warn    func(error) // is told of a cache that is played although it is behind; may be nil
}

// Prepare returns the folder of a cache to play, or "" if the player would rather leave, and the login if a server was
// picked. If the cache is missing, damaged or behind its dats, a window shows how the acbake that lies beside this
// program brings it up to date.
// A cache that cannot be updated is an error, once the player has closed that window.
func Prepare(ctx context.Context, options PrepareOptions) (cache string, login *client.Login, err error) {
	screen := firstrun.New(ctx, firstrun.Options(options))
	defer screen.Close()
	if !screen.Done() {
		if err := showFirstRun(ctx, screen); err != nil {
			return "", nil, err
		}
	}
	return screen.Chosen, screen.Login, screen.Problem()
}
