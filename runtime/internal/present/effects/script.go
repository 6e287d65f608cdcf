package effects

import (
	"cmp"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

const (
	maxQueued       = 32 // scripts queued on one actor, and as many delayed calls
	maxHooksPerStep = 1024
)

// script is a list of at least one hook, in order of time.
type script struct{ hooks []timedHook }

type timedHook struct {
	at   float64
	hook cache.Hook
}

func newScript(baked *cache.Script) *script {
	s := new(script)
	for _, d := range baked.ScriptData {
		if d.StartTime <= maxValue {
			s.hooks = append(s.hooks, timedHook{max(0, d.StartTime), d.Hook})
		}
	}
	if len(s.hooks) == 0 {
		return nil
	}
	slices.SortStableFunc(s.hooks, func(a, b timedHook) int { return cmp.Compare(a.at, b.at) })
	return s
}

// queuedScript is a script and when it starts.
type queuedScript struct {
	*script
	start float64
}

// scriptQueue is the scripts of one actor, which run one after another.
type scriptQueue struct {
	queue []queuedScript
	next  int            // the index of the first script's next hook
	calls []queuedScript // scripts that join the queue after a delay, soonest first
}

func newScriptQueue(capacity int) scriptQueue {
	return scriptQueue{queue: make([]queuedScript, 0, capacity), calls: make([]queuedScript, 0, capacity)}
}

func (p *scriptQueue) play(s *script, at float64) {
	if s == nil || len(p.queue) >= maxQueued {
		return
	}
	if len(p.queue) > 0 {
		last := p.queue[len(p.queue)-1]
		at = max(at, last.start+last.hooks[len(last.hooks)-1].at)
	}
	p.queue = append(p.queue, queuedScript{s, at})
}

// playLater plays a script at a later time, and lets others play meanwhile.
func (p *scriptQueue) playLater(s *script, at float64) {
	if s == nil || len(p.calls) >= maxQueued {
		return
	}
	i := len(p.calls)
	for i > 0 && p.calls[i-1].start > at {
		i--
	}
	p.calls = slices.Insert(p.calls, i, queuedScript{s, at})
}

// postpone makes everything happen later.
func (p *scriptQueue) postpone(seconds float64) {
	for i := range p.queue {
		p.queue[i].start += seconds
	}
	for i := range p.calls {
		p.calls[i].start += seconds
	}
}

// pop returns the next hook that is due by now, with its time and the time that its script started, or nil.
func (p *scriptQueue) pop(now float64) (h *cache.Hook, at, started float64) {
	for len(p.calls) > 0 && p.calls[0].start <= now && (len(p.queue) == 0 || p.calls[0].start < p.due()) {
		p.play(p.calls[0].script, p.calls[0].start)
		p.calls = slices.Delete(p.calls, 0, 1)
	}
	if len(p.queue) == 0 || p.due() > now {
		return nil, 0, 0
	}
	c := p.queue[0]
	h, at = &c.hooks[p.next].hook, p.due()
	p.next++
	if p.next == len(c.hooks) {
		p.queue, p.next = slices.Delete(p.queue, 0, 1), 0
	}
	return h, at, c.start
}

func (p *scriptQueue) due() float64 { return p.queue[0].start + p.queue[0].hooks[p.next].at }

// lookupScript returns the first script of a type whose threshold is at least the intensity, or 0.
func lookupScript(table *cache.ScriptTable, scriptType uint32, intensity float32) space.ID {
	if table == nil {
		return 0
	}
	for _, row := range table.ScriptTable {
		if row.Key != scriptType {
			continue
		}
		for _, choice := range row.Value {
			if intensity <= choice.Mod {
				return choice.ScriptID
			}
		}
	}
	return 0
}
