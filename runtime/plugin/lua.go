package plugin

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/lua/sandbox"
)

// script is a Lua plugin. It is written against API, as one in Go is.
type script struct {
	api         *API
	vm          *sandbox.VM
	onStop      []*sandbox.Held
	windowFuncs map[string][]*sandbox.Held // by the window's key
	modules     modules
	queries     map[*client.Request]bool // those that its functions wait for
	stopping    bool                     // its functions can no longer wait
}

type functions = map[string]lua.LGFunction

// callSteps is what any function of the API costs, beyond what it makes.
const callSteps = 50

func startScript(a *API, program *sandbox.Program) error {
	stepLimit := newRateLimit("steps of Lua", 5*sandbox.MaxSteps, 2*sandbox.MaxSteps)
	s := &script{api: a, vm: sandbox.New(a.slot.path, func(steps int) error { return stepLimit.take(steps, a.Time()) })}
	s.windowFuncs = map[string][]*sandbox.Held{}
	s.queries = map[*client.Request]bool{}
	s.modules.byFile = map[string]*module{}
	all := s.registryFuncs()
	maps.Copy(all, s.flowFuncs())
	maps.Copy(all, s.uiFuncs())
	maps.Copy(all, functions{"send_message": s.sendMessage, "on_message": s.onMessage})
	for name, f := range all {
		s.vm.SetGlobal(name, s.vm.Function(func(l *lua.LState) int {
			s.vm.Spend(callSteps)
			return f(l)
		}))
	}
	s.vm.SetGlobal("API_VERSION", lua.LNumber(APIVersion))
	a.OnStop(s.close)
	s.vm.Start(program)
	s.run()
	return nil
}

// run lets the script's tasks run, and unwinds to the host if one fails.
func (s *script) run() {
	if err := s.vm.Run(); err != nil {
		panic(scriptError{errors.New(plain(err.Error(), maxChatLength))})
	}
}

func (s *script) call(c sandbox.Call) {
	s.vm.Queue(c)
	s.run()
}

func (s *script) close() {
	defer s.vm.Close()
	s.stopping = true
	for r := range s.queries {
		r.Cancel()
	}
	if !s.api.failed {
		for _, f := range slices.Backward(s.onStop) {
			s.call(sandbox.Call{Function: f})
		}
	}
}

// flowFuncs returns the functions that decide what runs when.
func (s *script) flowFuncs() functions {
	return functions{
		"on": s.on, "after": s.after, "every": s.every, "command": s.command, "require": s.require,
		"require_api": func(l *lua.LState) int {
			if needed := sandbox.CheckNumber(l, 1); needed > APIVersion {
				s.vm.Abort(fmt.Errorf("it needs version %v of the plugin API, and this derethkit has version %d, so update derethkit", needed, APIVersion))
			}
			return 0
		},
		"spawn": func(l *lua.LState) int {
			s.vm.Spend(callSteps)
			f := s.vm.Hold(l.CheckFunction(1))
			return s.canceller(l, f, s.vm.Queue(sandbox.Call{Function: f, Once: true}))
		},
		"on_stop": func(l *lua.LState) int {
			s.api.hasRoom(len(s.onStop), maxSubscriptions, "functions to call when it stops")
			s.onStop = append(s.onStop, s.vm.Hold(l.CheckFunction(1)))
			return 0
		},
		"sleep": func(l *lua.LState) int {
			s.sleep(seconds(l, 1, sandbox.OptNumber(l, 1, 0)))
			return 0
		},
		"wait_ready": func(*lua.LState) int {
			s.waitUntil(func() bool { return s.api.Player().Ready }, func() {})
			return 0
		},
	}
}

func seconds(l *lua.LState, argument int, n float64) time.Duration {
	if !(n >= 0) {
		l.ArgError(argument, "give 0 or more seconds")
	}
	return time.Duration(min(n, longestWait.Seconds()) * float64(time.Second))
}

func (s *script) sleep(wait time.Duration) {
	s.vm.Wait(func(wake func()) func() {
		alarm := s.api.schedule(wait, 0, func() {
			wake()
			s.run()
		})
		return func() { s.api.endTimer(alarm) }
	})
}

// waitUntil checks a condition at each tick. That costs the script nothing, however many of its functions wait.
// abandon is called if the function is cancelled meanwhile.
func (s *script) waitUntil(condition func() bool, abandon func()) {
	if condition() {
		return
	}
	s.vm.Wait(func(wake func()) func() {
		var poll *timer
		poll = s.api.schedule(0, 1, func() {
			if condition() {
				s.api.endTimer(poll)
				wake()
				s.run()
			}
		})
		return func() {
			s.api.endTimer(poll)
			abandon()
		}
	})
}

// canceller returns to the script a function that cancels a timer, a subscription or a spawned function.
func (s *script) canceller(l *lua.LState, f *sandbox.Held, cancel func()) int {
	s.vm.Allocate(512) // the closures behind it
	return sandbox.Return(l, s.vm.Function(func(*lua.LState) int {
		cancel()
		s.vm.Release(f)
		return 0
	}))
}

func (s *script) on(l *lua.LState) int {
	const replaySteps = 20
	const steps = 1000 // the client keeps a cancelled subscription until its next step
	name := sandbox.CheckString(l, 1)
	if !slices.Contains(eventNames(), name) {
		l.ArgError(1, fmt.Sprintf("there is no event %.40q; there are %s", name, strings.Join(eventNames(), ", ")))
	}
	f := s.vm.Hold(l.CheckFunction(2))
	s.vm.Spend(steps)
	return s.canceller(l, f, s.api.Subscribe(func(e client.Event) {
		if s.vm.Running() { // the present is being replayed
			s.vm.Spend(replaySteps)
		}
		if e.EventName() == name {
			s.call(sandbox.Call{Function: f, Argument: func() lua.LValue { return s.event(e) }})
		}
	}))
}

func (s *script) after(l *lua.LState) int {
	wait := seconds(l, 1, sandbox.CheckNumber(l, 1))
	f := s.vm.Hold(l.CheckFunction(2))
	return s.canceller(l, f, s.api.After(wait, func() { s.call(sandbox.Call{Function: f, Once: true}) }))
}

func (s *script) every(l *lua.LState) int {
	period, busy := seconds(l, 1, sandbox.CheckNumber(l, 1)), false
	f := s.vm.Hold(l.CheckFunction(2))
	return s.canceller(l, f, s.api.Every(period, func() {
		if !busy {
			busy = true
			s.call(sandbox.Call{Function: f, Ended: func() { busy = false }})
		}
	}))
}

func (s *script) command(l *lua.LState) int {
	name, help := sandbox.CheckString(l, 1), sandbox.CheckString(l, 2)
	f := s.vm.Hold(l.CheckFunction(3))
	err := s.api.Command(name, help, func(rest string) error {
		s.call(sandbox.Call{Function: f, Argument: func() lua.LValue { return s.vm.String(plain(rest, maxChatLength)) }})
		return nil
	})
	if err != nil {
		s.vm.Release(f)
	}
	return raiseIf(l, err)
}

// raiseIf raises an error that is the script's own mistake.
func raiseIf(l *lua.LState, err error) int {
	if err != nil {
		l.RaiseError("%s", err)
	}
	return 0
}
