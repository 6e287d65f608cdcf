package client

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
	"github.com/derethkit/derethkit/runtime/internal/rules/items"
)

// Salvaged tells what salvaging has yielded.
type Salvaged struct{ Yields []Yield }

// Yield is an amount of one material.
type Yield struct {
	Material    uint32
	Name        string
	Units       int
	Workmanship float64
}

// EventName implements Event.
func (Salvaged) EventName() string { return "salvaged" }

func (e Salvaged) text() string {
	parts := make([]string, len(e.Yields))
	for i, y := range e.Yields {
		parts[i] = fmt.Sprintf("%d %s of workmanship %.2f", y.Units, y.Name, y.Workmanship)
	}
	return strings.Join(parts, ", ")
}

// salvaging words the results, which the server only gives as numbers.
type salvaging struct{ base }

func (f *salvaging) received(message wire.Message) {
	m, is := message.(*wire.SalvageOperationsResult)
	if !is || len(m.Yields) == 0 {
		return
	}
	var e Salvaged
	materials, _ := f.c.world.inner.Tables.Materials() // without the table they go by number
	for _, y := range m.Yields {
		name := cmp.Or(materials.Name(y.Material), fmt.Sprint("material ", y.Material))
		e.Yields = append(e.Yields, Yield{y.Material, name, int(y.Units), y.Workmanship})
	}
	f.c.show(chat.Note(chat.System, "You salvage %s.", e.text()))
	f.c.emit(e)
}

// Salvage destroys some of the player's items for their materials, after a Question.
type Salvage struct {
	Items     []wire.ObjectID
	Tool      wire.ObjectID `api:",option" help:"by default the first in the packs"`
	Confirmed bool          `api:",option" help:"do not ask first"`
}

// CheckSalvage returns why an item cannot be salvaged, or nil.
func (c *Client) CheckSalvage(id wire.ObjectID) error {
	w, _, err := c.owned(id, 0)
	if err != nil {
		return err
	}
	if c.situationOf(id) == items.Wielded {
		return fmt.Errorf("%s must be taken off first", nameOf(w))
	}
	return items.CheckSalvage(w)
}

func (a Salvage) start(c *Client, r *Request) error {
	if err := c.requireReadyOnline(); err != nil {
		return err
	}
	a.Items = slices.Compact(slices.Sorted(slices.Values(a.Items)))
	if _, err := a.request(c); err != nil {
		return err
	}
	what := c.describeItem(a.Items[0]).Label()
	if len(a.Items) > 1 {
		what = fmt.Sprintf("%d items", len(a.Items))
	}
	return r.askFirst(fmt.Sprintf("Salvage %s? What is salvaged is destroyed.", what), a.Confirmed, func() error {
		return r.inTurn(func() error {
			request, err := a.request(c)
			if err != nil {
				return err
			}
			r.run(itemStep{request}, func() { r.endWith(a.checkGone(c)) })
			return nil
		})
	})
}

func (a Salvage) request(c *Client) (*wire.Salvage, error) {
	if len(a.Items) == 0 {
		return nil, invalid("the list is empty; name at least one item")
	}
	for _, id := range a.Items {
		if err := c.CheckSalvage(id); err != nil {
			return nil, err
		}
	}
	for _, item := range c.Inventory().Contents.All() {
		if item.Type&wire.ItemTinkeringTool != 0 && (a.Tool == 0 || a.Tool == item.ID) {
			return &wire.Salvage{Tool: item.ID, Items: a.Items}, nil
		}
	}
	return nil, errors.New("salvaging needs a salvaging tool in your packs")
}

// checkGone is needed since the server skips an item in silence.
func (a Salvage) checkGone(c *Client) error {
	if i := slices.IndexFunc(a.Items, c.inventory.places.Owns); i >= 0 {
		return fmt.Errorf("the server would not salvage %s", c.describeItem(a.Items[i]).Name)
	}
	return nil
}

func salvagingAPI() []Entry {
	return []Entry{
		event("Salvaging has yielded materials.", Salvaged.text),
		action("salvage", "Destroys a list of items for their materials. It first asks a question, unless confirmed.", Salvage{}, RateRequest),
	}
}
