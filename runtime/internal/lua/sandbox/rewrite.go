package sandbox

import (
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

const (
	maxNesting   = 250    // bounds the compiler's recursion; each elseif and each operator of a chain is a level
	maxFunctions = 10_000 // the compiler takes 20 KiB for each
)

// rewriter turns a syntax tree into one with the same meaning that has none of the forms that gopher-lua compiles wrongly.
type rewriter struct {
	scope            *scope
	placeholders     []placeholder
	depth, functions int
}

// scope is the function that is being rewritten.
type scope struct {
	outer               *scope
	locals              []string // those that are visible now
	constants           map[lua.LValue]bool
	usesVararg, usesArg bool
}

func newScope(outer *scope) *scope { return &scope{outer: outer, constants: map[lua.LValue]bool{}} }

func (r *rewriter) declare(names ...string) { r.scope.locals = append(r.scope.locals, names...) }

// enter begins a level of nesting. The locals that are declared in it end with it.
func (r *rewriter) enter(line int) (leave func()) {
	r.depth++
	if r.depth > maxNesting {
		refuse(line, "this is nested more than %d deep", maxNesting)
	}
	visible := len(r.scope.locals)
	return func() {
		r.depth--
		r.scope.locals = r.scope.locals[:visible]
	}
}

func at[Node ast.PositionHolder](line int, node Node) Node {
	node.SetLine(line)
	return node
}

func identifier(line int, name string) ast.Expr { return at(line, &ast.IdentExpr{Value: name}) }

func doBlock(line int, statements ...ast.Stmt) ast.Stmt {
	return at(line, &ast.DoBlockStmt{Stmts: statements})
}

// block rewrites statements that begin with some locals declared.
func (r *rewriter) block(statements []ast.Stmt, locals ...string) []ast.Stmt {
	if len(statements) == 0 {
		return nil
	}
	defer r.enter(statements[0].Line())()
	r.declare(locals...)

	// A goto may jump past locals to a label at the end of their block. That label is about to be followed by a
	// statement, so the locals get a block of their own.
	end := len(statements)
	for end > 0 && is[*ast.LabelStmt](statements[end-1]) {
		end--
	}
	body := r.statements(statements[:end])
	if end == len(statements) {
		return body
	}
	return append([]ast.Stmt{doBlock(statements[0].Line(), body...)}, r.statements(statements[end:])...)
}

func is[T any](value any) bool {
	_, ok := value.(T)
	return ok
}

func (r *rewriter) statements(statements []ast.Stmt) (rewritten []ast.Stmt) {
	for _, s := range statements {
		rewritten = append(rewritten, r.statement(s)...)
	}
	return rewritten
}

func (r *rewriter) statement(statement ast.Stmt) []ast.Stmt {
	line := statement.Line()
	switch s := statement.(type) {
	case *ast.AssignStmt:
		statement = r.assignment(s)
	case *ast.FuncDefStmt:
		statement = r.assignment(definitionAsAssignment(s))
	case *ast.LocalAssignStmt:
		r.local(s)
	case *ast.FuncCallStmt:
		s.Expr = r.expression(s.Expr)
	case *ast.ReturnStmt:
		r.expressions(s.Exprs)
	case *ast.DoBlockStmt:
		s.Stmts = r.block(s.Stmts)
	case *ast.IfStmt:
		s.Condition = r.expression(s.Condition)
		s.Then = r.block(s.Then)
		s.Else = r.block(s.Else)
	case *ast.WhileStmt, *ast.RepeatStmt, *ast.NumberForStmt, *ast.GenericForStmt:
		return []ast.Stmt{r.loop(s), r.mark(line, loopEnd)}
	case *ast.GotoStmt:
		return []ast.Stmt{r.mark(line, beforeGoto), s}
	case *ast.LabelStmt:
		return []ast.Stmt{s, r.mark(line, afterLabel)}
	}
	return []ast.Stmt{statement}
}

func definitionAsAssignment(s *ast.FuncDefStmt) *ast.AssignStmt {
	line, target := s.Line(), s.Name.Func
	if target == nil {
		target = at(line, &ast.AttrGetExpr{Object: s.Name.Receiver, Key: at(line, &ast.StringExpr{Value: s.Name.Method})})
		s.Func.ParList.Names = slices.Insert(s.Func.ParList.Names, 0, "self")
	}
	return at(line, &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{s.Func}})
}

func (r *rewriter) local(s *ast.LocalAssignStmt) {
	if s.LastLine() != 0 { // the parser sets it only for "local function f", where f sees itself
		r.declare(s.Names...)
		r.expressions(s.Exprs)
		return
	}
	r.expressions(s.Exprs)
	r.declare(s.Names...)
	if len(s.Exprs) == 1 && is[*ast.FunctionExpr](s.Exprs[0]) {
		// Without a second value, gopher-lua takes "local f = function" for "local function f".
		s.Exprs = append(s.Exprs, at(s.Line(), &ast.NilExpr{}))
	}
}

// temporaries is a block that keeps values in locals whose names no script can write.
type temporaries struct {
	line       int
	count      int
	statements []ast.Stmt
}

// keep evaluates expressions now, adjusted to a number of values.
func (t *temporaries) keep(count int, values ...ast.Expr) (kept []ast.Expr) {
	s := at(t.line, &ast.LocalAssignStmt{Exprs: values})
	for range count {
		t.count++
		name := "(temporary " + strconv.Itoa(t.count) + ")"
		s.Names = append(s.Names, name)
		kept = append(kept, identifier(t.line, name))
	}
	t.statements = append(t.statements, s)
	return kept
}

// assignment evaluates all that is on both sides, and then assigns from right to left as Lua 5.1 does. gopher-lua would
// write to a local while other values, or the rest of an and or an or, still need the old one.
func (r *rewriter) assignment(s *ast.AssignStmt) ast.Stmt {
	r.expressions(s.Lhs)
	r.expressions(s.Rhs)
	if len(s.Lhs) == 1 && len(s.Rhs) == 1 && is[*ast.IdentExpr](s.Lhs[0]) && is[*ast.ArithmeticOpExpr](s.Rhs[0]) {
		return s // one instruction writes the result, so counters need no temporary
	}
	t := temporaries{line: s.Line()}
	for i, target := range s.Lhs {
		field, isField := target.(*ast.AttrGetExpr)
		if !isField {
			continue
		}
		if !r.isUnassignedLocal(field.Object, s.Lhs[i+1:]) {
			field.Object = t.keep(1, field.Object)[0]
		}
		if !r.isUnassignedLocal(field.Key, s.Lhs[i+1:]) && !is[ast.ConstExpr](field.Key) {
			field.Key = t.keep(1, field.Key)[0]
		}
	}
	values := t.keep(len(s.Lhs), s.Rhs...)
	for i := range slices.Backward(s.Lhs) {
		t.statements = append(t.statements, at(t.line, &ast.AssignStmt{Lhs: s.Lhs[i : i+1], Rhs: values[i : i+1]}))
	}
	return doBlock(t.line, t.statements...)
}

// isUnassignedLocal reports whether an expression is a local of this function that is none of the targets.
func (r *rewriter) isUnassignedLocal(e ast.Expr, targets []ast.Expr) bool {
	variable, isName := e.(*ast.IdentExpr)
	if !isName || !slices.Contains(r.scope.locals, variable.Value) {
		return false
	}
	return !slices.ContainsFunc(targets, func(target ast.Expr) bool {
		other, isName := target.(*ast.IdentExpr)
		return isName && other.Value == variable.Value
	})
}

// loop makes sure that no jump back lands on another jump, which gopher-lua's optimizer follows to a wrong place.
func (r *rewriter) loop(loop ast.Stmt) ast.Stmt {
	line := loop.Line()
	start := r.mark(line, loopStart)
	switch s := loop.(type) {
	case *ast.WhileStmt:
		if !is[*ast.TrueExpr](s.Condition) { // a constant at the start of any other is compiled to a bare jump
			s.Condition = at(line, &ast.LogicalOpExpr{Lhs: r.load(line, lua.LTrue), Operator: "and", Rhs: r.expression(s.Condition)})
		}
		s.Stmts = slices.Insert(r.block(s.Stmts), 0, start)
	case *ast.RepeatStmt:
		defer r.enter(line)() // the condition sees the body's locals
		s.Stmts = slices.Insert(r.statements(s.Stmts), 0, start)
		s.Condition = r.expression(s.Condition)
	case *ast.NumberForStmt:
		s.Init = r.expression(s.Init)
		s.Limit = r.expression(s.Limit)
		s.Step = r.expression(s.Step)
		s.Stmts = r.block(s.Stmts, s.Name)
		return doBlock(line, start, s) // it goes back by an instruction of its own
	case *ast.GenericForStmt:
		// gopher-lua adjusts the expressions to the number of names, and not to three.
		r.expressions(s.Exprs)
		t := temporaries{line: line}
		s.Exprs = t.keep(3, s.Exprs...)
		s.Stmts = slices.Insert(r.block(s.Stmts, s.Names...), 0, start)
		return doBlock(line, append(t.statements, s)...)
	}
	return loop
}
