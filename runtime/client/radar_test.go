package client_test

import (
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
)

func TestPlayerKillersOnTheRadar(t *testing.T) {
	r := newRig(t, baked.World(t, worldtest.Demo(t)))
	wren, bram := r.join("Wren"), r.join("Bram")
	r.Run(time.Second)
	for _, step := range []struct {
		who    *guest
		status wire.PlayerKillerStatus
		color  client.RadarColor
		shape  client.RadarShape
	}{
		{bram, wire.PKStatusKiller, client.RadarRed, client.RadarPlus},
		{wren, wire.PKStatusKiller, client.RadarRed, client.RadarCross},
		{bram, wire.PKStatusLite, client.RadarPink, client.RadarPlus},
		{wren, wire.PKStatusLite, client.RadarPink, client.RadarCross},
		{bram, wire.PKStatusNonKiller, client.RadarWhite, client.RadarPlus},
	} {
		update := &wire.UpdateInt{Property: wire.IntPlayerKillerStatus, Value: int32(step.status)}
		update.Object = step.who.Player().ID
		wren.ReceiveData(must(wire.Encode(update)))
		if got := r.Find(wren.Client, "Bram"); got.Color != step.color || got.Shape != step.shape {
			t.Errorf("with %s at %#x, Bram is a %s %s", step.who.Player().Name, step.status, got.Color, got.Shape)
		}
	}
}
