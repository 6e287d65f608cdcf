package sandbox

import "math"

// Go's powers and logarithms can be off in their last bits where C's are rounded rightly, and scripts notice: the floor
// of math.Log10(1e15) is 14. So they are worked out here with about 100 bits, and rounded once.

// preciseSteps is what one of them costs.
const preciseSteps = 12

// wide is the sum of two numbers, of which the second is too small to change the first.
type wide struct{ high, low float64 }

var (
	ln2  = wide{math.Ln2, math.Ln2 - 0x1.62e42fefa39efp-1}
	ln10 = wide{math.Ln10, math.Ln10 - 0x1.26bb1bbb55516p+1}
)

func exactSum(a, b float64) wide {
	sum := a + b
	part := sum - a
	return wide{sum, (a - (sum - part)) + (b - part)}
}

func (a wide) plus(b wide) wide {
	sum := exactSum(a.high, b.high)
	return exactSum(sum.high, sum.low+a.low+b.low)
}

func (a wide) times(b wide) wide {
	product := float64(a.high * b.high)
	return exactSum(product, math.FMA(a.high, b.high, -product)+a.high*b.low+a.low*b.high)
}

func (a wide) over(b wide) wide {
	quotient := a.high / b.high
	remainder := a.plus(b.times(wide{high: -quotient}))
	return exactSum(quotient, remainder.high/b.high)
}

// expm1 is e^a - 1, for an a between -1 and 1: a short series for a small part of a, which is then doubled.
func (a wide) expm1() wide {
	const doublings, terms = 6, 10
	part := wide{a.high / (1 << doublings), a.low / (1 << doublings)}
	var sum wide
	for n := terms; n >= 1; n-- {
		sum = sum.plus(wide{high: 1}).times(part).over(wide{high: float64(n)})
	}
	for range doublings {
		sum = sum.times(sum.plus(wide{high: 2}))
	}
	return sum
}

func (a wide) exp() float64 {
	twos := math.Round(a.high / math.Ln2)
	rest := a.plus(ln2.times(wide{high: -twos}))
	return math.Ldexp(rest.expm1().plus(wide{high: 1}).high, int(twos))
}

// wideLog improves Go's logarithm of a positive number by one step of Newton's method.
func wideLog(x float64) wide {
	fraction, twos := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, twos = 2*fraction, twos-1
	}
	guess := math.Log(fraction)
	correction := wide{high: -guess}.expm1().times(wide{high: fraction}).plus(wide{high: fraction - 1})
	return ln2.times(wide{high: float64(twos)}).plus(wide{high: guess}).plus(correction)
}

func isPositiveAndFinite(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

func exp(x float64) float64 {
	if !(math.Abs(x) < 1000) {
		return math.Exp(x)
	}
	return wide{high: x}.exp()
}

func log(x float64) float64 {
	if !isPositiveAndFinite(x) {
		return math.Log(x)
	}
	return wideLog(x).high
}

func log10(x float64) float64 {
	if !isPositiveAndFinite(x) {
		return math.Log(x)
	}
	return wideLog(x).over(ln10).high
}

func (vm *VM) pow(x, y float64) float64 {
	if y == 2 {
		return x * x
	}
	rough := math.Pow(x, y)
	if y == 0.5 || math.Abs(x) == 1 || !isPositiveAndFinite(math.Abs(x)) || !isPositiveAndFinite(math.Abs(rough)) {
		return rough
	}
	vm.Spend(2 * preciseSteps)
	return math.Copysign(wideLog(math.Abs(x)).times(wide{high: y}).exp(), rough)
}
