package cli

import (
	"bytes"
	"context"
	"errors"
	"io"
	"testing"
	"testing/synctest"
	"time"
)

func TestASpoolLosesNothingToASlowReader(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reader, writer := io.Pipe()
		spool, want := NewSpool(t.Context(), writer, nil), bytes.Repeat([]byte("a line\n"), 10000)
		_, _ = spool.Write(want)
		flushed := make(chan error)
		go func() { flushed <- spool.Flush() }()
		time.Sleep(time.Hour)
		got := make([]byte, len(want))
		_, err := io.ReadFull(reader, got)
		if err = errors.Join(err, <-flushed); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%v, or other bytes came", err)
		}
	})
}

func TestAFullSpoolWaitsOnlyUntilTheEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		reader, writer := io.Pipe()
		failed, began := false, time.Now()
		spool := NewSpool(ctx, writer, func() { failed = true })
		_, _ = spool.Write(make([]byte, spoolLimit+1))
		_, _ = spool.Write([]byte("more"))
		if waited := time.Since(began); waited != time.Minute {
			t.Errorf("it waited %v", waited)
		}
		if err := spool.Flush(); !errors.Is(err, ErrUnread) {
			t.Errorf("an unread spool gives %v", err)
		}
		_ = reader.Close()
		if err := spool.Flush(); !errors.Is(err, io.ErrClosedPipe) || !failed {
			t.Errorf("a closed pipe gives %v", err)
		}
	})
}
