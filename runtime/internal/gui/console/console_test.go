package console_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/console"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
)

func TestConsole(t *testing.T) {
	dir := baked.World(t, worldtest.Village(t))
	for name, play := range map[string]func(*testing.T, *clienttest.Rig){"odd names stay text": oddNames, "a script of lines ends offline too": offlineLines} {
		t.Run(name, func(t *testing.T) { play(t, clienttest.New(t, dir)) })
	}
}

func oddNames(t *testing.T, r *clienttest.Rig) {
	const odd = "Ren\u00E9\u2019s \"A\"\\\x1b[2J\u009D0;\nx"
	c := r.Join("Wren")
	var text, asJSON bytes.Buffer
	for _, o := range []console.Options{{Out: &text}, {Out: &asJSON, JSON: true}} {
		_, err := console.New(c, o)
		r.Do(err)
	}
	speech := &wire.HearSpeech{SenderName: odd, Text: odd}
	if data, _ := wire.Encode(speech); !bytes.Contains(data, []byte("Ren\xE9\x92s")) {
		t.Errorf("the server sends %q", data)
	}
	r.Server.Send("Wren", speech, &wire.EvasionDefenderNotification{Attacker: odd},
		&wire.UpdateString{QualityHeader: wire.QualityHeader{Object: r.Find(c, practice.Door).ID}, Property: wire.StringName, Value: odd})
	r.Run(time.Second)
	const shown, quoted = `René’s "A"\ [2J 0; x`, `"René’s \"A\"\\ [2J 0; x"`
	for out, wanted := range map[*bytes.Buffer][]string{
		&text:   {shown + ` says, "` + shown + `"`, shown + " (door)", `You evade René’s "A"\ [2J 0;\nx.`},
		&asJSON: {`"from":` + quoted + `,"said":` + quoted, `"name":` + quoted},
	} {
		for _, want := range wanted {
			if !strings.Contains(out.String(), want) || strings.ContainsAny(out.String(), "\x1b\u009D") {
				t.Errorf("%s is not in:\n%s", want, out)
			}
		}
	}
}

func offlineLines(t *testing.T, r *clienttest.Rig) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	c, lines := r.Offline(client.Options{}), strings.Repeat("a", 1<<20)+"\n/logoff"
	var out bytes.Buffer
	v, err := console.New(c, console.Options{In: strings.NewReader(lines), Out: &out, Warn: func(err error) { out.WriteString(err.Error()) }})
	r.Do(err)
	r.Do(v.Run(ctx, nil))
	if ctx.Err() != nil || strings.Count(out.String(), "8 KiB") != 1 || out.Len() > 9<<10 {
		t.Errorf("%v, after %d bytes", ctx.Err(), out.Len())
	}
}

func TestLoggingOffInTheFirstLineEndsTheRun(t *testing.T) {
	t.Parallel() // it plays in real time
	r := clienttest.New(t, baked.World(t, worldtest.Village(t)))
	c := r.Offline(client.Options{Online: true})
	var loggingOff, loggedOff bool
	stepServer := func() error {
		if loggedOff {
			return errors.New("the run goes on after the logoff")
		}
		loggingOff = loggingOff || c.State() == client.LoggingOff
		loggedOff = loggingOff && c.State() == client.Choosing
		r.StepServer(time.Second / 2) // so that the logoff's six seconds pass quickly
		return nil
	}
	v, err := console.New(c, console.Options{In: strings.NewReader("/logoff\n"), Out: io.Discard, Stepped: stepServer})
	r.Do(err)
	r.Do(v.Run(t.Context(), &client.Login{Server: clienttest.Address, Account: "wren", Password: "secret", Character: "Wren", Create: true}))
	if !loggedOff {
		t.Error("the run has ended without a logoff")
	}
}
