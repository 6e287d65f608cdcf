package sandbox

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"

	"github.com/derethkit/derethkit/internal/platform/pool"
)

// Program is a compiled script. It never changes.
type Program struct {
	main *lua.FunctionProto
	size int // of the source, in bytes
}

// compileError is what the rewriter panics with when it refuses a script.
type compileError struct {
	line    int
	message string
}

func refuse(line int, format string, values ...any) {
	panic(compileError{line, fmt.Sprintf(format, values...)})
}

// sharedPrograms lets all the clients of a process share a script's code.
var sharedPrograms pool.Weak[programKey, Program]

type programKey struct {
	source string
	text   [sha256.Size]byte
}

// Compile compiles up to MaxSource bytes. An error begins with the file and the line.
func Compile(source string, text []byte) (*Program, error) {
	return sharedPrograms.Get(programKey{source, sha256.Sum256(text)}, func() (*Program, error) { return compile(source, text) })
}

func compile(source string, text []byte) (_ *Program, err error) {
	defer func() {
		switch reason := recover().(type) {
		case nil:
		case compileError:
			err = fmt.Errorf("%s:%d: %s", source, max(reason.line, 1), reason.message)
		default:
			err = fmt.Errorf("%s: it cannot be compiled: %v", source, reason)
		}
	}()
	if bytes.HasPrefix(text, []byte("#!")) {
		text = append([]byte("--"), text[2:]...)
	}
	chunk, err := parse.Parse(bytes.NewReader(text), source)
	if mistake, is := errors.AsType[*parse.Error](err); is && mistake.Pos.Line == parse.EOF {
		last := 1 + bytes.Count(bytes.TrimRight(text, " \t\r\n"), []byte("\n"))
		refuse(last, "%s at the end of the file, where an end, a bracket or a quote is missing", mistake.Message)
	} else if is {
		refuse(mistake.Pos.Line, "%s near %.40q", mistake.Message, mistake.Token)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", source, err)
	}

	r := &rewriter{scope: newScope(nil)}
	main, err := lua.Compile(r.block(chunk), source)
	if mistake, is := errors.AsType[*lua.CompileError](err); is {
		refuse(mistake.Line, "%s", mistake.Message)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", source, err)
	}
	link(main, r.placeholders)
	return &Program{main, len(text)}, nil
}

// Start queues a program's top level.
func (vm *VM) Start(p *Program) { vm.Queue(Call{Function: vm.Load(p), Once: true}) }

// Load returns a program's top level as a function, and grants the steps for building its data.
func (vm *VM) Load(p *Program) *Held {
	vm.reserve += p.size * reservePerByte
	vm.programs = append(vm.programs, p)
	return vm.Hold(vm.root.NewFunctionFromProto(p.main))
}
