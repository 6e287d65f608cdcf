package sandbox

import (
	"math"
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"
)

func (vm *VM) mathFunctions() functions {
	const radiansPerDegree = float64(math.Pi) / 180
	unary := func(f func(float64) float64) lua.LGFunction {
		return func(l *lua.LState) int { return Return(l, lua.LNumber(f(CheckNumber(l, 1)))) }
	}
	precise := func(f func(float64) float64) lua.LGFunction {
		return unary(func(x float64) float64 {
			vm.Spend(preciseSteps)
			return f(x)
		})
	}
	binary := func(f func(x, y float64) float64) lua.LGFunction {
		return func(l *lua.LState) int { return Return(l, lua.LNumber(f(CheckNumber(l, 1), CheckNumber(l, 2)))) }
	}
	all := functions{
		"abs": unary(math.Abs), "ceil": unary(math.Ceil), "floor": unary(math.Floor), "sqrt": unary(math.Sqrt),
		"sin": unary(math.Sin), "cos": unary(math.Cos), "tan": unary(math.Tan),
		"asin": unary(asin), "acos": unary(acos), "atan": unary(math.Atan), "atan2": binary(math.Atan2),
		"sinh": unary(math.Sinh), "cosh": unary(math.Cosh), "tanh": unary(math.Tanh),
		"exp": precise(exp), "log": precise(log), "log10": precise(log10), "pow": binary(vm.pow),
		"fmod": binary(vm.fmod), "mod": binary(vm.fmod),
		"deg": unary(func(x float64) float64 { return x / radiansPerDegree }),
		"rad": unary(func(x float64) float64 { return x * radiansPerDegree }),
		"max": extreme(func(x, best float64) bool { return x > best }),
		"min": extreme(func(x, best float64) bool { return x < best }),
		"ldexp": func(l *lua.LState) int {
			return Return(l, lua.LNumber(math.Ldexp(CheckNumber(l, 1), checkInt(l, 2))))
		},
		"frexp": func(l *lua.LState) int {
			fraction, exponent := math.Frexp(CheckNumber(l, 1))
			return Return(l, lua.LNumber(fraction), lua.LNumber(exponent))
		},
		"modf": modf,
	}
	all["random"], all["randomseed"] = randomFunctions()
	return all
}

// fmod charges for Go's loop over the bits between the two exponents.
func (vm *VM) fmod(x, y float64) float64 {
	_, high := math.Frexp(x)
	_, low := math.Frexp(y)
	vm.Spend(max(0, high-low) / 4)
	return math.Mod(x, y)
}

// Go's own asin and acos lose digits near 1.
func asin(x float64) float64 { return math.Atan2(x, math.Sqrt((1-x)*(1+x))) }
func acos(x float64) float64 { return math.Atan2(math.Sqrt((1-x)*(1+x)), x) }

func modf(l *lua.LState) int {
	x := CheckNumber(l, 1)
	whole, fraction := math.Trunc(x), 0.0
	if !math.IsInf(x, 0) {
		fraction = x - whole
	}
	return Return(l, lua.LNumber(whole), lua.LNumber(math.Copysign(fraction, x)))
}

func extreme(better func(x, best float64) bool) lua.LGFunction {
	return func(l *lua.LState) int {
		best := CheckNumber(l, 1)
		for i := 2; i <= l.GetTop(); i++ {
			if x := CheckNumber(l, i); better(x, best) {
				best = x
			}
		}
		return Return(l, lua.LNumber(best))
	}
}

// randomFunctions share a generator of their own, so that a script's seed changes nothing else in the process.
func randomFunctions() (random, seed lua.LGFunction) {
	source := rand.NewPCG(rand.Uint64(), rand.Uint64())
	rng := rand.New(source)
	seed = func(l *lua.LState) int {
		source.Seed(math.Float64bits(CheckNumber(l, 1)), 0)
		return 0
	}
	random = func(l *lua.LState) int {
		if l.GetTop() == 0 {
			return Return(l, lua.LNumber(rng.Float64()))
		}
		low, high := 1.0, math.Trunc(CheckNumber(l, 1))
		if l.GetTop() > 1 {
			low, high = high, math.Trunc(CheckNumber(l, 2))
		}
		if !(low <= high) {
			l.ArgError(l.GetTop(), "interval is empty")
		}
		return Return(l, lua.LNumber(low+math.Floor(rng.Float64()*(high-low+1))))
	}
	return random, seed
}
