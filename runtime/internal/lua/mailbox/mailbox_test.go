package mailbox

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// post is a mailbox with a clock that the test sets, and one reader.
type post struct {
	*Mailbox
	t      *testing.T
	now    int64
	reader *reader
}

func newPost(t *testing.T) *post {
	p := &post{t: t, now: 100}
	p.Mailbox = must(open(filepath.Join(t.TempDir(), "m"), func() int64 { return p.now }))
	p.send("before")
	p.reader = p.newReader()
	return p
}

func (p *post) do(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *post) send(message string) { p.do(p.Send([]byte(message))) }

func (p *post) expect(want string) {
	p.t.Helper()
	var got [][]byte
	for range 8 {
		got = append(got, p.reader.read()...)
	}
	if all := string(bytes.Join(got, []byte(" "))); all != want {
		p.t.Errorf("it reads %.100q, not %q", all, want)
	}
}

func TestTheMinutesPass(t *testing.T) {
	p := newPost(t)
	p.send("a")
	p.now++
	p.send("b")
	p.expect("a b")
	long := strings.Repeat("x", MaxSize)
	for range 20 { // more than one look takes
		p.send(long)
	}
	p.now++
	p.send("c")
	p.expect(strings.Repeat(long+" ", 20) + "c")

	p.send("lost to a reader that hangs")
	p.now += 1000
	p.send("d")
	p.now++
	p.send("e")
	p.expect("d e")
	if files := must(os.ReadDir(p.dir)); len(files) != 2 {
		t.Errorf("%d files are kept", len(files))
	}

	p.now--
	p.expect("")
	p.send("f")
	p.expect("f")
}

func TestDamage(t *testing.T) {
	p := newPost(t)
	p.do(appendTo(p.path(p.now), []byte("half")))
	p.expect("")
	p.send("a")
	p.expect("half a")
	p.do(appendTo(p.path(p.now), make([]byte, 40*MaxSize)))
	p.send("b")
	p.expect("b")
	p.do(os.RemoveAll(p.dir))
	p.send("c")
	p.expect("c")
	for _, message := range []string{"a\nb", strings.Repeat("a", MaxSize+1)} {
		if p.Send([]byte(message)) == nil {
			t.Errorf("%.10q is sent", message)
		}
	}
}

const (
	senderVariable = "MAILBOX_TEST_DIR"
	sentByEach     = 100
)

// TestSeveralProcesses runs itself as the senders, which also listen and never read. They stay until they are killed.
func TestSeveralProcesses(t *testing.T) {
	padding := strings.Repeat("x", 5000)
	if dir := os.Getenv(senderVariable); dir != "" {
		m := must(Open(dir))
		m.Listen()
		for i := range sentByEach {
			must(0, m.Send(fmt.Append(nil, os.Getpid(), " ", i, " ", padding)))
		}
		must(os.Stdin.Read(make([]byte, 1)))
	}
	m := must(Open(filepath.Join(t.TempDir(), "m")))
	l := m.Listen()
	defer l.Close()
	receive := func() string {
		select {
		case message := <-l.Messages:
			return string(message)
		case <-time.After(2 * time.Minute):
			t.Fatal("no message has come")
			return ""
		}
	}
	var senders []*exec.Cmd
	for range 3 {
		sender := exec.CommandContext(t.Context(), must(os.Executable()), "-test.run", t.Name())
		sender.Env = append(os.Environ(), senderVariable+"="+m.dir)
		must(sender.StdinPipe())
		must(0, sender.Start())
		senders = append(senders, sender)
	}
	next := map[string]int{}
	for range len(senders) * sentByEach {
		sender, rest, _ := strings.Cut(receive(), " ")
		if rest != fmt.Sprint(next[sender], " ", padding) {
			t.Fatalf("message %d of %s is %.20q, of %d bytes", next[sender], sender, rest, len(rest))
		}
		next[sender]++
	}
	for _, sender := range senders {
		must(0, sender.Process.Kill())
		_ = sender.Wait() // it reports the kill
	}
	must(0, m.Send([]byte("after")))
	if got := receive(); got != "after" {
		t.Errorf("after the others have died, it gets %.20q", got)
	}
}
