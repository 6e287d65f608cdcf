package client_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
)

func TestRequests(t *testing.T) {
	dir := baked.World(t, worldtest.Demo(t))
	for name, play := range map[string]func(*testing.T, *rig, *guest){
		"a use takes the body from a walk and from keys":  useInterrupts,
		"a use ends as the server's own does":             useEnds,
		"an attack straight after leaving combat strikes": attackAfterPeace,
		"a stance without blows is taken anew, once":      staleStance,
		"a new target in mid-swing is struck":             newTarget,
		"the power counts while blows repeat":             powerWhileRepeating,
		"an attack from afar goes all the way":            attackFromAfar,
		"a move ends an attack on the server too":         moveEndsAttack,
		"a silent server times every request out":         silentServer,
		"a walk to another floor has not arrived":         anotherFloor,
		"a teleport leaves nothing behind":                leftBehind,
		"a selection has the target's health":             selecting,
		"tells end with the server's answer":              tells,
		"words that are spoken are no command":            speaking,
		"a slow death takes no other refusal for its own": slowDeath,
		"typed lines": typedLines,
		"death, logging off and quitting end their request": endings,
		"a jump ends when it leaves the ground, or cannot":  jumps,
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, dir)
			play(t, r, r.join("Wren"))
		})
	}
}

func strike(o *entity.Object) client.Attack {
	return client.Attack{Object: o.ID, Height: wire.AttackMedium, Power: 0.5}
}

func (r *rig) awaitBlow(p *guest, target string) {
	r.t.Helper()
	p.lines = nil
	r.Await("a blow at "+target, func() bool { return p.heard("You hit "+target) || p.heard(target+" evades") })
}

func useInterrupts(t *testing.T, r *rig, wren *guest) {
	door := wren.find(practice.Door)
	for _, first := range []client.Action{client.WalkTo{To: place("0xA9B40022 [97 30 48]").Position}, client.Controls{Forward: -1}} {
		before := wren.Do(first)
		r.Run(time.Second / 2)
		wasOpen := r.Find(wren.Client, practice.Door).Open
		r.finish(wren.Do(client.Use{Object: door.ID}), client.Completed, "")
		r.Run(3 * time.Second)
		if !before.Done() || wren.Order() != nil || r.Find(wren.Client, practice.Door).Open == wasOpen {
			t.Errorf("after %T, which ended %q, the door is as it was", first, before.Outcome())
		}
	}
}

func useEnds(t *testing.T, r *rig, wren *guest) {
	door := wren.find(practice.Door).ID
	first := wren.Do(client.Use{Object: wren.find(practice.DungeonPortal).ID})
	r.Run(time.Second / 5)
	second := wren.Do(client.Use{Object: door})
	r.finish(first, client.Interrupted, "a later order")
	r.finish(second, client.Completed, "")
	r.Await("the door opening", func() bool { return r.Find(wren.Client, practice.Door).Open })

	r.Down = true
	locked := wren.Do(client.Use{Object: door})
	wren.ReceiveData(must(wire.Encode(&wire.TransientString{Text: "The door is locked!"})))
	wren.ReceiveData(must(wire.Encode(new(wire.UseDone))))
	r.finish(locked, client.Refused, "The door is locked!")

	far := wren.Do(client.Use{Object: wren.find(practice.DungeonPortal).ID})
	wren.ReceiveData(must(wire.Encode(new(wire.UseDone))))
	r.finish(far, client.Refused, "out of reach")
	r.Run(client.TickLength)
	if !wren.heard("is out of reach; go nearer.") {
		t.Errorf("the chat has %q", wren.lines)
	}
}

func attackAfterPeace(t *testing.T, r *rig, wren *guest) {
	r.travel(wren, "wolf")
	r.finish(wren.Do(client.SetCombat{On: true}), client.Completed, "")
	if wren.Combat().Mode != client.ModeMelee {
		t.Errorf("the mode is %s", wren.Combat().Mode)
	}
	wolf := wren.find(practice.Wolf)
	wren.Do(client.SetCombat{On: false})
	attack := wren.Do(strike(wolf))
	if !wren.Player().Attacking {
		t.Error("the player is not attacking just after the order")
	}
	r.finish(attack, client.Completed, "")
	r.Run(time.Second)
	if kills := eventsOf[client.Killed](wren); len(kills) != 1 || kills[0].Object != wolf.ID || kills[0].Name != practice.Wolf || wren.Player().Attacking {
		t.Errorf("the kills are %+v, and the player is %+v", kills, wren.Player())
	}
}

func newTarget(t *testing.T, r *rig, wren *guest) {
	r.travel(wren, "wolf")
	other := r.Server.AddWolf("Black Wolf", wren.at())
	r.Run(time.Second)
	first := wren.Do(strike(wren.find(practice.Wolf)))
	r.awaitBlow(wren, practice.Wolf)
	second := wren.Do(client.Attack{Object: other, Height: wire.AttackLow, Power: 1})
	r.finish(first, client.Interrupted, "")
	r.awaitBlow(wren, "Black Wolf")
	if wren.Selection().Object != other || wren.heard("You hit "+practice.Wolf) {
		t.Errorf("%+v is selected, after %q", wren.Selection(), wren.lines)
	}
	r.finish(second, client.Completed, "")
}

func powerWhileRepeating(t *testing.T, r *rig, wren *guest) {
	r.travel(wren, "wolf")
	attack := wren.Do(client.Attack{Object: wren.find(practice.Wolf).ID, Height: wire.AttackLow, Power: 0})
	r.awaitBlow(wren, practice.Wolf)
	wren.Do(client.SetPower{Power: 1})
	r.finish(attack, client.Completed, "")
	blows := sentBy[*wire.TargetedMeleeAttack](wren)
	if len(blows) != 2 || blows[1].Power != 1 || len(sentBy[*wire.CancelAttack](wren)) > 0 {
		t.Errorf("the server was sent %+v", blows)
	}
}

func attackFromAfar(t *testing.T, r *rig, wren *guest) {
	r.travel(wren, "0xA9B40022 [97 40 48] 1 0 0 0")
	far := r.Server.AddWolf("Black Wolf", place("0xA9B40024 [97 72 48]").Position)
	r.Run(time.Second)
	r.finish(wren.Do(client.Attack{Object: far, Height: wire.AttackLow, Power: 1}), client.Completed, "")
	if wren.heard("too far") {
		t.Errorf("the chat has %q", wren.lines)
	}

	r.travel(wren, "0xA9B4001D [93 106 48] 0.707107 0 0 0.707107")
	walled := r.Server.AddWolf("White Wolf", place("0xA9B40015 [66 106 48]").Position)
	r.Run(time.Second)
	r.finish(wren.Do(client.Attack{Object: walled, Height: wire.AttackLow, Power: 1}), client.Completed, "")

	r.Server.Lock(practice.Door)
	shutIn := r.Server.AddWolf("Red Wolf", place("0xA9B40103 [80 106 48.1]").Position)
	r.Run(time.Second)
	r.finish(wren.Do(client.Attack{Object: shutIn, Height: wire.AttackLow, Power: 1}), client.Refused, "does not open")
	if !wren.heard("Inn Door does not open") {
		t.Errorf("the chat has %q", wren.lines)
	}
}

func moveEndsAttack(t *testing.T, r *rig, wren *guest) {
	r.travel(wren, "wolf")
	attack := wren.Do(strike(wren.find(practice.Wolf)))
	r.awaitBlow(wren, practice.Wolf)
	r.hold(wren, client.Controls{Turn: 1}, 0.1)
	r.finish(attack, client.Interrupted, "")
	wren.lines = nil
	r.Run(10 * time.Second)
	if wren.heard("You hit") || wren.Player().Attacking {
		t.Errorf("the blows went on: %q", wren.lines)
	}
}

func silentServer(t *testing.T, r *rig, wren *guest) {
	r.travel(wren, "wolf")
	wolf := wren.find(practice.Wolf)
	r.Down = true
	for _, action := range []client.Action{client.Select{Object: wolf.ID}, client.Tell{Name: "Bram", Text: "hi"}, strike(wolf)} {
		r.finish(wren.Do(action), client.TimedOut, "did not answer")
	}
	use := wren.Do(client.Use{Object: wolf.ID})
	r.Await("the use's end", use.Done)
	if use.OK() {
		t.Error("a use succeeded without the server")
	}
}

func anotherFloor(t *testing.T, r *rig, wren *guest) {
	r.travel(wren, "0xA9B40101 [84 109 48.1] 1 0 0 0")
	walk := func(to string) *client.Request { return wren.Do(client.WalkTo{To: place(to).Position}) }
	straight := client.WalkTo{To: place("0xA9B40104 [79.5 108 45.08]").Position, WalkOptions: client.WalkOptions{Straight: true}}
	r.finish(wren.Do(straight), client.Blocked, "another floor") // in the cellar, beneath the hall
	r.travel(wren, "0xA9B40022 [97 40 48] 1 0 0 0")
	r.finish(walk("0xA9B40022 [97 35 60]"), client.Arrived, "") // in the air
	r.finish(walk("0xA9B40022 [97 30 0]"), client.Arrived, "")  // with no height
	if ended := eventsOf[client.WalkEnded](wren); len(ended) != 3 || ended[0].Outcome != client.Blocked {
		t.Errorf("the walks ended %+v", ended)
	}
}

func leftBehind(t *testing.T, r *rig, wren *guest) {
	r.travel(wren, "dungeon")
	for _, o := range wren.Objects() {
		if away := client.Distance(wren.at(), o.Position); away > 500 {
			t.Errorf("%s is listed, %v m away", o.Name, away)
		}
	}
}

func selecting(t *testing.T, r *rig, wren *guest) {
	wolf, door := wren.find(practice.Wolf).ID, wren.find(practice.Door).ID
	r.finish(wren.Do(client.Select{Object: wolf}), client.Completed, "")
	r.finish(wren.Do(client.Say{Line: "/select inn door"}), client.Completed, "")
	r.finish(wren.Do(client.Select{Object: 5}), client.Refused, "no object")
	r.finish(wren.Do(client.Select{}), client.Completed, "")
	r.Run(client.TickLength)
	same(t, "selections", eventsOf[client.Selection](wren), []client.Selection{
		{Object: wolf, Name: practice.Wolf}, {Object: wolf, Name: practice.Wolf, Health: 1, HasHealth: true}, {Object: door, Name: practice.Door}, {},
	})
}

func tells(t *testing.T, r *rig, wren *guest) {
	bram := r.join("Bram")
	r.finish(bram.Do(client.Reply{Text: "what?"}), client.Refused, "once somebody")
	lost, heard, own := wren.Do(client.Tell{Name: "Nobody", Text: "a"}), wren.Do(client.Tell{Name: "Bram", Text: "b"}), wren.Do(client.Tell{Name: "Wren", Text: "c"})
	r.finish(lost, client.Refused, "not here")
	r.finish(heard, client.Completed, "")
	r.finish(own, client.Completed, "")
	r.finish(bram.Do(client.Reply{Text: "d"}), client.Completed, "")
	if !wren.heard(`Bram tells you, "d"`) {
		t.Errorf("Wren heard %q", wren.lines)
	}
}

func typedLines(t *testing.T, r *rig, wren *guest) {
	for line, want := range map[string]string{
		" hello ": "hello", "/pop now": "@pop now", "@attack x": "@attack x", "/tele wolf": "@tele wolf", "/TELL Bram Oak , a, b": "Bram Oak: a, b",
		"@t Cy,x": "Cy: x", "/me bows": "*bows", "\u200b“Café” isn’t groß…": `"Cafe" isn't gross...`, "@loc": "", "": "",
	} {
		wren.sent = nil
		r.Do(wren.Say(line))
		got := ""
		for _, message := range wren.sent {
			switch m := message.(type) {
			case *wire.Talk:
				got += m.Text
			case *wire.Tell:
				got += m.Target + ": " + m.Text
			case *wire.Emote:
				got += "*" + m.Text
			}
		}
		if got != want {
			t.Errorf("%q sends %q", line, got)
		}
	}
	for line, want := range map[string]string{
		"/tell Bram hello": "NAME, TEXT", "/e": "/emote TEXT", "/t Bram, да": "'д'", strings.Repeat("a", 8<<10): "8 KiB", "/use": "nothing is selected",
		"/say @passwd old é": "password", "@passwd old néw": "password", "\u200b@passwd old new": "password", "/passwd\u00a0old\u00a0new": "password",
	} {
		wren.sent = nil
		err := wren.Say(line)
		if got := fmt.Sprint(err); !strings.Contains(got, want) || strings.Contains(got, "old") || wren.sent != nil {
			t.Errorf("%.20q gives %v, and sends %v", line, err, wren.sent)
		}
	}
}

func speaking(t *testing.T, r *rig, wren *guest) {
	for _, words := range []string{"/die", "@tele wolf", "\u200b＠tele wolf"} {
		r.finish(wren.Do(client.Speak{Text: words}), client.Completed, "")
	}
	r.Run(time.Second)
	if said := wren.lines[len(wren.lines)-3:]; !slices.Equal(said, []string{`You say, "/die"`, `You say, "@tele wolf"`, `You say, "@tele wolf"`}) {
		t.Errorf("the chat has %q", wren.lines)
	}
}

// slowDeath has the server take its time as ACE does, and refuse something else meanwhile.
func slowDeath(_ *testing.T, r *rig, wren *guest) {
	r.Do(wren.Say("@tele wolf"))
	r.finish(wren.Do(client.Die{}), client.Refused, "too busy")
	r.Await("arriving", func() bool { return wren.Player().Ready })
	r.Run(time.Second)
	r.Server.DelaySuicides(10 * time.Second)
	dying := wren.Do(client.Die{})
	r.Run(time.Second)
	r.Server.Send("Wren", &wire.WeenieError{Code: wire.CodeTooBusy})
	r.finish(dying, client.Completed, "")
}

func endings(t *testing.T, r *rig, wren *guest) {
	r.finish(wren.Do(client.Die{}), client.Completed, "")
	if len(eventsOf[client.Died](wren)) != 1 || !wren.Player().Dead {
		t.Errorf("the player is %+v", wren.Player())
	}
	r.Await("coming back to life", func() bool { return wren.Player().Ready })
	walk := wren.Do(client.WalkTo{To: place("A9B3").Position})
	r.finish(wren.Do(client.Say{Line: "/logoff"}), client.Completed, "")
	r.finish(walk, client.Interrupted, "logging off")
	r.finish(wren.Do(client.EnterWorld{Name: "Wren"}), client.Completed, "")

	wren.sent = nil
	r.Do(wren.Say("/quit"))
	if err := wren.Run(t.Context(), nil); !errors.Is(err, client.ErrQuit) || wren.sent != nil {
		t.Errorf("/quit gives %v, and sends %v", err, wren.sent)
	}
}

func jumps(_ *testing.T, r *rig, wren *guest) {
	r.finish(wren.Do(client.Jump{Power: 1}), client.Completed, "")
	r.finish(wren.Do(client.Jump{Power: 0}), client.Refused, "not on the ground")
}

// Random actions come at random times, with portals, deaths and a bad network among them.
func TestEveryRequestEndsOnce(t *testing.T) {
	dir := baked.World(t, worldtest.Demo(t))
	for seed := range uint64(3) {
		r, random := newRig(t, dir), rand.New(rand.NewPCG(seed, 1))
		r.Wrap = faulty(seed, 0.05)
		wren := r.join("Wren")
		wren.Subscribe(new(model).hear(t))
		var requests []*client.Request
		for range 300 {
			var o client.Object
			if objects := wren.Objects(); len(objects) > 0 {
				o = objects[random.IntN(len(objects))]
			}
			actions := []client.Action{
				client.Use{Object: o.ID}, client.Attack{Object: o.ID, Height: wire.AttackLow, Power: 1}, client.Select{Object: o.ID}, client.WalkTo{To: o.Position},
				client.SetCombat{On: random.IntN(2) == 0}, client.Jump{Power: random.Float64()}, client.Controls{Forward: 1}, client.TurnTo{Heading: 90}, client.Stop{},
				client.Say{Line: "@tele wolf"}, client.Say{Line: "/attack"}, client.Tell{Name: "Wren", Text: "x"}, client.Wave{}, client.Die{}, client.EnterWorld{Name: "Wren"},
			}
			requests = append(requests, wren.Do(actions[random.IntN(len(actions)-2*min(1, random.IntN(8)))]))
			r.Run(time.Duration(random.IntN(3)*random.IntN(30)) * client.TickLength)
		}
		r.Run(3 * time.Minute)
		ends := map[*client.Request]int{}
		for _, e := range eventsOf[client.RequestEnded](wren) {
			ends[e.Request]++
		}
		for i, request := range requests {
			if ends[request] != 1 || request.OK() != (request.Err() == nil) {
				t.Errorf("with seed %d, request %d ended %d times, %q with %v", seed, i, ends[request], request.Outcome(), request.Err())
			}
		}
	}
}

func TestAnAddedCommandHidesOnlyANewerOne(t *testing.T) {
	r := newRig(t, baked.World(t, worldtest.Village(t)))
	wren, got := r.join("Wren"), ""
	run := func(rest string) error {
		got = rest
		return nil
	}
	if _, err := wren.AddCommand(client.Command{Name: "Tell", Run: run}); err == nil {
		t.Error("/tell can be hidden")
	}
	remove := must(wren.AddCommand(client.Command{Name: "use", Run: run}))
	r.finish(wren.Do(client.EnterLine{Line: "/USE  the key"}), client.Completed, "")
	r.finish(wren.Do(client.Say{Line: "/use a lamp"}), client.Refused, "no object")
	remove()
	r.finish(wren.Do(client.EnterLine{Line: "/use a rope"}), client.Refused, "no object")
	if got != "the key" {
		t.Errorf("the command got %q", got)
	}
}

func TestTheRegistryNamesEachThingOnce(t *testing.T) {
	seen := map[string]bool{}
	for _, e := range client.Registry() {
		key := fmt.Sprint(e.Kind == client.EventEntry, e.Name)
		if seen[key] || e.Help == "" {
			t.Errorf("the %s %s is there twice, or has no help", e.Kind, e.Name)
		}
		seen[key] = true
	}
}

func TestTheRegistryHasEveryEvent(t *testing.T) {
	for _, file := range must(filepath.Glob("*.go")) {
		for _, match := range regexp.MustCompile(`EventName\(\) string \{ return "(\w+)"`).FindAllSubmatch(must(os.ReadFile(file)), -1) {
			if !slices.ContainsFunc(client.Registry(), func(e client.Entry) bool { return e.Kind == client.EventEntry && e.Name == string(match[1]) }) {
				t.Errorf("%s: the event %s has no entry", file, match[1])
			}
		}
	}
}

// The server knows nothing of this wolf, so it ends each attack without a word, as ACE does in a stance that has no blow.
func staleStance(t *testing.T, r *rig, wren *guest) {
	const unknown = 0x7F000001
	r.travel(wren, "wolf")
	wolf := wren.Scene().Objects.Get(r.Find(wren.Client, practice.Wolf).ID)
	create := &wire.ObjectCreate{Object: unknown, Weenie: wolf.Weenie, Model: wolf.Model, Physics: wolf.Physics}
	r.Await("the stance", wren.Do(client.SetCombat{On: true}).Done)
	sword := wren.Inventory().All()[slices.IndexFunc(wren.Inventory().All(), func(i client.Item) bool { return i.Slots != 0 })]
	r.Server.Send("Wren", create, &wire.WieldObject{Item: sword.ID, Slots: sword.Slots})
	r.Run(time.Second)

	atPeace := 0
	wren.Subscribe(func(e client.Event) {
		if combat, is := e.(client.Combat); is && combat.Mode == client.ModePeace {
			atPeace++
		}
	})
	attack := wren.Do(client.Attack{Object: unknown, Height: wire.AttackMedium})
	r.Await("the attack's end", attack.Done)
	if atPeace != 1 || attack.Outcome() != client.Refused {
		t.Errorf("the attack went to peace %d times, and ended as %v: %v", atPeace, attack.Outcome(), attack.Err())
	}
}
