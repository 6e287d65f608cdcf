//go:build !cgo

package view

import (
	"context"
	"errors"
	"fmt"
	"image"
	"time"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/firstrun"
)

func play(context.Context, *client.Client, Options) error {
	return fmt.Errorf("%w because this program was built without cgo; use --headless, or build it with CGO_ENABLED=1 and a C compiler", ErrNoWindow)
}

func shoot(ctx context.Context, _ *client.Client, o Options) (*image.NRGBA, error) {
	return nil, play(ctx, nil, o)
}

func measure(ctx context.Context, c *client.Client, o Options, _ time.Duration, _ time.Time) (Report, error) {
	return Report{}, play(ctx, c, o)
}

func showFirstRun(ctx context.Context, _ *firstrun.Screen) error { return play(ctx, nil, Options{}) }

func describeGraphics() (string, error) { return "", play(context.Background(), nil, Options{}) }

func describeAudio() (string, error) {
	return "", errors.New("this program was built without cgo, and plays no sound")
}
