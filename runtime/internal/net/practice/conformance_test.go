package practice

import (
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/derethkit/derethkit/bake"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/codec/capture"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
)

// Wren's side of the capture is played to a server on ACE's dats, at the captured times, and the answers compared.
func TestAnswersToACapturedClientAreACEs(t *testing.T) {
	dats, dir := conformance.Dir(t, "ace"), t.TempDir()
	_, err := bake.Run(t.Context(), bake.Options{Dats: dats, Cache: dir})
	must(t, err)
	recorded, err := capture.Open(filepath.Join(dats, "player-a.pcap"), capture.Options{})
	must(t, err)
	r := newTestServerOn(t, dir, Config{})
	r.find(Partner)
	ours := r.dial("wren", password)
	aces, start := &bot{r: r}, r.clock
	for i, captured := range recorded.Messages {
		m, err := wire.Decode(captured.Direction, captured.Data)
		must(t, err)
		r.run(start + captured.Time.Sub(recorded.Messages[0].Time) - r.clock)
		if captured.Direction == wire.ToServer {
			ours.send(m)
			continue
		}
		aces.got = append(aces.got, m)
		if _, ok := m.(*wire.PlayerTeleport); ok { // ACE's portals are not here
			to, err := wire.Decode(wire.ToClient, recorded.Messages[i+1].Data)
			must(t, err)
			r.run(Tick)
			r.Teleport("Wren Tallow", to.(*wire.UpdatePosition).Position)
		}
	}
	r.run(logOffTime)

	type facts struct {
		Created        []*wire.CharacterCreateResponse
		Lists          []*wire.CharacterList
		Agreed, Left   int
		Attributes     wire.Attributes
		Skills         map[wire.SkillID]wire.Skill
		Palettes       []wire.Subpalette
		Echoes         []wire.Movement
		Jumps          []*wire.VectorUpdate
		Positions      []string
		ForcedPosition wire.Stamp
	}
	gather := func(b *bot) facts {
		sheet := await[*wire.PlayerDescription](b)
		f := facts{
			Created: all[*wire.CharacterCreateResponse](b), Lists: all[*wire.CharacterList](b), Agreed: len(all[*wire.DDDEnd](b)),
			Left: len(all[*wire.CharacterLogOff](b)), Attributes: sheet.Attributes, Skills: map[wire.SkillID]wire.Skill{},
			Palettes: about[*wire.ObjectCreate](b, firstPlayerID)[0].Model.Subpalettes, Jumps: all[*wire.VectorUpdate](b),
		}
		for _, e := range sheet.Skills.Entries {
			f.Skills[e.Key] = e.Value
		}
		for _, m := range about[*wire.UpdateMotion](b, firstPlayerID) {
			if m.Autonomous {
				f.Echoes = append(f.Echoes, m.Movement)
			}
		}
		for _, m := range about[*wire.UpdatePosition](b, firstPlayerID) {
			f.Positions, f.ForcedPosition = append(f.Positions, m.Position.String()), max(f.ForcedPosition, m.ForcePositionStamp)
		}
		return f
	}
	want := gather(aces)
	equal(t, "the numbers of ACE's echoes and positions", [2]int{len(want.Echoes), len(want.Positions)}, [2]int{50, 104})
	if diff := cmp.Diff(want, gather(ours), cmpopts.EquateApprox(0, 1e-5)); diff != "" {
		t.Errorf("-ACE +ours:\n%s", diff)
	}
}
