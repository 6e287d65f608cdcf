package sandbox

import (
	"math"
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// maxCompiledConstants is how many of a function's constants the compiler gets to see. It searches them all for each
// new one, which would take minutes for a file of data.
const maxCompiledConstants = 250

func (r *rewriter) expressions(list []ast.Expr) {
	for i, e := range list {
		list[i] = r.expression(e)
	}
}

func (r *rewriter) expression(expression ast.Expr) ast.Expr {
	if expression == nil {
		return nil
	}
	line := expression.Line()
	defer r.enter(line)()
	switch e := expression.(type) {
	case *ast.NumberExpr:
		return r.number(e)
	case *ast.StringExpr:
		if !r.scope.admit(lua.LString(e.Value)) {
			return r.load(line, lua.LString(e.Value))
		}
	case *ast.IdentExpr:
		return r.variable(e)
	case *ast.Comma3Expr:
		r.scope.usesVararg = true
	case *ast.FunctionExpr:
		r.function(e)
	case *ast.TableExpr:
		return r.constructor(e)
	case *ast.FuncCallExpr:
		e.Func, e.Receiver = r.expression(e.Func), r.expression(e.Receiver)
		r.expressions(e.Args)
	case *ast.AttrGetExpr:
		e.Object, e.Key = r.expression(e.Object), r.expression(e.Key)
	case *ast.LogicalOpExpr:
		e.Lhs, e.Rhs = r.expression(e.Lhs), r.expression(e.Rhs)
	case *ast.RelationalOpExpr:
		e.Lhs, e.Rhs = r.expression(e.Lhs), r.expression(e.Rhs)
	case *ast.StringConcatOpExpr:
		e.Lhs, e.Rhs = r.expression(e.Lhs), r.expression(e.Rhs)
	case *ast.ArithmeticOpExpr:
		e.Lhs, e.Rhs = r.unfolded(e.Lhs), r.expression(e.Rhs)
	case *ast.UnaryMinusOpExpr:
		e.Expr = r.unfolded(e.Expr)
	case *ast.UnaryNotOpExpr:
		e.Expr = r.expression(e.Expr)
	case *ast.UnaryLenOpExpr:
		e.Expr = r.expression(e.Expr)
	}
	return expression
}

// admit reports whether the compiler may see a constant.
func (s *scope) admit(constant lua.LValue) bool {
	if len(s.constants) < maxCompiledConstants {
		s.constants[constant] = true
	}
	return s.constants[constant]
}

func numberOf(e *ast.NumberExpr) lua.LNumber {
	n, ok := parseNumber(e.Value)
	if !ok {
		refuse(e.Line(), "malformed number near %.40q", e.Value)
	}
	return lua.LNumber(n)
}

// number spells a number so that gopher-lua reads it rightly. It takes 0010 for octal, and 1e999 for NaN.
func (r *rewriter) number(e *ast.NumberExpr) ast.Expr {
	n := numberOf(e)
	if math.IsInf(float64(n), 0) || !r.scope.admit(n) {
		return r.load(e.Line(), n)
	}
	e.Value = strconv.FormatFloat(float64(n), 'e', -1, 64)
	return e
}

// unfolded rewrites an operand so that the compiler does no arithmetic with it. Its % and ^ differ from Lua's.
func (r *rewriter) unfolded(operand ast.Expr) ast.Expr {
	if e, isNumber := operand.(*ast.NumberExpr); isNumber {
		return r.load(e.Line(), numberOf(e))
	}
	return r.expression(operand)
}

func (r *rewriter) variable(e *ast.IdentExpr) ast.Expr {
	for s := r.scope; s != nil; s = s.outer {
		if slices.Contains(s.locals, e.Value) {
			s.usesArg = s.usesArg || e.Value == "arg"
			return e
		}
	}
	line, name := e.Line(), lua.LString(e.Value)
	if r.scope.admit(name) {
		return e
	}
	return at(line, &ast.AttrGetExpr{Object: call(line, r.load(line, globalsIntrinsic)), Key: r.load(line, name)})
}

// call is adjusted to one result.
func call(line int, function ast.Expr, arguments ...ast.Expr) ast.Expr {
	return at(line, &ast.FuncCallExpr{Func: function, Args: arguments, AdjustRet: true})
}

func (r *rewriter) function(e *ast.FunctionExpr) {
	line := e.Line()
	r.functions++
	if r.functions > maxFunctions {
		refuse(line, "too many functions: the limit is %d", maxFunctions)
	}
	s := newScope(r.scope)
	r.scope = s
	r.declare(e.ParList.Names...)
	if e.ParList.HasVargs {
		r.declare("arg")
	}
	e.Stmts = r.block(e.Stmts)
	r.scope = s.outer

	// Lua 5.1 still fills 5.0's table arg. gopher-lua would make it at every call, where the meter cannot see it.
	if e.ParList.HasVargs && s.usesArg && !s.usesVararg {
		packed := call(line, r.load(line, argIntrinsic), at(line, &ast.Comma3Expr{}))
		e.Stmts = slices.Insert(e.Stmts, 0, ast.Stmt(at(line, &ast.LocalAssignStmt{Names: []string{"arg"}, Exprs: []ast.Expr{packed}})))
	}
}

// intrinsic makes a function that only rewritten code calls. It belongs to no VM, as a Program does not.
func intrinsic(f func(*VM, *lua.LState) int) *lua.LFunction {
	return &lua.LFunction{IsG: true, GFunction: func(l *lua.LState) int { return f(vmOf(l), l) }}
}

var (
	globalsIntrinsic = intrinsic(func(_ *VM, l *lua.LState) int { return Return(l, l.G.Global) })

	argIntrinsic = intrinsic(func(vm *VM, l *lua.LState) int {
		t := vm.List(arguments(l, 1))
		vm.rawSet(l, t, lua.LString("n"), lua.LNumber(l.GetTop()))
		return Return(l, t)
	})
)
