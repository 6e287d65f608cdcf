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

func (q *scriptQueue) play(s *script, at float64) {
	if s == nil || len(q.queue) >= maxQueued {
		return
	}
	if len(q.queue) > 0 {
		last := q.queue[len(q.queue)-1]
		at = max(at, last.start+last.hooks[len(last.hooks)-1].at)
	}
	q.queue = append(q.queue, queuedScript{s, at})
}

// playLater plays a script at a later time, and lets others play meanwhile.
func (q *scriptQueue) playLater(s *script, at float64) {
	if s == nil || len(q.calls) >= maxQueued {
		return
	}
	i := len(q.calls)
	for i > 0 && q.calls[i-1].start > at {
		i--
	}
	q.calls = slices.Insert(q.calls, i, queuedScript{s, at})
}

// postpone makes everything happen later.
func (q *scriptQueue) postpone(seconds float64) {
	for i := range q.queue {
		q.queue[i].start += seconds
	}
	for i := range q.calls {
		q.calls[i].start += seconds
	}
}

// pop returns the next hook that is due by now, with its time and the time that its script started, or nil.
func (q *scriptQueue) pop(now float64) (h *cache.Hook, at, started float64) {
	for len(q.calls) > 0 && q.calls[0].start <= now && (len(q.queue) == 0 || q.calls[0].start < q.due()) {
		q.play(q.calls[0].script, q.calls[0].start)
		q.calls = slices.Delete(q.calls, 0, 1)
	}
	if len(q.queue) == 0 || q.due() > now {
		return nil, 0, 0
	}
	c := q.queue[0]
	h, at = &c.hooks[q.next].hook, q.due()
	q.next++
	if q.next == len(c.hooks) {
		q.queue, q.next = slices.Delete(q.queue, 0, 1), 0
	}
	return h, at, c.start
}

func (q *scriptQueue) due() float64 { return q.queue[0].start + q.queue[0].hooks[q.next].at }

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
