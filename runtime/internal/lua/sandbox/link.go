package sandbox

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// A placeholder stands in the syntax tree for an instruction that Lua has no syntax for. It is compiled as the reading
// of a global on a negative line, which numbers it, and link replaces that instruction.
type placeholder struct {
	kind     placeholderKind
	line     int
	constant lua.LValue
}

type placeholderKind int

const (
	loadConstant placeholderKind = iota
	loopStart                    // does nothing
	loopEnd                      // closes the upvalues of the blocks that a break has left, which gopher-lua forgets
	afterLabel                   // does the same for a goto
	beforeGoto                   // removes the goto's own closing, which reaches variables that are still in scope
)

func (r *rewriter) place(p placeholder) ast.Expr {
	r.placeholders = append(r.placeholders, p)
	return identifier(-len(r.placeholders), "(placeholder)")
}

// load is an expression for a value that the compiler does not see.
func (r *rewriter) load(line int, constant lua.LValue) ast.Expr {
	return r.place(placeholder{loadConstant, line, constant})
}

// mark is a statement whose instruction has the first free register for its operand.
func (r *rewriter) mark(line int, kind placeholderKind) ast.Stmt {
	t := temporaries{line: line}
	t.keep(1, r.place(placeholder{kind: kind, line: line}))
	return doBlock(line, t.statements...)
}

// link finishes a compiled function and those inside it.
func link(f *lua.FunctionProto, placeholders []placeholder) {
	const maxUpvalues = 255
	if len(f.DbgUpvalues) > maxUpvalues {
		refuse(f.LineDefined, "this function uses more than %d locals of other functions", maxUpvalues)
	}
	replacePlaceholders(f, placeholders)
	f.IsVarArg &^= lua.VarArgNeedsArg
	trim(f)

	// gopher-lua runs the first copy of the code, and thread.Done reads the second.
	f.Code = slices.Concat(f.Code, f.Code)
	for pc, code := range f.Code[:len(f.Code)/2] {
		if isReplaced(instruction(code).op()) {
			f.Code[pc] = encode(lua.OP_NOP, 0, 0)
		}
	}
	for _, inner := range f.FunctionPrototypes {
		link(inner, placeholders)
	}
}

// trim gives back the room that the compiler leaves in each function, which is several times what a usual one fills.
func trim(f *lua.FunctionProto) {
	f.Constants, f.FunctionPrototypes = slices.Clone(f.Constants), slices.Clone(f.FunctionPrototypes)
	f.DbgSourcePositions, f.DbgCalls = slices.Clone(f.DbgSourcePositions), slices.Clone(f.DbgCalls)
	f.DbgLocals, f.DbgUpvalues = slices.Clone(f.DbgLocals), slices.Clone(f.DbgUpvalues)
}

func replacePlaceholders(f *lua.FunctionProto, placeholders []placeholder) {
	constants := map[lua.LValue]int{}
	var loops []int // where those start that have not ended
	for pc, line := range f.DbgSourcePositions {
		if line >= 0 {
			continue
		}
		p, i := placeholders[-line-1], instruction(f.Code[pc])
		f.DbgSourcePositions[pc] = p.line
		if i.op() != lua.OP_GETGLOBAL {
			continue // a test of the value has its line too
		}
		f.Code[pc] = encode(lua.OP_NOP, 0, 0)
		switch p.kind {
		case loadConstant:
			if _, known := constants[p.constant]; !known {
				constants[p.constant] = len(f.Constants)
				f.Constants = append(f.Constants, p.constant)
			}
			if len(f.Constants) > maxBx {
				refuse(p.line, "a function has more than %d different constants; move some into another function", maxBx)
			}
			f.Code[pc] = encode(lua.OP_LOADK, i.a(), constants[p.constant])
		case loopStart:
			loops = append(loops, pc)
		case loopEnd:
			if pc-loops[len(loops)-1] > maxJump {
				refuse(p.line, "this loop is too long; move some of it into a function")
			}
			loops = loops[:len(loops)-1]
			f.Code[pc] = encode(lua.OP_CLOSE, i.a(), 0)
		case afterLabel:
			f.Code[pc] = encode(lua.OP_CLOSE, i.a(), 0)
		case beforeGoto:
			f.Code[pc+1] = encode(lua.OP_NOP, 0, 0)
		}
	}
}
