package rules

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/internal/testkit/conformance"
)

func TestNoWorkIsHiddenInAHeader(t *testing.T) {
	files := token.NewFileSet()
	err := filepath.WalkDir(conformance.Checkout(t), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for _, statement := range hiddenWork(file) {
			t.Errorf("%v: give this statement a line of its own; a header holds only what makes the variable that it tests", files.Position(statement.Pos()))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestWhatCountsAsHiddenWork(t *testing.T) {
	for code, hidden := range map[string]bool{
		"if err := f(); err != nil {}":        false,
		"if v, err = f(); err != nil {}":      false,
		"if s.v, err = f(); err != nil {}":    false,
		"switch n := f(); { case n > 0: }":    false,
		"if s.send(m); s.ok {}":               true,
		"if n++; n > 0 {}":                    true,
		"if n += 2; n > 0 {}":                 true,
		"if s.n = f(); s.n > 0 {}":            true,
		"if list = append(list, x); x > 0 {}": true,
		"if a, b = f(), g(); a {}":            true,
		"if x {} else if n := f(); y {}":      true,
		"switch s.n = f(); { case s.n > 0: }": true,
	} {
		file, err := parser.ParseFile(token.NewFileSet(), "", "package p; func _() {"+code+"}", 0)
		if err != nil {
			t.Fatal(err)
		}
		if found := len(hiddenWork(file)) > 0; found != hidden {
			t.Errorf("%s: hidden work is %v", code, found)
		}
	}
}

// hiddenWork returns the statements in the headers of ifs and switches that do not belong there.
func hiddenWork(file *ast.File) (found []ast.Stmt) {
	for node := range ast.Preorder(file) {
		switch n := node.(type) {
		case *ast.IfStmt:
			if n.Init != nil && !isTested(n.Init, n.Cond) {
				found = append(found, n.Init)
			}
		case *ast.SwitchStmt:
			if n.Init != nil && !isTested(n.Init, conditionsOf(n)...) {
				found = append(found, n.Init)
			}
		}
	}
	return found
}

func conditionsOf(s *ast.SwitchStmt) (conditions []ast.Expr) {
	if s.Tag != nil {
		conditions = append(conditions, s.Tag)
	}
	for _, clause := range s.Body.List {
		conditions = append(conditions, clause.(*ast.CaseClause).List...)
	}
	return conditions
}

// isTested reports whether a statement declares variables or takes one result, and a condition reads such a variable.
func isTested(statement ast.Stmt, conditions ...ast.Expr) bool {
	assignment, ok := statement.(*ast.AssignStmt)
	if !ok {
		return false
	}
	takesOneResult := assignment.Tok == token.ASSIGN && len(assignment.Rhs) == 1
	if assignment.Tok != token.DEFINE && !takesOneResult {
		return false
	}
	return slices.ContainsFunc(assignment.Lhs, func(target ast.Expr) bool {
		variable, ok := target.(*ast.Ident)
		return ok && slices.ContainsFunc(conditions, func(condition ast.Expr) bool { return reads(condition, variable.Name) })
	})
}

func reads(code ast.Node, variable string) bool {
	for node := range ast.Preorder(code) {
		if name, ok := node.(*ast.Ident); ok && name.Name == variable {
			return true
		}
	}
	return false
}
