package client

import (
	"errors"
	"strings"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
)

// invitationTime is a little more than the 30 s that ACE gives a player to answer.
const invitationTime = 35 * time.Second

func (c *Client) requireFellowship() error {
	if err := c.requireState(Playing); err != nil {
		return err
	}
	if !c.fellowship.exists() {
		return errors.New("you are in no fellowship; write /fellowship create NAME, or have a member recruit you")
	}
	return nil
}

func (c *Client) requireLeader() error {
	if err := c.requireFellowship(); err != nil {
		return err
	}
	if c.fellowship.now.Leader != c.connection.character {
		return errors.New("only the fellowship's leader can do that")
	}
	return nil
}

// requireLeaderOf allows any member but the player.
func (c *Client) requireLeaderOf(fellow wire.ObjectID) error {
	if err := c.requireLeader(); err != nil {
		return err
	}
	if fellow == c.connection.character || c.fellowship.find(fellow) == nil {
		return invalid("choose another member of the fellowship")
	}
	return nil
}

// CreateFellowship founds a fellowship. The options ShareExperience and ShareLoot say what it shares.
type CreateFellowship struct{ Name string }

func (a CreateFellowship) start(c *Client, r *Request) error {
	name, err := c.outgoingName(a.Name)
	if err != nil {
		return err
	}
	if c.fellowship.exists() { // ACE would found another, and keep the player in both
		return errors.New("you are in a fellowship already; leave it first")
	}
	r.demand(c.fellowship.exists, &wire.FellowshipCreate{Name: name, ShareExperience: c.Options().ShareExperience})
	return nil
}

// Recruit invites a player into the fellowship. It ends when that player has answered.
type Recruit struct{ Player wire.ObjectID }

func (a Recruit) start(c *Client, r *Request) error {
	if err := c.requireFellowship(); err != nil {
		return err
	}
	if c.fellowship.find(a.Player) != nil {
		return errors.New("that player is in the fellowship already")
	}
	if !isPlayerID(a.Player) {
		return invalid("only a player can be recruited")
	}
	invited, _ := c.Object(a.Player) // one out of sight has no name here, and any answer is taken for its own
	r.sendThen(func(said reaction) {
		objection := said.objectionAbout(invited.Name, "fellowship")
		switch {
		case c.fellowship.find(a.Player) != nil:
			r.complete()
		case objection != nil:
			r.refuse(objection)
		default:
			a.awaitAnswer(c, r, invited.Name)
		}
	}, &wire.FellowshipRecruit{Target: a.Player})
	return nil
}

func (a Recruit) awaitAnswer(c *Client, r *Request, name string) {
	const full, declined wire.ErrorCode = 0x41E, 0x4DB
	r.timeOutAfter(invitationTime, errors.New("the invitation was not answered; that player may have left"))
	r.onMessage = func(message wire.Message) {
		switch m := message.(type) {
		case *wire.WeenieError:
			if m.Code == full || m.Code == declined {
				r.refuse(refusalIn(m))
			}
		case *wire.ServerMessage: // ACE sends no code with a no
			if strings.HasPrefix(m.Text, name) && strings.HasSuffix(m.Text, "your offer of fellowship.") {
				r.refuse(serverRefusal(chat.Plain(m.Text)))
			}
		}
		if c.fellowship.find(a.Player) != nil {
			r.complete()
		} else if !c.fellowship.exists() {
			r.interrupt(errors.New("the fellowship has ended"))
		}
	}
}

// LeaveFellowship leaves the fellowship. If the leader does, the server chooses another.
type LeaveFellowship struct{}

func (LeaveFellowship) start(c *Client, r *Request) error {
	if err := c.requireFellowship(); err != nil {
		return err
	}
	r.demand(func() bool { return !c.fellowship.exists() }, new(wire.FellowshipQuit))
	return nil
}

// DisbandFellowship ends the fellowship that the player leads.
type DisbandFellowship struct{}

func (DisbandFellowship) start(c *Client, r *Request) error {
	if err := c.requireLeader(); err != nil {
		return err
	}
	r.demand(func() bool { return !c.fellowship.exists() }, &wire.FellowshipQuit{Disband: true})
	return nil
}

// Dismiss removes a member from the fellowship that the player leads.
type Dismiss struct{ Fellow wire.ObjectID }

func (a Dismiss) start(c *Client, r *Request) error {
	if err := c.requireLeaderOf(a.Fellow); err != nil {
		return err
	}
	r.demand(func() bool { return c.fellowship.find(a.Fellow) == nil }, &wire.FellowshipDismiss{Fellow: a.Fellow})
	return nil
}

// MakeLeader hands the fellowship that the player leads to another member.
type MakeLeader struct{ Fellow wire.ObjectID }

func (a MakeLeader) start(c *Client, r *Request) error {
	if err := c.requireLeaderOf(a.Fellow); err != nil {
		return err
	}
	r.demand(func() bool { return c.fellowship.now.Leader == a.Fellow }, &wire.FellowshipAssignNewLeader{Fellow: a.Fellow})
	return nil
}

// OpenFellowship lets every member of the fellowship that the player leads recruit, or no longer.
type OpenFellowship struct{ On bool }

func (a OpenFellowship) start(c *Client, r *Request) error {
	if err := c.requireLeader(); err != nil {
		return err
	}
	r.demand(func() bool { return c.fellowship.now.Open == a.On }, &wire.FellowshipChangeOpenness{Open: a.On})
	return nil
}

// isPlayerID goes by the range that servers give to characters.
func isPlayerID(id wire.ObjectID) bool { return id>>28 == 5 }
