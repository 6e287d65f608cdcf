package compat

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"
)

const module = "github.com/derethkit/derethkit/"

// goAPI returns a line for each exported name, field and method.
func goAPI(t *testing.T) (lines []string) {
	exports := map[string]string{}
	for line := range strings.Lines(goTool(t, "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}", "./formats/...", "./bake", "./runtime/...")) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports[path] = file
	}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	for path := range exports {
		if !strings.HasPrefix(path, module) || strings.Contains(path, "/internal/") {
			continue
		}
		pkg, err := compiled.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			for _, line := range describe(pkg.Scope().Lookup(name)) {
				if strings.Contains(line, "/internal/") {
					t.Errorf("%s shows a type that users cannot name: %s", path, line)
				}
				lines = append(lines, strings.TrimPrefix(path, module)+" "+line)
			}
		}
	}
	return lines
}

func spell(t types.Type) string {
	if signature, isFunction := t.(*types.Signature); isFunction { // whose parameters may be renamed
		unnamed := func(tuple *types.Tuple) (list []string) {
			for v := range tuple.Variables() {
				list = append(list, spell(v.Type()))
			}
			return list
		}
		more := map[bool]string{true: "..."}[signature.Variadic()]
		return fmt.Sprintf("(%s%s) (%s)", strings.Join(unnamed(signature.Params()), ", "), more, strings.Join(unnamed(signature.Results()), ", "))
	}
	return types.TypeString(t, func(pkg *types.Package) string {
		if strings.Contains(pkg.Path(), "/internal/") {
			return pkg.Path()
		}
		return pkg.Name()
	})
}

func describe(object types.Object) []string {
	if !object.Exported() {
		return nil
	}
	switch o := object.(type) {
	case *types.Const:
		if regexp.MustCompile(`^(Default|Max)|APIVersion`).MatchString(o.Name()) { // these may change
			return []string{"const " + o.Name()}
		}
		return []string{fmt.Sprintf("const %s %s = %s", o.Name(), spell(o.Type()), o.Val())}
	case *types.TypeName:
		return describeType(o.Name(), o.Type())
	default:
		return []string{o.Name() + " " + spell(o.Type())}
	}
}

func describeType(name string, t types.Type) (lines []string) {
	switch shape := t.Underlying().(type) {
	case *types.Struct:
		lines = []string{"type " + name + " struct"}
		for i := range shape.NumFields() {
			if field := shape.Field(i); field.Exported() {
				lines = append(lines, fmt.Sprintf("%s.%s %s", name, field.Name(), spell(field.Type())))
			}
		}
	case *types.Interface:
		// One more method would break those who implement it, unless nobody can.
		open := true
		for method := range shape.Methods() {
			open = open && method.Exported()
		}
		lines = []string{"type " + name + " interface" + map[bool]string{true: fmt.Sprint(" of ", shape.NumMethods())}[open]}
	default:
		lines = []string{"type " + name + " " + spell(shape)}
	}
	values, pointers := types.NewMethodSet(t), types.NewMethodSet(types.NewPointer(t))
	for _, set := range []*types.MethodSet{values, pointers} {
		for selection := range set.Methods() {
			if method := selection.Obj(); method.Exported() && (set == values || values.Lookup(method.Pkg(), method.Name()) == nil) {
				lines = append(lines, fmt.Sprintf("%s%s.%s%s", map[bool]string{true: "*"}[set == pointers], name, method.Name(), spell(method.Type())))
			}
		}
	}
	return lines
}
