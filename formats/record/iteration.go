package record

import "github.com/derethkit/derethkit/formats/space"

// IterationID is the id of the Iteration in every dat.
const IterationID space.ID = 0xFFFF0001

// Iteration lists the patches that a dat has had. A server compares it to tell whether the dat is current.
type Iteration struct {
	Header
	CurrentIteration int32 // how many patches the runs add up to
	Runs             []IterationRun
}

// IterationRun is consecutive patches.
type IterationRun struct {
	First, Count int32
	Lone         bool `field:"optional"` // one patch stored as a bare number, which only the game reads
}

// NewIteration returns the Iteration of a dat that has had patches 1 to n.
func NewIteration(n int32) *Iteration {
	r := &Iteration{Header: Header{ID: IterationID}, CurrentIteration: n}
	if n > 0 {
		r.Runs = []IterationRun{{First: 1, Count: n}}
	}
	return r
}

func (r *Iteration) code(c *coder) {
	u32(c, &r.CurrentIteration)
	covered, i := 0, 0
	for ; covered < int(r.CurrentIteration) && c.err == nil; i++ {
		if !c.writing {
			r.Runs = append(r.Runs, IterationRun{})
			c.limitItems(len(r.Runs))
		} else if i == len(r.Runs) {
			c.fail(ErrCorrupt, "its runs cover %d of %d iterations", covered, r.CurrentIteration)
			return
		}
		r.Runs[i].code(c)
		covered += int(r.Runs[i].Count)
	}
	c.expectLength(len(r.Runs), i)
}

func (r *IterationRun) code(c *coder) {
	lead := -r.Count
	if r.Lone {
		lead = r.First
	}
	u32(c, &lead)
	if !c.writing {
		*r = IterationRun{Count: -lead}
		if lead >= 0 {
			*r = IterationRun{First: lead, Count: 1, Lone: true}
		}
	}
	if lead < 0 {
		u32(c, &r.First)
	}
}
