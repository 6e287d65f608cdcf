package client

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
)

// Raise spends experience on an attribute, a vital or a trained skill. Several at once are done one after another.
type Raise struct {
	Stat  string `help:"its name, such as Strength, Health or War Magic"`
	Ranks int    `api:",optional" help:"how many; fewer if the last rank comes first"` // 0 means 1
	All   bool   `api:",option" help:"as many ranks as the unspent experience buys"`
}

func (a Raise) start(c *Client, r *Request) error {
	if a.Ranks < 0 {
		return invalid("a stat cannot be lowered; give 1 or more ranks, not %d", a.Ranks)
	}
	if _, err := c.world.inner.Tables.Experience(); err != nil {
		return err
	}
	return r.spendOn(a.Stat, func(stat Stat) error { return a.send(c, r, stat) })
}

func (a Raise) send(c *Client, r *Request, stat Stat) error {
	ch, key := &c.character, statKey{stat.Kind, stat.ID}
	ranks := max(1, a.Ranks)
	if a.All {
		ranks = max(1, stat.Affordable)
	}
	cost, unspent := ch.ranksOf(key).Cost(ch.levelsOf(key), ranks), ch.progress().Unspent
	switch {
	case stat.Kind == StatSkill && stat.Training < wire.TrainingTrained:
		return fmt.Errorf("%s is not trained; train it first", stat.Name)
	case cost == 0:
		return fmt.Errorf("%s is at its last rank", stat.Name)
	case cost > unspent:
		return fmt.Errorf("raising %s by %d takes %d experience, and you have %d unspent", stat.Name, ranks, cost, unspent)
	}
	r.onMessage = func(wire.Message) {
		if ch.levelsOf(key).Experience >= stat.Spent+cost {
			r.complete()
		}
	}
	switch stat.Kind {
	case StatAttribute:
		c.send(&wire.RaiseAttribute{Attribute: wire.AttributeID(stat.ID), Experience: uint32(cost)})
	case StatVital:
		c.send(&wire.RaiseVital{Vital: wire.VitalID(stat.ID), Experience: uint32(cost)})
	case StatSkill:
		c.send(&wire.RaiseSkill{Skill: wire.SkillID(stat.ID), Experience: uint32(cost)})
	}
	return nil
}

// Train spends credits to train a skill.
type Train struct {
	Skill string `help:"its name"`
}

func (a Train) start(c *Client, r *Request) error {
	return r.spendOn(a.Skill, func(stat Stat) error {
		ch, id := &c.character, wire.SkillID(stat.ID)
		credits := ch.progress().SkillCredits
		switch {
		case stat.Training >= wire.TrainingTrained:
			return fmt.Errorf("%s is already trained", stat.Name)
		case stat.Training != wire.TrainingUntrained || ch.tables.Skills.Skill(stat.ID) == nil:
			return fmt.Errorf("%s is not a skill that can be trained", stat.Name)
		case stat.TrainCost > credits:
			return fmt.Errorf("training %s takes %d credits, and you have %d", stat.Name, stat.TrainCost, credits)
		}
		r.onMessage = func(wire.Message) {
			paid := stat.TrainCost == 0 || ch.sheet.Int(wire.IntSkillCredits) != credits
			if paid && ch.sheet.Skill(id).Training >= wire.TrainingTrained {
				r.complete()
			}
		}
		c.send(&wire.TrainSkill{Skill: id, Credits: int32(stat.TrainCost)})
		return nil
	})
}

// spendOn calls send with a stat once the raises before this one have ended, since each changes the next one's price.
// The server does not answer a wrong price.
func (r *Request) spendOn(name string, send func(Stat) error) error {
	const mostWaiting, longestWait = 100, time.Minute
	c, ch := r.c, &r.c.character
	if err := c.requireState(Playing); err != nil {
		return err
	}
	if _, found := c.Stat(name); !found {
		return invalid("there is no attribute, vital or skill called %.40q; the sheet lists them", name)
	}
	ch.spending = slices.DeleteFunc(ch.spending, (*Request).Done)
	if len(ch.spending) >= mostWaiting {
		return notNow("%d raises are waiting", mostWaiting)
	}
	earlier := slices.Clone(ch.spending)
	ch.spending = append(ch.spending, r)
	r.timeOutAfter(longestWait, errors.New("earlier raises took too long; try again"))
	r.onStep = func() {
		earlier = slices.DeleteFunc(earlier, (*Request).Done)
		if len(earlier) > 0 {
			return
		}
		r.onStep = nil
		r.timeOutAfter(answerTime, errNoAnswer)
		stat, _ := c.Stat(name)
		if err := send(stat); err != nil {
			r.refuse(err)
		}
	}
	r.onStep()
	return nil
}
