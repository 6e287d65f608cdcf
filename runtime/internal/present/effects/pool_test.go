package effects

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestListsThatGrowAndShrinkKeepTheirOwnParticlesInOrder(t *testing.T) {
	random, p := rand.New(rand.NewPCG(1, 2)), newPool()
	var lists, want [20][]particle
	for step := range 20_000 {
		i, now := random.IntN(len(lists)), float64(step)
		switch random.IntN(100) {
		case 0:
			p.free(&lists[i])
			want[i] = nil
		case 1, 2, 3:
			p.removeDead(&lists[i], now)
			want[i] = slices.DeleteFunc(want[i], func(old particle) bool { return old.dies() <= now })
		default:
			born := particle{born: now, life: 3000 * random.Float32()}
			p.push(&lists[i], born)
			want[i] = append(want[i], born)
		}
		if !slices.Equal(lists[i], want[i]) {
			t.Fatalf("after step %d, list %d has %d particles that are not the %d it was given", step, i, len(lists[i]), len(want[i]))
		}
	}
	if all := len(slices.Concat(want[:]...)); p.live != all {
		t.Errorf("the pool counts %d particles, and the lists have %d", p.live, all)
	}
}

func TestThePoolRefusesParticlesPastItsLimits(t *testing.T) {
	p := newPool()
	var lists [maxParticles/maxPerEmitter + 1][]particle
	for i := range lists {
		for range maxPerEmitter + 1 {
			p.push(&lists[i], particle{})
		}
	}
	if first, last := len(lists[0]), len(lists[len(lists)-1]); first != maxPerEmitter || last != 0 {
		t.Errorf("the first list has %d particles, and the last %d", first, last)
	}
}
