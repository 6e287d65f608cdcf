package fields

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
)

type entry[K, V any] struct {
	Key   K
	Value V
}

type colour uint8

func (c colour) String() string { return []string{"Red", "Green"}[c] }

type head struct{ ID space.ID }

type sample struct {
	head
	VertexIDs    []uint16
	PosUVIndices []uint8 `field:"numbers"`
	Blob         []byte
	Turn         mgl32.Quat
	Axis         mgl32.Vec3 `field:"optional"`
	Small        float32
	Wide         float64
	Count        uint64
	Name         string `field:"name=title"`
	Table        []entry[colour, int8]
	Next         *sample
	Ignored      int `field:"-"`
}

func read(text string) (s sample, err error) {
	for node, err := range Parse(strings.NewReader(text)) {
		if err == nil {
			err = Decode(node, &s)
		}
		if err != nil {
			return s, err
		}
	}
	return s, nil
}

const sampleJSON = `{"id":"0x0100ABCD","vertex_ids":[1,2],"pos_uv_indices":[3],"blob":"AQI=","turn":[1,2,3,4],` +
	`"axis":[0,-0.0,0],"small":"NaN:0x7F800001","wide":"-Infinity","count":"9007199254740993",` +
	`"title":"é\ud800\u001b\n\"","table":[{"key":1,"value":-5}]}`

func newSample() sample {
	return sample{
		head: head{0x0100ABCD}, VertexIDs: []uint16{1, 2}, PosUVIndices: []uint8{3}, Blob: []byte{1, 2},
		Turn: mgl32.Quat{W: 1, V: mgl32.Vec3{2, 3, 4}}, Axis: mgl32.Vec3{0, math.Float32frombits(1 << 31), 0},
		Small: math.Float32frombits(0x7F800001), Wide: math.Inf(-1), Count: 1<<53 + 1, Name: "é\xED\xA0\x80\x1B\n\"",
		Table: []entry[colour, int8]{{1, -5}},
	}
}

func TestJSONHasItsShapeAndReturns(t *testing.T) {
	if got := string(AppendJSON(nil, newSample())); got != sampleJSON || !json.Valid([]byte(got)) {
		t.Errorf("got  %s\nwant %s", got, sampleJSON)
	}
	if got, err := read(sampleJSON); err != nil || Diff(newSample(), got) != nil {
		t.Errorf("%v %v", err, Diff(newSample(), got))
	}
	mixed := map[int]any{10: nil, 2: []string{"a"}}
	if got := string(AppendJSON(nil, mixed)); got != `[{"key":2,"value":["a"]},{"key":10,"value":null}]` {
		t.Errorf("got %s", got)
	}
}

func TestEveryBitOfANumberReturns(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		bits := random.Uint64() >> random.IntN(64) << random.IntN(8)
		want := sample{Small: math.Float32frombits(uint32(bits)), Wide: math.Float64frombits(^bits), Count: bits}
		got, err := read(string(AppendJSON(nil, want)))
		if err != nil || math.Float32bits(got.Small) != uint32(bits) || math.Float64bits(got.Wide) != ^bits || got.Count != bits {
			t.Fatalf("%#x came back as %+v (%v)", bits, got, err)
		}
	}
}

func TestJSONAsPeopleSaveIt(t *testing.T) {
	var pretty bytes.Buffer
	if err := json.Indent(&pretty, []byte(sampleJSON), "", "\t"); err != nil {
		t.Fatal(err)
	}
	wide := func(order binary.AppendByteOrder, text string) string {
		var out []byte
		for _, unit := range utf16.Encode([]rune(text)) {
			out = order.AppendUint16(out, unit)
		}
		return string(out)
	}
	for name, text := range map[string]string{
		"pretty CRLF":     strings.ReplaceAll(pretty.String(), "\n", "\r\n"),
		"joined BOMs":     "\uFEFF" + sampleJSON + "\n\n\uFEFF" + sampleJSON,
		"array":           "[" + sampleJSON + ",\n" + sampleJSON + "]",
		"UTF-16":          wide(binary.LittleEndian, "\uFEFF"+sampleJSON+"\r\n"),
		"UTF-16 big":      wide(binary.BigEndian, "\uFEFF"+sampleJSON),
		"other spellings": strings.NewReplacer("[1,2],", `[1.0,"0x2"],`, "é", `\u00E9`, `"-Infinity"`, "-Infinity", "0x0100ABCD", "100abcd").Replace(sampleJSON),
	} {
		if got, err := read(text); err != nil || Diff(newSample(), got) != nil {
			t.Errorf("%s: %v %v", name, err, Diff(newSample(), got))
		}
	}
	if _, err := read(wide(binary.LittleEndian, sampleJSON)); err == nil || !strings.Contains(err.Error(), "not UTF-8") {
		t.Errorf("UTF-16 without a byte order mark gave %v", err)
	}
	if got, err := read(strings.Replace(sampleJSON, `\ud800`, `\ud83d\ude00`, 1)); err != nil || !strings.Contains(got.Name, "😀") {
		t.Errorf("a surrogate pair gave %q (%v)", got.Name, err)
	}
}

func TestFaultsAreNamedWithTheirLine(t *testing.T) {
	for _, c := range [][3]string{
		{`"blob"`, "\n\"blobs\"", `line 2: there is no field "blobs"`},
		{`"blob":"AQI=",`, "", `the field "blob" is missing`},
		{`"blob"`, `"blob":"","blob"`, "given twice"},
		{"-5", "\r\n\r\n200", `line 3: table[0].value: "200" does not fit; write a whole number from -128 to 127`},
		{"[1,2],", "[1.5],", "vertex_ids[0]"},
		{"[1,2,3,4]", "[1]", "turn: this has 1 items; give exactly 4"},
		{`"0x0100ABCD"`, "16777216", "id: this is a number; write a string"},
		{`"0x0100ABCD"`, "0x0100ABCD", "put text and hex numbers in double quotes"},
		{"NaN:0x7F800001", "NaN:0x1", "small:"},
		{`"NaN:0x7F800001"`, "1e39", "does not fit a 32-bit float"},
		{"AQI=", "!", "base64"},
		{"é", "\xE9", "this is not UTF-8"},
		{"é", `\q`, "backslash"},
		{"}]}", "}]", "the JSON ends"},
		{"}]}", "},]}", "where a value should come"},
		{"[3]", strings.Repeat("[", 9999), "nests more than"},
	} {
		if _, err := read(strings.Replace(sampleJSON, c[0], c[1], 1)); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("got %v, want %q", err, c[2])
		}
	}
}

func TestEachValueIsLimitedButNotTheStream(t *testing.T) {
	for text, want := range map[string]string{
		strings.Repeat(`{"a":[1,2,3]}`, 100):          "",
		`{"a":[` + strings.Repeat("1,", 10) + `1]}`:   "10 JSON values",
		`{"a":"` + strings.Repeat("x", 20_000) + `"}`: "10000 bytes",
	} {
		var last error
		for _, last = range parseWithin(strings.NewReader(text), extent{10, 10_000}) {
			if last != nil {
				break
			}
		}
		if (last == nil) != (want == "") || last != nil && !strings.Contains(last.Error(), want) {
			t.Errorf("got %v, want %q", last, want)
		}
	}
	if _, err := read(strings.Repeat("[", 2*maxNesting)); err == nil || !strings.Contains(err.Error(), "levels deep") {
		t.Errorf("got %v", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sampleJSON)
	f.Fuzz(func(t *testing.T, text string) {
		if first, err := read(text); err == nil {
			if second, err := read(string(AppendJSON(nil, first))); err != nil || Diff(first, second) != nil {
				t.Fatal(err, Diff(first, second))
			}
		}
	})
}

func TestDiffNamesEachField(t *testing.T) {
	after := newSample()
	after.VertexIDs, after.Blob, after.Axis = []uint16{7}, nil, mgl32.Vec3{}
	after.Table = []entry[colour, int8]{{0, 3}, {1, 6}}
	var got []string
	for _, change := range Diff(newSample(), &after) {
		got = append(got, change.String())
	}
	want := []string{
		"vertex_ids[0]: 1 -> 7", "vertex_ids[1]: 2 -> (none)", "blob: 2 bytes (sha256 a12871fee210) -> 0 bytes (sha256 e3b0c44298fc)",
		"axis: [0, -0.0, 0] -> [0, 0, 0]", "table[Green]: -5 -> 6", "table[Red]: (none) -> 3",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if changes := Diff(after.Table, []entry[colour, int8]{{1, 6}, {0, 3}}); len(changes) != 1 || changes[0].New != "(another order)" {
		t.Errorf("a reordered table gave %v", changes)
	}
}

func TestTextFoldsLongLists(t *testing.T) {
	value := struct {
		Shade   colour
		Heights [81]uint8
	}{Shade: 1}
	lines, folded := Text(value, false)
	if want := []string{"shade: Green", "heights: (81)", "  [0]: 0" + strings.Repeat(", 0", 15), "  ... 65 more"}; !folded || !slices.Equal(lines, want) {
		t.Errorf("got %q", lines)
	}
	if lines, folded = Text(value, true); folded || strings.Count(strings.Join(lines, ""), " 0") != 81 {
		t.Errorf("got %q", lines)
	}
}

func TestTextFoldsTrees(t *testing.T) {
	var tree *sample
	for range 9 {
		tree = &sample{Next: tree}
	}
	for full, want := range map[bool]int{false: 3, true: 9} {
		if lines, folded := Text(tree, full); folded == full || strings.Count(strings.Join(lines, ""), "title:") != want {
			t.Errorf("got %q", lines)
		}
	}
}

func TestVisitFindsByType(t *testing.T) {
	var got []string
	Visit(sample{head: head{1}, Next: &sample{head: head{2}}}, func(path Path, id space.ID) { got = append(got, path.String()+"="+id.String()) })
	switch {
	case !slices.Equal(got, []string{"id=0x00000001", "next.id=0x00000002"}):
		t.Errorf("visited %v", got)
	case !MayHold[string](sample{}):
		t.Error("a sample cannot hold a string")
	case MayHold[string](head{}):
		t.Error("a head may hold a string")
	}
}
