//go:build cgo

package render

import (
	"cmp"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/internal/sim/appearance"
)

// keepFrames is how long a loan outlasts its last use.
const keepFrames = 512

// loanKey is a GfxObj, or else a whole body.
type loanKey struct {
	mesh space.ID
	body *appearance.Model
}

// loan is a kit for each part. All that a body does not share with others is its recoloured palette.
type loan struct {
	kits     []*kit
	colors   *palette // nil if nothing is recoloured
	err      error
	ready    bool
	lastUsed int
}

// outfit is what a figure last wore. Figures may share a loan, so each has its own age.
type outfit struct {
	loan     *loan
	lastUsed int
}

type request struct {
	loanKey
	*loan
}

// lender loads in the background what no landblock holds: figures, particles, moving statics and the sky.
type lender struct {
	assets   *assets
	loans    map[loanKey]*loan
	worn     map[*appearance.PosedModel]outfit // to be shown until a new outfit has loaded
	requests chan request
	results  chan *loan
	pending  int
	refused  bool // something was wanted in this frame while the queue was full
	frame    int
}

func newLender(a *assets) *lender {
	const queued = 64
	l := &lender{
		assets: a, loans: map[loanKey]*loan{}, worn: map[*appearance.PosedModel]outfit{},
		requests: make(chan request, queued), results: make(chan *loan, queued),
	}
	go func() {
		for r := range l.requests {
			r.err = r.load(a)
			l.results <- r.loan
		}
	}()
	return l
}

func (r request) load(a *assets) error {
	if r.body == nil {
		k, err := a.newKit(meshKey{id: r.mesh}, new(dressing))
		r.kits = append(r.kits, k)
		return err
	}
	if r.body.Colors != nil {
		r.colors = newPalette(r.body.Colors)
	}
	for i := range r.body.Parts {
		part := &r.body.Parts[i]
		d := &dressing{part: part}
		if part.Dyed {
			d.colors = r.colors
		}
		k, err := a.newKit(meshKey{id: part.Model}, d)
		r.kits = append(r.kits, k)
		if err != nil {
			return err
		}
	}
	return nil
}

// borrow returns nil until the loan has loaded.
func (l *lender) borrow(key loanKey) *loan {
	lent := l.loans[key]
	if lent == nil {
		if l.pending == cap(l.requests) {
			l.refused = true
			return nil
		}
		lent = new(loan)
		l.loans[key], l.pending = lent, l.pending+1
		l.requests <- request{key, lent}
	}
	lent.lastUsed = l.frame
	if !lent.ready {
		return nil
	}
	return lent
}

// mesh returns nil until the kit has loaded.
func (l *lender) mesh(id space.ID) *kit {
	if lent := l.borrow(loanKey{mesh: id}); lent != nil {
		return lent.kits[0]
	}
	return nil
}

// costume returns a figure's kits, or those that it had before, or none.
func (l *lender) costume(f *appearance.PosedModel) []*kit {
	lent := cmp.Or(l.borrow(loanKey{body: f.Model}), l.worn[f].loan)
	if lent == nil {
		return nil
	}
	lent.lastUsed, l.worn[f] = l.frame, outfit{lent, l.frame}
	return lent.kits
}

// take uploads one loan if one has loaded, or if told to wait for it, and reports whether it did.
func (l *lender) take(wait bool) (bool, error) {
	if l.pending == 0 || !wait && len(l.results) == 0 {
		return false, nil
	}
	lent := <-l.results
	l.pending--
	if lent.err != nil {
		return true, lent.err
	}
	for _, k := range lent.kits {
		l.assets.upload(k)
	}
	lent.ready = true
	return true, nil
}

// busy reports whether the last frame lacked anything that it wanted.
func (l *lender) busy() bool { return l.pending > 0 || l.refused }

func (l *lender) beginFrame() {
	l.frame, l.refused = l.frame+1, false
	if l.frame%64 == 0 {
		l.sweep(l.frame - keepFrames)
	}
}

// sweep frees what was last used before a frame.
func (l *lender) sweep(before int) {
	for f, worn := range l.worn {
		if worn.lastUsed < before {
			delete(l.worn, f)
		}
	}
	for key, lent := range l.loans {
		if !lent.ready || lent.lastUsed >= before {
			continue
		}
		delete(l.loans, key)
		for _, k := range lent.kits {
			l.assets.free(k)
		}
		if lent.colors != nil {
			l.assets.colors.free(lent.colors.place)
		}
	}
}

// close waits for the loads under way.
func (l *lender) close() {
	close(l.requests)
	for ; l.pending > 0; l.pending-- {
		<-l.results
	}
}
