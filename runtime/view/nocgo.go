//go:build !cgo

package view

import (
	"context"
	"fmt"
	"image"
	"time"

	"github.com/derethkit/derethkit/runtime/internal/game"
)

func play(context.Context, *game.Game, Options) error {
	return fmt.Errorf("%w because this program was built without cgo; build it with CGO_ENABLED=1 and a C compiler", ErrNoWindow)
}

func shoot(ctx context.Context, g *game.Game, o Options) (*image.NRGBA, error) {
	return nil, play(ctx, g, o)
}

func measure(ctx context.Context, g *game.Game, o Options, _ time.Duration, _ time.Time) (Report, error) {
	return Report{}, play(ctx, g, o)
}
