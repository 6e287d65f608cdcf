// Package view shows a client of package client in a window, with OpenGL 4.1, or as lines of text. The window is the
// only part of derethkit that needs cgo.
//
// On macOS its functions must be called from the main goroutine, locked to its thread.
package view

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"strings"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/settings"
	"github.com/derethkit/derethkit/runtime/plugin"
)

// ErrNoWindow means that this machine, or this build, cannot draw.
var ErrNoWindow = errors.New("no window can be opened")

// The limits and defaults of Options.
const (
	DefaultRadius       = settings.DefaultDistance
	MaxRadius           = settings.MaxDistance
	DefaultObjectRadius = settings.DefaultObjectDistance
	MaxObjectRadius     = settings.MaxObjectDistance
	MaxWait             = time.Hour
	MaxSize             = 8192
	DefaultSkill        = client.DefaultSkill
)

// Options says what to show. Only Cache is required.
type Options struct {
	Cache         string       // the folder of the cache
	At            *space.Place // nil for a sensible spot on land
	Time          *float64     // fraction of the day; nil for late morning
	DayGroup      *int         // nil for each day's own
	Fly           bool         // start flying, with the eye where the player's head would be
	Width, Height int          // pixels; 0 for a window's last size, and else 1280 by 720
	Radius        int          // landblocks of terrain in each direction; 0 for the settings' or DefaultRadius
	// ObjectRadius is the same for objects, which reach no farther than the terrain; 0 for the settings' or DefaultObjectRadius.
	ObjectRadius int
	// DetailDistance scales the distances at which objects lose detail and vanish; 0 for the settings' or the game's, which is 1.
	DetailDistance float64
	// Fog is "distance", which stretches the sky's fog with Radius, or "sky", which is the game's own; "" for the settings' or the first.
	Fog      string
	AudioOut string      // a WAV file for all that is heard; "" for none
	Warn     func(error) // told of trouble that does not end the game; may be nil
	// RunSkill and JumpSkill decide how fast the player runs and how high it jumps; nil for DefaultSkill.
	RunSkill, JumpSkill *int
	// Overhead makes the view a map with north up and no fog, which shows so many metres from west to east.
	Overhead float32

	// Wait is how long Shot lets the game and its effects run first.
	Wait time.Duration

	// The rest is for Play and Headless.
	Login   *client.Login // nil to play offline. In a window, a login screen asks for whatever is empty
	Record  string        // a new pcap file for the traffic; "" for none
	Replay  *Replay       // in place of a Login
	Note    func(string)  // told what is going on while there is no window; may be nil
	NoAudio bool          // leave the sound device alone

	Settings string   // the file of settings and keys, which is created if need be; "" for the defaults, unsaved
	Keys     string   // "default" or "retail"; "" for the settings' choice
	Trace    []string // systems to log after each tick of physics; see TraceSystems

	Plugins        []plugin.Plugin
	Scripts        []string // Lua files
	ScriptFolder   string   // of more Lua files; "" for none
	PluginSettings string   // the folder of the plugins' settings; "" to save none
	VTankFolder    string   // of Virindi Tank's routes and loot profiles; "" for none

	PortalFolder string   // keeps the portals that are learnt on each server; "" to keep none
	Portals      []string // files of more portals and recalls

	In        io.Reader // chat and commands for Headless; may be nil
	InputJSON bool      // each line of In is an action in JSON, and what Headless prints is JSON too
	Out       io.Writer // for traces, and the events of Headless; nil for stdout
	JSON      bool
	Events    []string // those that Headless prints; nil for the usual ones. See EventNames
}

// Play opens a window and runs the game until the window is closed or the context ends. It then logs off, if need be.
// Online, it returns why the last login failed or was ended, unless another had begun.
func Play(ctx context.Context, options Options) error {
	return withClient(&options, func(c *client.Client) error { return play(ctx, c, options) })
}

// Shot draws one frame, once all that is in view has loaded.
func Shot(ctx context.Context, options Options) (picture *image.NRGBA, err error) {
	err = withClient(&options, func(c *client.Client) error {
		picture, err = shoot(ctx, c, options)
		return err
	})
	return picture, err
}

// override puts the options that were given in place of the settings.
func (o *Options) override(s *settings.Settings) {
	s.Distance, s.ObjectDistance = cmp.Or(float64(o.Radius), s.Distance), cmp.Or(float64(o.ObjectRadius), s.ObjectDistance)
	s.DetailDistance = cmp.Or(o.DetailDistance, s.DetailDistance)
	s.Fog = cmp.Or(settings.Fog(o.Fog), s.Fog)
}

func (o *Options) check() error {
	const widestOverhead = 2 * MaxObjectRadius * space.BlockSize
	switch fog := settings.Fog(o.Fog); {
	case min(o.Width, o.Height) < 0 || max(o.Width, o.Height) > MaxSize:
		return fmt.Errorf("a size of %dx%d is out of range; choose sides from 1 to %d", o.Width, o.Height, MaxSize)
	case o.Radius < 0 || o.Radius > MaxRadius:
		return fmt.Errorf("a radius of %d is out of range; choose from 1 to %d landblocks", o.Radius, MaxRadius)
	case o.ObjectRadius < 0 || o.ObjectRadius > MaxObjectRadius:
		return fmt.Errorf("an object radius of %d is out of range; choose from 1 to %d landblocks", o.ObjectRadius, MaxObjectRadius)
	case o.DetailDistance != 0 && !(o.DetailDistance >= settings.MinDetailDistance && o.DetailDistance <= settings.MaxDetailDistance):
		return fmt.Errorf("a detail distance of %v is out of range; choose from %v to %v", o.DetailDistance, settings.MinDetailDistance, settings.MaxDetailDistance)
	case fog != "" && fog != settings.FogByDistance && fog != settings.FogBySky:
		return fmt.Errorf("%q is not a kind of fog; choose %s or %s", fog, settings.FogByDistance, settings.FogBySky)
	case len(unknownSystems(o.Trace)) > 0:
		return fmt.Errorf("%q cannot be traced; choose from %s", unknownSystems(o.Trace)[0], strings.Join(TraceSystems(), ", "))
	case o.Record != "" && o.Login == nil:
		return errors.New("only play on a server can be recorded; give --server too")
	case o.Replay != nil && o.Login != nil:
		return errors.New("a replay has no server; leave the login out")
	case o.Wait < 0 || o.Wait > MaxWait:
		return fmt.Errorf("a wait of %v is out of range; choose up to %v", o.Wait, MaxWait)
	case !(o.Overhead >= 0 && o.Overhead <= widestOverhead):
		return fmt.Errorf("an overhead view of %v m is out of range; choose up to %d, or use 'acbake map'", o.Overhead, widestOverhead)
	}
	return nil
}
