package physics_test

import (
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
)

func init() { physics.BakeDats = baked.Dats }
