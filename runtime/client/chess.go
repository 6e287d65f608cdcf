package client

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
)

// ChessEvent tells of a game of chess. The pieces are objects on the board, which the server moves.
type ChessEvent struct {
	Board    wire.ObjectID
	What     string `help:"joined, started, moved, passed, draw_offered, draw_withdrawn or ended"`
	Side     string `help:"white or black: the player's on joining, who begins, who acts, or who has won; else empty"`
	From, To string `help:"a square of the opponent's move, such as e2"`
}

// EventName implements Event.
func (ChessEvent) EventName() string { return "chess" }

func (e ChessEvent) text() string {
	return strings.Join(strings.Fields(fmt.Sprint(e.What, " ", e.Side, " ", e.From, " ", e.To)), " ")
}

func sideName(team wire.ChessTeam) string {
	return map[wire.ChessTeam]string{wire.ChessWhite: "white", wire.ChessBlack: "black"}[team]
}

func squareName(s wire.ChessSquare) string {
	if min(s.X, s.Y) < 0 || max(s.X, s.Y) > 7 {
		return ""
	}
	return string([]rune{'a' + s.X, '1' + s.Y})
}

func parseSquare(name string) (wire.ChessSquare, error) {
	if len(name) == 2 {
		s := wire.ChessSquare{X: int32(name[0]|' ') - 'a', Y: int32(name[1]) - '1'}
		if squareName(s) != "" {
			return s, nil
		}
	}
	return wire.ChessSquare{}, invalid("%q is not a square; write one from a1 to h8", name)
}

type chess struct {
	base
	board wire.ObjectID // that the player has joined, or 0
}

func (f *chess) reset() { f.board = 0 }

func (f *chess) received(message wire.Message) {
	switch m := message.(type) {
	case *wire.ChessJoinResponse:
		if m.Team != wire.ChessNoTeam {
			f.board = m.Board
			f.c.emit(ChessEvent{Board: m.Board, What: "joined", Side: sideName(m.Team)})
		}
	case *wire.ChessStart:
		f.c.emit(ChessEvent{Board: m.Board, What: "started", Side: sideName(m.Team)})
	case *wire.ChessOpponentTurn:
		switch m.Type {
		case wire.ChessMoveFromTo:
			f.c.emit(ChessEvent{m.Board, "moved", sideName(m.Team), squareName(m.From), squareName(m.To)})
		case wire.ChessMovePass:
			f.c.emit(ChessEvent{Board: m.Board, What: "passed", Side: sideName(m.Team)})
		default: // the others have messages of their own
		}
	case *wire.ChessOpponentStalemate:
		f.c.emit(ChessEvent{Board: m.Board, What: map[bool]string{true: "draw_offered", false: "draw_withdrawn"}[m.Offered], Side: sideName(m.Team)})
	case *wire.ChessGameOver:
		f.board = 0
		f.c.emit(ChessEvent{Board: m.Board, What: "ended", Side: sideName(m.Winner)})
	}
}

func (c *Client) requireChess() error {
	if err := c.requireState(Playing); err != nil {
		return err
	}
	if c.chess.board == 0 {
		return errors.New("you are not playing chess; join a board first")
	}
	return nil
}

// JoinChess takes a free side of a chess board.
type JoinChess struct{ Board wire.ObjectID }

func (a JoinChess) start(c *Client, r *Request) error {
	if err := c.requireReadyOnline(); err != nil {
		return err
	}
	r.onMessage = func(message wire.Message) {
		switch m, answers := message.(*wire.ChessJoinResponse); {
		case !answers:
		case m.Team == wire.ChessNoTeam:
			r.refuse(errors.New("that board has no free side"))
		default:
			r.complete()
		}
	}
	c.send(&wire.ChessJoin{Board: a.Board, Team: wire.ChessNoTeam})
	return nil
}

// MoveChessPiece makes a move. It ends when the piece has arrived.
type MoveChessPiece struct {
	From, To string `help:"a square, such as e2"`
}

func (a MoveChessPiece) start(c *Client, r *Request) error {
	from, errFrom := parseSquare(a.From)
	to, errTo := parseSquare(a.To)
	if err := errors.Join(errFrom, errTo); err != nil {
		return err
	}
	if err := c.requireChess(); err != nil {
		return err
	}
	r.timeOutAfter(2*useTime, errNoAnswer) // the piece walks there, and may fight
	r.onMessage = func(message wire.Message) {
		switch m, answers := message.(*wire.ChessMoveResponse); {
		case answers && m.Result < 0:
			r.refuse(errors.New(chessRefusal(m.Result)))
		case answers || c.chess.board == 0:
			r.complete()
		}
	}
	c.send(&wire.ChessMove{From: from, To: to})
	return nil
}

func chessRefusal(result wire.ChessResult) string {
	return cmp.Or(map[wire.ChessResult]string{
		wire.ChessNotPlaying: "you are not playing", wire.ChessNotYourTurn: "it is not your turn", wire.ChessNoPiece: "no piece stands there",
		wire.ChessNotYourPiece: "that is not your piece", wire.ChessOwnPieceThere: "one of your pieces stands there",
		wire.ChessIntoCheck: "your king would be in check", wire.ChessBlocked: "a piece is in the way",
	}[result], "that move is not allowed")
}

// OfferDraw offers the opponent a draw, accepts its offer, or withdraws one.
type OfferDraw struct{ On bool }

func (a OfferDraw) start(c *Client, r *Request) error {
	return chessCommand(c, r, &wire.ChessStalemate{Offered: a.On})
}

// PassChess passes the turn.
type PassChess struct{}

func (PassChess) start(c *Client, r *Request) error { return chessCommand(c, r, new(wire.ChessPass)) }

// ResignChess gives up the game.
type ResignChess struct{}

func (ResignChess) start(c *Client, r *Request) error { return chessCommand(c, r, new(wire.ChessQuit)) }

func chessCommand(c *Client, r *Request, m wire.Message) error {
	if err := c.requireChess(); err != nil {
		return err
	}
	return serverCommand{m}.start(c, r)
}

func chessAPI() []Entry {
	return []Entry{
		event("Something has happened in the player's game of chess.", ChessEvent.text),
		action("join_chess", "Takes a free side of a chess board.", JoinChess{}, RateRequest),
		action("move_chess_piece", "Makes a move.", MoveChessPiece{}, RateRequest),
		action("offer_draw", "Offers or accepts a draw, or withdraws the offer.", OfferDraw{}, RateRequest),
		action("pass_chess", "Passes the turn.", PassChess{}, RateRequest),
		action("resign_chess", "Gives up the game.", ResignChess{}, RateRequest),
	}
}
