package link

import (
	"errors"
	"fmt"
)

// The ways in which a connection ends. They come wrapped with details: test for them with errors.Is.
var (
	ErrNoAnswer     = errors.New("the server did not answer")
	ErrSecondPort   = fmt.Errorf("%w at its second port", ErrNoAnswer)
	ErrOtherAddress = errors.New("the server answers from another address")
	ErrRefused      = errors.New("the server refused the login")
	ErrLost         = errors.New("the connection was lost")
	ErrRejected     = errors.New("the server no longer has a packet that was lost")
	ErrGap          = errors.New("too many packets were lost")
	ErrDisconnected = errors.New("the other side closed the connection")
	ErrClosed       = errors.New("the connection is closed")
)

// The reasons for which Send turns a message down.
var (
	ErrBacklog     = errors.New("too many messages are waiting")
	ErrMessageSize = errors.New("a message must have from 4 bytes to 1 MiB")
)

// RefusedError is ErrRefused with the server's reason.
type RefusedError struct {
	Messages []Message // from ACE, one CharacterError, AccountBoot or AccountBanned
}

func (*RefusedError) Error() string { return ErrRefused.Error() }

func (*RefusedError) Unwrap() error { return ErrRefused }

// Counters tells what has happened to datagrams.
type Counters struct {
	Sent       int // of every kind
	Received   int // of every kind, dropped ones included
	SendErrors int // turned down by the socket
	Malformed  int // dropped for their form or their checksum
	Foreign    int // dropped for coming from another address
	Duplicates int // dropped for having come before
	OutOfOrder int // held until earlier ones came
	Requested  int // packets that this side asked for, counted each time
	Resent     int
}
