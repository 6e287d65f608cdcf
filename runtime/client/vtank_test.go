package client_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/demo/demoids"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
)

func TestVirindiTank(t *testing.T) {
	dir := baked.World(t, worldtest.Demo(t))
	for name, play := range map[string]func(*testing.T, *tanker){
		"a route goes through portals, to a vendor and home": routeThroughPortals,
		"a loop starts nearby, gives way and resumes":        routeInALoop,
		"a route waits before a second teleport":             routeWaitsForPortal,
		"a route jumps":                                      routeJumps,
		"a route follows a player":                           routeFollows,
		"a route that fails says where":                      routeFails,
		"only the folder is read":                            onlyTheFolder,
		"a profile takes what it asks for, no more":          profileLoots,
	} {
		t.Run(name, func(t *testing.T) {
			r, folder := newRig(t, dir), t.TempDir()
			p := newGuest(r.Offline(client.Options{Online: true, VTankFolder: folder}))
			r.Do(p.Connect(t.Context(), clienttest.Login("Wren")))
			r.arrive(p)
			play(t, &tanker{&shopper{p, r, "Wren"}, folder})
		})
	}
}

// tanker is a player with a folder of Virindi Tank's files.
type tanker struct {
	*shopper
	folder string
}

// save takes bars for the ends of lines.
func (s *tanker) save(name, values string) {
	s.r.Do(os.WriteFile(filepath.Join(s.folder, name), []byte(strings.ReplaceAll(values+"|", "|", "\r\n")), 0o600))
}

func (s *tanker) saveRoute(mode int, waypoints ...string) {
	s.save("a.nav", fmt.Sprintf("uTank2 NAV 1.2|%d|%d|%s", mode, len(waypoints), strings.Join(waypoints, "|")))
}

func navPoint(block space.Landblock, x, y, z float64) string {
	return fmt.Sprintf("0|%v|%v|%v|0", (float64(block.X()-127)*192+x-84)/240, (float64(block.Y()-127)*192+y-84)/240, z/240)
}

func villagePoint(x, y float64) string { return navPoint(0xA9B4, x, y, 48.005) }

func navStep(kind int, values string) string { return fmt.Sprintf("%d|0|0|0|0|%s", kind, values) }

func (s *tanker) isNear(t *testing.T, x, y float32) {
	t.Helper()
	if at := s.at(); math.Hypot(float64(at.Origin[0]-x), float64(at.Origin[1]-y)) > 1.5 {
		t.Errorf("the player is at %v, not near %v, %v", at, x, y)
	}
}

func routeThroughPortals(t *testing.T, s *tanker) {
	s.saveRoute(4,
		navStep(4, "@kit mage"), navStep(4, "/vt opt set enablecombat true"), navStep(4, "/nav a"),
		villagePoint(97, 102), navStep(6, practice.DungeonPortal+"|14|False|0|0|0"),
		navPoint(0x99A4, 152, 42, -11.995), navStep(4, "below"), navPoint(0x99A4, 145, 39, -11.995), // through the portal
		villagePoint(96, 92), navStep(5, "1|"+practice.Vendor), navStep(3, "3000"),
		navStep(2, fmt.Sprint(demoids.SpellLifestoneRecall)), navStep(4, "/ls"), villagePoint(96, 90),
	)
	s.does(client.EnterLine{Line: "/nav a"})
	s.r.Run(client.TickLength)
	s.isNear(t, 96, 90)
	equal(t, "teleports, with the login", len(eventsOf[client.Teleported](s.guest)), 5)
	equal(t, "the first shop", eventsOf[client.Shop](s.guest)[0].Name, practice.Vendor)
	for _, words := range []string{`point 2, "/vt opt`, "a route cannot start another", `You say, "below"`, "The route a has ended."} {
		if !s.heard(words) {
			t.Errorf("%q is not among %q", words, s.lines)
		}
	}
}

// ACE refuses a portal for 3.5 s after another.
func routeWaitsForPortal(t *testing.T, s *tanker) {
	s.saveRoute(4, navStep(6, practice.DungeonPortal+"|14|False|0|0|0"))
	s.r.travel(s.guest, "0xA9B40025 [97 102 48]")
	request := s.Do(client.FollowNav{File: "a"})
	s.r.Run(2 * time.Second)
	equal(t, "uses sent so soon", len(sentBy[*wire.Use](s.guest)), 0)
	s.r.finish(request, client.Completed, "")
}

func routeInALoop(t *testing.T, s *tanker) {
	s.saveRoute(1, villagePoint(96, 70), villagePoint(96, 92), villagePoint(97, 80))
	point := func() int {
		now, _ := s.Nav()
		return now.Point
	}
	request := s.Do(client.FollowNav{File: "a.nav"})
	equal(t, "the first point", point(), 2)
	s.r.Await("the loop's start", func() bool { return point() == 1 })
	s.isNear(t, 97, 80)
	s.r.finish(s.Do(client.TurnTo{}), client.Arrived, "")
	equal(t, "after another order", request.Outcome(), client.Interrupted)

	request = s.Do(client.FollowNav{File: "a.nav", Resume: true})
	s.r.Await("the second point", func() bool { return point() == 2 })
	s.isNear(t, 96, 70)
	s.does(client.EnterLine{Line: "/nav stop"})
	equal(t, "after /nav stop", request.Outcome(), client.Interrupted)

	request = s.Do(client.FollowNav{File: "a.nav"})
	s.r.Do(s.Say("@die"))
	s.r.finish(request, client.Interrupted, "")
}

func routeJumps(t *testing.T, s *tanker) {
	for charge, sign := range map[string]float32{"600.00003": -1, "600.00004": 0} {
		s.r.travel(s.guest, "0xA9B40023 [96 60 48] 1 0 0 0")
		s.saveRoute(4, navStep(9, "180|False|"+charge))
		request, highest := s.Do(client.FollowNav{File: "a"}), float32(0)
		for !request.Done() {
			if highest < 48.1 && s.at().Origin[2] < 48.1 {
				s.isNear(t, 96, 60) // it charges on the spot
			}
			highest = max(highest, s.at().Origin[2])
			s.r.Run(client.TickLength)
		}
		equal(t, "the outcome", request.Outcome(), client.Completed)
		went := s.at().Origin.Sub([3]float32{96, 60, 48})
		along := sign*went[1] + (1+sign)*went[0] // south, or to the left of that
		if highest < 48.3 || along < 1 || along < 0.95*went.Len() {
			t.Errorf("%s goes by %v, and up to %v", charge, went, highest)
		}
	}
}

func routeFollows(t *testing.T, s *tanker) {
	leader := s.r.join("Bram")
	s.save("a.nav", "uTank2 NAV 1.2|3|Bram|7")
	request := s.Do(client.FollowNav{File: "a"})
	goal := leader.at()
	goal.Origin[1] -= 40
	s.r.finish(leader.Do(client.WalkTo{To: goal}), client.Arrived, "")
	s.r.Run(4 * time.Second)
	if away := client.Distance(s.at(), leader.at()); away > 4.1 {
		t.Errorf("the follower is %v m behind", away)
	}
	leader.Do(client.LogOff{})
	s.r.finish(request, client.Refused, "Bram is not in sight")
}

func routeFails(t *testing.T, s *tanker) {
	for waypoint, words := range map[string]string{
		navPoint(0x1010, 1, 1, 0): "km away", navStep(1, "7"): "the object 0x00000007 is not in sight", navStep(2, "1635"): "you do not know",
	} {
		s.saveRoute(4, navStep(3, "10"), waypoint, navStep(4, "too far"))
		request := s.Do(client.FollowNav{File: "a"})
		s.r.finish(request, client.Refused, "a.nav has stopped at point 2: ")
		s.r.finish(request, client.Refused, words)
	}
	s.isNear(t, 96, 96)
	equal(t, "it went on", s.heard("too far"), false)
}

func onlyTheFolder(_ *testing.T, s *tanker) {
	s.cannot(client.FollowNav{File: "a"}, "there is no a.nav; put your .nav files in "+s.folder)
	s.saveRoute(1, villagePoint(96, 90))
	s.cannot(client.EnterLine{Line: "/nav"}, "has a.nav")
	s.cannot(client.FollowNav{File: "a", From: 2}, "no point 2")
	s.cannot(client.FollowNav{File: filepath.Join(s.folder, "a.nav")}, "is not within")
	s.cannot(client.LoadLootProfile{File: "../a"}, "is not within")
}

func profileLoots(t *testing.T, s *tanker) {
	s.r.travel(s.guest, "market")
	s.r.Await("the market", func() bool { return s.find(practice.Chest) != nil })
	chest, key := s.find(practice.Chest).ID, s.find(practice.Key).ID
	s.does(client.Use{Object: key})
	s.does(client.UseOn{Item: key, Target: chest})
	s.does(client.Use{Object: chest})
	s.cannot(client.TakeLoot{}, "no loot profile is loaded")

	coins := s.Inventory().Coins
	s.save("a.utl", "UTL|1|5"+
		"|Strong armour||0;1;7;3|3|2|9|100|28"+
		"|Armour||0;2;7|3|2"+
		"|Swords||0;3;1;10|10|sword|1|3|8"+
		fmt.Sprintf("|Coins||0;10;7|%d|3|7", coins+20)+
		"|Odd rings||0;1;1;5000|9|Ring|1|3|x")
	s.does(client.EnterLine{Line: "/loot a"})
	s.does(client.EnterLine{Line: "/loot"})
	s.r.Run(client.TickLength)
	var taken []string
	for _, e := range eventsOf[client.Looted](s.guest) {
		taken = append(taken, fmt.Sprint(e.Action, " ", e.Amount, " ", e.Name, " ", e.Item != 0))
	}
	equal(t, "taken", strings.Join(taken, ", "), "salvage 1 Steel Breastplate true, sell 1 Steel Greatsword true, keep 20 Coin false")
	open, _ := s.Container()
	equal(t, "left", labels(open.All()), "Silver Ring, Village Badge, Steel Salvage, 130 Coins")
	equal(t, "appraisals", len(eventsOf[client.Appraisal](s.guest)), 2)
	equal(t, "the rule is named", s.heard(`Not supported in a.utl: rule 5, "Odd rings"`), true)
	equal(t, "the doubt is told", s.heard(`The rule "Odd rings" cannot be tested on Silver Ring`), true)

	s.save("a.utl", "UTL|1|1")
	s.cannot(client.LoadLootProfile{File: "a"}, "a.utl:4: the file ends")
	s.cannot(client.TakeLoot{}, "no loot profile is loaded")
}
