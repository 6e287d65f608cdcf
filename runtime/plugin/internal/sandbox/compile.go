package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

// maxNesting bounds the compiler's recursion. Each elseif and each operator of a chain is a level.
const maxNesting = 250

// Program is a compiled script.
type Program struct{ main *lua.FunctionProto }

// Compile compiles up to MaxSource bytes. An error begins with the file and the line.
func Compile(source string, text []byte) (_ Program, err error) {
	defer func() {
		if reason := recover(); reason != nil {
			err = fmt.Errorf("%s: it cannot be compiled: %v", source, reason)
		}
	}()
	if bytes.HasPrefix(text, []byte("#!")) {
		text = append([]byte("--"), text[2:]...)
	}
	chunk, err := parse.Parse(bytes.NewReader(text), source)
	if mistake, is := errors.AsType[*parse.Error](err); is && mistake.Pos.Line == parse.EOF {
		last := 1 + bytes.Count(bytes.TrimRight(text, " \t\r\n"), []byte("\n"))
		return Program{}, fmt.Errorf("%s:%d: %s at the end of the file, where an end, a bracket or a quote is missing", source, last, mistake.Message)
	} else if is {
		return Program{}, fmt.Errorf("%s:%d: %s near %.40q", source, mistake.Pos.Line, mistake.Message, mistake.Token)
	} else if err != nil {
		return Program{}, fmt.Errorf("%s: %w", source, err)
	}
	if line := tooDeep(reflect.ValueOf(chunk), 0, 1); line > 0 {
		return Program{}, fmt.Errorf("%s:%d: this is nested more than %d deep", source, line, maxNesting)
	}
	main, err := lua.Compile(chunk, source)
	if mistake, is := errors.AsType[*lua.CompileError](err); is {
		return Program{}, fmt.Errorf("%s:%d: %s", source, max(mistake.Line, 1), mistake.Message)
	} else if err != nil {
		return Program{}, fmt.Errorf("%s: %w", source, err)
	}
	dropHiddenAllocations(main)
	return Program{main}, nil
}

// tooDeep returns the line where a syntax tree gets too deep, or 0.
func tooDeep(v reflect.Value, depth, line int) (found int) {
	switch v.Kind() {
	case reflect.Interface:
		if node, is := v.Interface().(ast.PositionHolder); is {
			line = max(line, node.Line())
		}
		if depth >= maxNesting {
			return line
		}
		return tooDeep(v.Elem(), depth+1, line)
	case reflect.Pointer:
		return tooDeep(v.Elem(), depth, line)
	case reflect.Slice:
		for i := 0; i < v.Len() && found == 0; i++ {
			found = tooDeep(v.Index(i), depth, line)
		}
	case reflect.Struct:
		for i := 0; i < v.NumField() && found == 0; i++ {
			found = tooDeep(v.Field(i), depth, line)
		}
	default:
	}
	return found
}

// dropHiddenAllocations removes two that the meter could not see: Lua 5.0's table arg, and the room that a constructor
// reserves for named fields.
func dropHiddenAllocations(f *lua.FunctionProto) {
	f.IsVarArg &^= lua.VarArgNeedsArg
	for i, code := range f.Code {
		if instruction(code).op() == lua.OP_NEWTABLE {
			f.Code[i] &^= operandC
		}
	}
	for _, inner := range f.FunctionPrototypes {
		dropHiddenAllocations(inner)
	}
}

// Start queues a program's top level.
func (vm *VM) Start(p Program) {
	vm.Queue(Call{Function: vm.Hold(vm.root.NewFunctionFromProto(p.main)), Once: true})
}
