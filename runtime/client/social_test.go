package client_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/demo/demoids"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
)

func TestPlayingWithOthers(t *testing.T) {
	dir := baked.World(t, worldtest.Demo(t))
	for name, play := range map[string]func(*testing.T, *rig, *guest, *guest){
		"a fellowship":             fellowshipLife,
		"an allegiance":            allegianceLife,
		"rooms":                    rooms,
		"friends":                  friendsComeAndGo,
		"squelches and being away": squelching,
		"replies and retells":      replies,
		"emotes":                   gestures,
		"recalls":                  recalls,
		"titles and contracts":     titlesAndContracts,
		"a game of chess":          chessGame,
		"a house":                  houseLife,
		"commands give way":        commandsGiveWay,
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, dir)
			wren, bram := r.join("Wren"), r.join("Bram")
			r.Await("seeing each other", func() bool { return sees(wren, bram) && sees(bram, wren) })
			play(t, r, wren, bram)
		})
	}
}

func sees(p, other *guest) bool {
	_, found := p.Object(other.Player().ID)
	return found
}

// enter types a line, which must work.
func (r *rig) enter(p *guest, line string) {
	r.t.Helper()
	r.finish(p.Do(client.EnterLine{Line: line}), client.Completed, "")
}

func (r *rig) refused(p *guest, line, words string) {
	r.t.Helper()
	r.finish(p.Do(client.EnterLine{Line: line}), client.Refused, words)
}

func (r *rig) hears(p *guest, text string) {
	r.t.Helper()
	r.Await(fmt.Sprintf("hearing %q", text), func() bool { return p.heard(text) })
}

func (r *rig) answers(p *guest, yes bool) {
	r.t.Helper()
	r.Await("a question", func() bool { return len(p.Questions()) > 0 })
	r.Do(p.Do(client.Answer{Question: p.Questions()[0].ID, Yes: yes}).Err())
}

func wantMark(t *testing.T, p, other *guest, want client.RadarShape) {
	t.Helper()
	if o, _ := p.Object(other.Player().ID); o.Shape != want {
		t.Errorf("%s is %q to %s, not %q", o.Name, o.Shape, p.Player().Name, want)
	}
}

func fellowshipLife(t *testing.T, r *rig, wren, bram *guest) {
	r.refused(wren, "/recruit Bram", "no fellowship")
	r.refused(wren, "/f hello", "fellowship")
	r.enter(wren, "/fellowship create Lane Watch")
	r.refused(wren, "/fellowship create Another", "already")
	r.refused(wren, "/recruit Bram", "") // a new character ignores invitations
	r.enter(bram, "/option ignore_fellowship off")
	r.Run(time.Second)
	for _, want := range []client.Outcome{client.Refused, client.Completed} {
		invitation := wren.Do(client.Recruit{Player: bram.Player().ID})
		r.answers(bram, want == client.Completed)
		r.finish(invitation, want, "")
	}
	r.enter(wren, "/g this way")
	r.hears(bram, `[Fellowship] Wren says, "this way"`)
	own := eventsOf[client.Chat](wren)
	if last := own[len(own)-1]; last != (client.Chat{
		Kind: client.ChatFellowship, Sender: wren.Player().ID, From: "Wren", Said: "this way", Line: `[Fellowship] You say, "this way"`, Channel: "fellowship",
	}) {
		t.Errorf("one's own line is %+v", last)
	}
	wantMark(t, wren, bram, client.RadarInverted)
	wantMark(t, bram, wren, client.RadarTriangle)

	changes := len(eventsOf[client.Fellowship](wren))
	bram.Do(client.Jump{Power: 1})
	r.Await("a fellow's stamina", func() bool { return len(eventsOf[client.FellowVitals](wren)) > 0 })
	if stamina := wren.Fellowship().Members[0].Vitals.Stamina; stamina.Current >= stamina.Max {
		t.Errorf("Bram's stamina is %v after a jump", stamina)
	}
	if now := len(eventsOf[client.Fellowship](wren)); now != changes {
		t.Errorf("the vitals gave %d events of the whole fellowship", now-changes)
	}

	r.refused(bram, "/fellowship disband", "leader")
	r.enter(wren, "/fellowship open")
	r.enter(wren, "/fellowship leader bram")
	r.Await("the new leader", func() bool { return bram.Fellowship().Leader == bram.Player().ID })
	r.enter(bram, "/fellowship dismiss Wren")
	r.Await("the dismissal", func() bool { return len(wren.Fellowship().Members) == 0 })
	wantMark(t, wren, bram, client.RadarPlus)
	r.enter(bram, "/logoff")
	if all := eventsOf[client.Fellowship](bram); len(all[len(all)-1].Members) > 0 {
		t.Error("the fellowship outlasts the character's stay")
	}
}

func allegianceLife(t *testing.T, r *rig, wren, bram *guest) {
	r.refused(bram, "/a hello", "no allegiance")
	r.hold(bram, client.Controls{Forward: 1}, 2)
	for _, want := range []client.Outcome{client.Refused, client.Completed} {
		oath := bram.Do(client.Swear{Patron: wren.Player().ID})
		r.answers(wren, want == client.Completed)
		r.finish(oath, want, "")
	}
	r.Await("the vassal", func() bool { return len(wren.Allegiance().Vassals) == 1 })
	wantMark(t, wren, bram, client.RadarBox)
	for _, line := range []string{"/p one", "/m two", "/c three", "/a four"} {
		r.enter(bram, line)
		r.hears(wren, fmt.Sprintf("Bram says, %q", line[3:]))
	}
	for _, line := range []string{"/v  five", "/ab six"} {
		r.enter(wren, line)
		r.hears(bram, fmt.Sprintf("Wren says, %q", line[4:]))
	}
	r.refused(bram, "/ab seven", "")
	r.refused(wren, "/allegiance motd set", "motd set TEXT")
	r.refused(wren, "/allegiance dance", "ban add NAME")
	r.enter(wren, "/allegiance OFFICER add 2 Bram Oak")
	if sent := sentBy[*wire.SetAllegianceOfficer](wren); len(sent) != 1 || fmt.Sprint(sent[0].Name, sent[0].Level) != "Bram Oak2" {
		t.Errorf("the officer was sent as %+v", sent)
	}

	r.finish(bram.Do(client.EnterWorld{Name: "Bram"}), client.Completed, "")
	if patron := bram.Allegiance().Patron; patron == nil {
		t.Fatal("the allegiance is not known after entering the world")
	}
	r.enter(bram, "/allegiance break Wren")
	r.Await("the end of the allegiance", func() bool { return wren.Allegiance().Monarch == nil })
}

func rooms(t *testing.T, r *rig, wren, bram *guest) {
	r.enter(wren, "/cg héllo ☃")
	r.hears(bram, `[General] Wren says, "héllo ☃"`)
	r.refused(wren, "/crp hail", "/join roleplay")
	r.enter(wren, "/join roleplay")
	r.enter(wren, "/crp hail")
	r.enter(wren, "/ct wares")
	r.hears(bram, "wares")
	if bram.heard("hail") {
		t.Error("a room is heard without joining it")
	}
	r.refused(wren, "/soc hello", "no society room")
	r.refused(wren, "/cg "+strings.Repeat("x", 256), "at most 255")
	r.refused(wren, "/join fellowship", "not a room")
}

func friendsComeAndGo(t *testing.T, r *rig, wren, bram *guest) {
	// Each request has the answer to its own message, though they are all sent at once.
	stranger, friend := wren.Do(client.AddFriend{Name: "Nobody"}), wren.Do(client.AddFriend{Name: "bram"})
	r.finish(stranger, client.Refused, "no other character")
	r.finish(friend, client.Completed, "")
	same(t, "friends", wren.Friends(), []client.Friend{{ID: bram.Player().ID, Name: "Bram", Online: true}})
	r.enter(bram, "/logoff")
	if wren.Friends()[0].Online {
		t.Error("a friend who has left is online")
	}
	r.enter(wren, "/friends remove Bram")
	r.refused(wren, "/friends_remove Bram", "not among")
	r.enter(wren, "/friends_add Bram")
	r.enter(wren, "/friends remove -all")
	same(t, "friends", wren.Friends(), nil)
}

func squelching(t *testing.T, r *rig, wren, bram *guest) {
	r.refused(wren, "/squelch -noise Bram", "not a type")
	r.enter(wren, "/squelch -speech Bram")
	r.enter(wren, "/filter -emote")
	r.enter(wren, "/squelch")
	r.hears(wren, "Squelched: Bram (speech), all emote.")
	r.enter(wren, "/afk at lunch")
	r.enter(bram, "psst")
	r.enter(bram, "/w Wren, hello")
	r.hears(wren, "hello")
	r.hears(bram, "at lunch")
	if wren.heard("psst") {
		t.Error("squelched speech is heard")
	}
	r.enter(wren, "/unsquelch Bram")
	r.enter(wren, "/afk")
	if wren.Away() {
		t.Error("the player is still away")
	}
	if left := wren.Squelches().Characters; len(left) > 0 {
		t.Errorf("%v are still squelched", left)
	}
}

func replies(t *testing.T, r *rig, wren, bram *guest) {
	r.refused(wren, "/rt more", "once you have sent")
	r.enter(wren, "/tell Bram, one")
	r.enter(wren, "/rt two")
	r.hears(bram, `Wren tells you, "two"`)
	carter, _, _ := r.Server.Find(practice.Carter)
	r.Server.Send("Wren", &wire.HearTell{Text: "Which way?", SenderName: practice.Carter, Sender: carter, Type: wire.ChatTell})
	r.hears(wren, "Which way?")
	r.enter(wren, "/r north")
	r.enter(wren, "/rt then east")
	if sent := sentBy[*wire.TalkDirect](wren); len(sent) != 2 || sent[1].Target != carter {
		t.Errorf("a townsman was sent %+v", sent)
	}
}

func gestures(t *testing.T, r *rig, wren, bram *guest) {
	r.enter(wren, "Well *bow* met")
	r.hears(bram, "Wren bows.")
	r.hears(bram, `Wren says, "Well met"`)
	if !bram.find("Wren").Animator().Busy() {
		t.Error("the bow is not seen")
	}
	r.enter(wren, "2*3*4")
	r.hears(bram, "2*3*4")
	r.finish(wren.Do(client.Gesture{Name: "juggle"}), client.Refused, "/emotes")

	r.Run(5 * time.Second)
	wren.HoldPose(motion.Dead) // the demo's figure has no other state to hold
	for _, want := range []motion.Command{motion.Dead, motion.Ready} {
		r.Run(3 * time.Second)
		if state, _ := wren.self().Animator().State(); state != want {
			t.Errorf("the player's own state is %v, not %v", state, want)
		}
		if state, _ := bram.find("Wren").Animator().State(); state != want {
			t.Errorf("the state is seen as %v, not %v", state, want)
		}
		wren.ReportKeys()
	}
}

func recalls(t *testing.T, r *rig, wren, _ *guest) {
	home := wren.at()
	r.refused(wren, "/hr", "house")
	r.refused(wren, "/mp", "no such place")
	r.travel(wren, "dungeon")
	r.enter(wren, "/ls")
	if gap := client.Distance(wren.at(), home); gap > 1 || !wren.Player().Ready {
		t.Errorf("the recall ends %v m from home, as %+v", gap, wren.Player())
	}
	spoilt := wren.Do(client.Recall{To: client.ToLifestone})
	home.Origin[1] -= 20
	must(wren.WalkTo(home, client.WalkOptions{}))
	r.finish(spoilt, client.Refused, "far")
}

func titlesAndContracts(t *testing.T, r *rig, wren, _ *guest) {
	progress := wire.Contract{ID: demoids.ContractWolves, Stage: wire.ContractCounting + 2, TimeLeft: 60}
	r.Server.Send("Wren", &wire.UpdateTitle{Title: demoids.TitleDelver, Shown: true}, &wire.ContractUpdate{Contract: progress})
	r.Run(10 * time.Second)
	if !slices.Contains(wren.Titles(), client.Title{ID: demoids.TitleDelver, Name: "Delver", Shown: true}) {
		t.Errorf("the titles are %v", wren.Titles())
	}
	r.finish(wren.Do(client.ShowTitle{Title: 99}), client.Refused, "not earned")
	got := wren.Contracts()[0]
	if got.Stage != "in_progress" || !strings.Contains(got.Progress, "2") {
		t.Errorf("the contract is %s, with the progress %q", got.Stage, got.Progress)
	}
	if (got.TimeLeft - 50*time.Second).Abs() > time.Second {
		t.Errorf("%v are left", got.TimeLeft)
	}
	r.finish(wren.Do(client.AbandonContract{Contract: progress.ID}), client.Refused, "ignored")
	r.Server.Send("Wren", &wire.ContractUpdate{Contract: progress, Deleted: true})
	r.Await("the contract's end", func() bool { return len(wren.Contracts()) == 0 })
}

func chessGame(t *testing.T, r *rig, wren, _ *guest) {
	const board = 0x7000AAAA
	r.finish(wren.Do(client.MoveChessPiece{From: "e2", To: "e4"}), client.Refused, "not playing")
	joining := wren.Do(client.JoinChess{Board: board})
	r.Server.Send("Wren", &wire.ChessJoinResponse{Board: board, Team: wire.ChessWhite})
	r.finish(joining, client.Completed, "")
	r.finish(wren.Do(client.MoveChessPiece{From: "e9", To: "e4"}), client.Refused, "not a square")
	move := wren.Do(client.MoveChessPiece{From: "E2", To: "e5"})
	r.Server.Send("Wren", &wire.ChessMoveResponse{Result: wire.ChessBlocked},
		&wire.ChessOpponentTurn{Board: board, Team: wire.ChessBlack, Type: wire.ChessMoveFromTo, From: wire.ChessSquare{Y: 6}, To: wire.ChessSquare{Y: 4}})
	r.finish(move, client.Refused, "in the way")
	if from := sentBy[*wire.ChessMove](wren)[0].From; from != (wire.ChessSquare{X: 4, Y: 1}) {
		t.Errorf("e2 is sent as %v", from)
	}
	same(t, "events", eventsOf[client.ChessEvent](wren), []client.ChessEvent{
		{Board: board, What: "joined", Side: "white"}, {Board: board, What: "moved", Side: "black", From: "a7", To: "a5"},
	})
}

func commandsGiveWay(t *testing.T, r *rig, wren, _ *guest) {
	ran := false
	must(wren.AddCommand(client.Command{Name: "ls", Owner: "a plugin", Run: func(string) error { ran = true; return nil }}))
	r.enter(wren, "/ls")
	if !ran || len(sentBy[*wire.TeleToLifestone](wren)) > 0 {
		t.Error("a plugin's command does not come first")
	}
	r.enter(wren, "@house open")
	r.hears(wren, "Unknown command: house")
}

func TestACEsChannelsAreHeard(t *testing.T) {
	dir := conformance.Dir(t, "gameplay")
	world := clienttest.New(t, baked.Dats(t, dir)).World
	heard := map[string]bool{}
	for _, file := range []string{"player-a.pcap", "player-b.pcap"} {
		v := watch(t, world, filepath.Join(dir, file)).playOut(time.Second, nil)
		for _, line := range eventsOf[client.Chat](v.guest) {
			heard[line.Channel] = true
			if strings.Contains(line.Line, "notice 0x") || strings.Contains(line.Line, "cannot be read") {
				t.Errorf("%s: %s", file, line.Line)
			}
		}
	}
	for _, channel := range []string{"fellowship", "general", "allegiance"} {
		if !heard[channel] {
			t.Errorf("nothing is heard on %s, but only on %v", channel, heard)
		}
	}
}
