// Package acesql reads the SQL files in which ACE keeps a world's spawns: the rows of its landblock_instance table.
package acesql

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// Instance is an object that the server puts into the world.
type Instance struct {
	GUID   space.ID
	Weenie uint32
	Name   string // the comment that ACE writes after the row, if any
	space.Position
	File string
	Line int
}

func (i Instance) String() string {
	if i.Name == "" {
		return fmt.Sprintf("weenie %d", i.Weenie)
	}
	return fmt.Sprintf("%s (weenie %d)", i.Name, i.Weenie)
}

// tableColumns returns the table's columns, for an INSERT that names none. A dump may hold the generated column
// landblock, and an early one lacks last_Modified, which is the only text but for a bit's value before it.
func tableColumns(row []token) []string {
	columns := []string{"guid", "landblock", "weenie_class_id", "obj_cell_id", "origin_x", "origin_y", "origin_z",
		"angles_w", "angles_x", "angles_y", "angles_z", "is_link_child"}
	if len(row) > 0 && strings.Contains(row[len(row)-1].text, ":") {
		columns = append(columns, "last_modified")
	}
	if len(row) < len(columns) {
		return slices.Delete(columns, 1, 2)
	}
	return columns
}

// row is the values of one row by column. Its first error sticks.
type row struct {
	columns []string
	values  []token
	err     error
}

func newInstance(columns []string, values []token) (Instance, error) {
	if columns == nil {
		columns = tableColumns(values)
	}
	if len(values) != len(columns) {
		return Instance{}, fmt.Errorf("this row has %d values for %d columns; if its numbers have decimal commas, write points",
			len(values), len(columns))
	}
	r := &row{columns: columns, values: values}
	i := Instance{Weenie: r.integer("weenie_class_id")}
	if r.has("guid") { // else the database picks one
		i.GUID = space.ID(r.integer("guid"))
	}
	i.Cell = space.CellID(r.integer("obj_cell_id"))
	i.Origin = mgl32.Vec3{r.float("origin_x"), r.float("origin_y"), r.float("origin_z")}
	i.Orientation = mgl32.QuatIdent()
	if r.has("angles_w") {
		i.Orientation = mgl32.Quat{W: r.float("angles_w"), V: mgl32.Vec3{r.float("angles_x"), r.float("angles_y"), r.float("angles_z")}}
	}
	return i, r.err
}

func (r *row) has(column string) bool {
	at := slices.Index(r.columns, column)
	return at >= 0 && !r.values[at].is("null")
}

func (r *row) fail(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
}

func (r *row) text(column string) string {
	at := slices.Index(r.columns, column)
	if at < 0 {
		r.fail("the column %s is missing; export the whole row", column)
		return ""
	}
	return strings.TrimSpace(r.values[at].text)
}

func (r *row) integer(column string) uint32 {
	n, ok := parseInteger(r.text(column))
	if !ok {
		r.fail("%s is %.40q; write a whole number, in decimal or with 0x", column, r.text(column))
	}
	return n
}

func (r *row) float(column string) float32 {
	v, err := strconv.ParseFloat(r.text(column), 32)
	if err != nil || !exact.Sane(float32(v)) {
		r.fail("%s is %.40q; write a number of a size that a place can have", column, r.text(column))
	}
	return float32(v)
}

// parseInteger reads decimal or 0x. Unlike in Go, a leading zero does not mean octal.
func parseInteger(text string) (uint32, bool) {
	digits, isHex := strings.CutPrefix(strings.ToLower(text), "0x")
	base := 10
	if isHex {
		base = 16
	}
	n, err := strconv.ParseUint(digits, base, 32)
	return uint32(n), err == nil
}
