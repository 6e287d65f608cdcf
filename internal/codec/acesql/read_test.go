package acesql

import (
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	columns = "(`guid`, `weenie_Class_Id`, `obj_Cell_Id`, `origin_X`, `origin_Y`, `origin_Z`, `angles_W`, `angles_X`, `angles_Y`, " +
		"`angles_Z`, `is_Link_Child`, `last_Modified`)"
	insert = "INSERT INTO `landblock_instance` " + columns + "\n"
	values = "(0x7A9B4001,   412, 0xA9B40101, 85.5, -107, 0.005, 1, 0, 0, 0, False, '2024-01-02 03:04:05')"

	exported = "DELETE FROM `landblock_instance` WHERE `landblock` = 0xA9B4;\n\n" + insert +
		"VALUES " + values + "; /* Ann's door; (oak) */\n" +
		"/* @teleloc 0xA9B40101 [85.500000 -107.000000 0.005000] 1.000000 0.000000 0.000000 0.000000 */\n\n" +
		"INSERT INTO `landblock_instance_link` (`parent_GUID`, `child_GUID`, `last_Modified`)\n" +
		"VALUES (0x7A9B4001, 0x7A9B4002, '2024-01-02 03:04:05') /* Lever (286) */\n" +
		"     , (0x7A9B4001, 0x7A9B4003, '2024-01-02 03:04:05');\n"
)

func TestEachWayOfWritingARow(t *testing.T) {
	for name, text := range map[string]string{
		"as ACE exports it":   exported,
		"from Notepad":        "\uFEFF" + strings.ReplaceAll(exported, "\n", "\r\n"),
		"from a web page":     strings.ReplaceAll(exported, " ", "\u00A0"),
		"an ANSI name":        strings.Replace(exported, "oak", "ch\xEAne", 1),
		"lower case, plain":   strings.ToLower(strings.ReplaceAll(exported, "`", "")),
		"with its database":   "REPLACE INTO `ace_world`.`landblock_instance` " + columns + " VALUES" + values,
		"with a plain one":    "insert ignore into ace_world.landblock_instance" + columns + "values" + values,
		"a dump":              "/*!40000 x */;\nINSERT INTO `landblock_instance` VALUES (2056994817,412,2847146241,8.55E+01,-107,5e-3,1,0,0,0,_binary '\\0','2024-01-02 03:04:05');",
		"a MariaDB dump":      "INSERT INTO `landblock_instance` VALUES (2056994817,43444,412,2847146241,85.5,-107,.005,1,0,0,0,b'1','2024-01-02 03:04:05');",
		"other columns":       "INSERT INTO landblock_instance (origin_Z, origin_Y, origin_X, obj_Cell_Id, weenie_Class_Id, guid) VALUE ('0.005', - 107, 85.5, 0xa9b40101, 0412, 0x7A9B4001)",
		"a row commented":     "-- " + insert + "# VALUES (1);\n/* " + insert + "VALUES " + values + "; */\n" + exported,
		"exported twice":      exported + exported,
		"a row deleted":       insert + "VALUES " + strings.Replace(values, "4001", "4002", 1) + "\n , " + values + ";\nDELETE FROM landblock_instance WHERE guid=0x7A9B4002;",
		"a row replaced":      strings.Replace(exported, "85.5,", "1,", 1) + "REPLACE INTO landblock_instance " + columns + " VALUES " + values,
		"the table emptied":   strings.Replace(exported, "4001", "4002", 1) + "TRUNCATE TABLE `landblock_instance`;\n" + insert + "VALUES " + values,
		"another table first": "INSERT INTO weenie VALUES (1, 'insert into landblock_instance values (1);');\n" + exported,
	} {
		var table Table
		if err := table.Read("a.sql", strings.NewReader(text)); err != nil || len(table.Rows) != 1 || table.Skipped != nil {
			t.Errorf("%s: rows %v, skipped %v, error %v", name, table.Rows, table.Skipped, err)
			continue
		}
		got := table.Rows[0]
		got.Name, got.Line = "", 0
		want := Instance{GUID: 0x7A9B4001, Weenie: 412, File: "a.sql"}
		want.Cell, want.Origin, want.Orientation = 0xA9B40101, mgl32.Vec3{85.5, -107, 0.005}, mgl32.QuatIdent()
		if got != want {
			t.Errorf("%s: got %#v", name, got)
		}
	}
}

func TestRowsKeepTheirNamesAndLines(t *testing.T) {
	var table Table
	text := exported + insert + "VALUES " + values + " /* One */\n     , " + values + "; /* Two */\nUPDATE landblock_instance SET origin_Z = 1;"
	if err := table.Read("a.sql", strings.NewReader(text)); err != nil || len(table.Rows) != 3 {
		t.Fatalf("rows %v, error %v", table.Rows, err)
	}
	for i, want := range []Instance{{Name: "Ann's door; (oak)", Line: 4}, {Name: "One", Line: 11}, {Name: "Two", Line: 12}} {
		if got := table.Rows[i]; got.Name != want.Name || got.Line != want.Line {
			t.Errorf("row %d is %q on line %d", i, got.Name, got.Line)
		}
	}
	if len(table.Skipped) != 1 || !strings.Contains(table.Skipped[0], "line 13: this UPDATE") {
		t.Errorf("skipped %q", table.Skipped)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		strings.Replace(exported, "85.5,", "85,5,", 1):      "a.sql, line 4: this row has 13 values for 12 columns; if its numbers have decimal commas",
		strings.Replace(exported, "85.5,", "NaN,", 1):       `line 4: origin_x is "NaN"`,
		strings.Replace(exported, "0xA9B40101,", "@c,", 1):  `line 4: obj_cell_id is "@c"`,
		insert + "VALUES " + values[:40]:                    "line 2: a bracket is never closed",
		insert + "VALUES " + values + "\n" + values:         "line 2: no comma follows",
		insert + "SELECT * FROM other":                      "line 1: only INSERT with VALUES",
		"\n/* never closed\n" + insert + "VALUES " + values: "line 2: a quote or a comment is never closed",
		"INSERT INTO landblock_instance (guid) VALUES (1);": "the column weenie_class_id is missing",
		"I\x00N\x00S\x00": "not UTF-8",
	} {
		if err := new(Table).Read("a.sql", strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(exported)
	f.Add("INSERT INTO landblock_instance VALUES (1,2,3,4,5,6,1,0,0,0,b'1'),((1));DELETE FROM landblock_instance")
	f.Fuzz(func(t *testing.T, text string) {
		var table Table
		if err := table.Read("a.sql", strings.NewReader(text)); err != nil && !strings.HasPrefix(err.Error(), "a.sql") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}
