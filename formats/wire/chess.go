package wire

// ChessJoin is the client's request to play at a board.
type ChessJoin struct {
	ActionHeader
	Board ObjectID
	Team  ChessTeam // ACE ignores it
}

func (m *ChessJoin) code(c *coder) {
	u32(c, &m.Board)
	u32(c, &m.Team)
}

// ChessQuit is the client's request to resign.
type ChessQuit struct{ ActionHeader }

func (*ChessQuit) code(*coder) {}

// ChessMove is the client's request to move a piece.
type ChessMove struct {
	ActionHeader
	From ChessSquare
	To   ChessSquare
}

func (m *ChessMove) code(c *coder) {
	chessSquare(c, &m.From)
	chessSquare(c, &m.To)
}

// ChessPass is the client's request to pass its turn.
type ChessPass struct{ ActionHeader }

func (*ChessPass) code(*coder) {}

// ChessStalemate is the client's offer of a draw, or its withdrawal.
type ChessStalemate struct {
	ActionHeader
	Offered bool
}

func (m *ChessStalemate) code(c *coder) { bool32(c, &m.Offered) }

// ChessJoinResponse is the server's answer to [ChessJoin].
type ChessJoinResponse struct {
	EventHeader
	Board ObjectID
	Team  ChessTeam // [ChessNoTeam] for a refusal
}

func (m *ChessJoinResponse) code(c *coder) {
	u32(c, &m.Board)
	u32(c, &m.Team)
}

// ChessStart is the server's word that a game has begun.
type ChessStart struct {
	EventHeader
	Board ObjectID
	Team  ChessTeam // which moves first
}

func (m *ChessStart) code(c *coder) {
	u32(c, &m.Board)
	u32(c, &m.Team)
}

// ChessMoveResponse is the server's answer to [ChessMove].
type ChessMoveResponse struct {
	EventHeader
	Board  ObjectID
	Result ChessResult
}

func (m *ChessMoveResponse) code(c *coder) {
	u32(c, &m.Board)
	u32(c, &m.Result)
}

// ChessOpponentTurn is the server's report of the other player's move.
type ChessOpponentTurn struct {
	EventHeader
	Board    ObjectID
	Team     ChessTeam
	Type     ChessMoveType
	Opponent ObjectID
	From     ChessSquare // only with [ChessMoveFromTo]
	To       ChessSquare // also with [ChessMoveTo]
	Piece    ObjectID    // only with [ChessMoveSelect]
}

func (m *ChessOpponentTurn) code(c *coder) {
	u32(c, &m.Board)
	u32(c, &m.Team)
	u32(c, &m.Type)
	u32(c, &m.Opponent)
	switch m.Type {
	case ChessMoveTo:
		chessSquare(c, &m.To)
	case ChessMoveFromTo:
		each(c, chessSquare, &m.From, &m.To)
	case ChessMoveSelect:
		u32(c, &m.Piece)
	}
}

// ChessOpponentStalemate is the server's report of the other player's [ChessStalemate].
type ChessOpponentStalemate struct {
	EventHeader
	Board   ObjectID
	Team    ChessTeam
	Offered bool
}

func (m *ChessOpponentStalemate) code(c *coder) {
	u32(c, &m.Board)
	u32(c, &m.Team)
	bool32(c, &m.Offered)
}

// ChessGameOver is the server's word that a game has ended.
type ChessGameOver struct {
	EventHeader
	Board  ObjectID
	Winner ChessTeam // negative if neither has won
}

func (m *ChessGameOver) code(c *coder) {
	u32(c, &m.Board)
	u32(c, &m.Winner)
}

// ChessSquare is a square of the board.
type ChessSquare struct {
	X int32 // from 0 to 7
	Y int32 // from 0 to 7
}

func chessSquare(c *coder, m *ChessSquare) {
	u32(c, &m.X)
	u32(c, &m.Y)
}

// ChessTeam is a side in a game.
type ChessTeam int32

// The values of [ChessTeam].
const (
	ChessNoTeam ChessTeam = -1
	ChessWhite  ChessTeam = 0
	ChessBlack  ChessTeam = 1
)

// ChessMoveType says what a turn consists of.
type ChessMoveType int32

// The values of [ChessMoveType].
const (
	ChessMovePass      ChessMoveType = 1
	ChessMoveResign    ChessMoveType = 2
	ChessMoveStalemate ChessMoveType = 3
	ChessMoveTo        ChessMoveType = 4
	ChessMoveFromTo    ChessMoveType = 5
	ChessMoveSelect    ChessMoveType = 6
)

// ChessResult says what became of a move. A refusal is negative, and a success may have several bits.
type ChessResult int32

// The values of [ChessResult].
const (
	ChessMoved              ChessResult = 0x1
	ChessCaptured           ChessResult = 0x2
	ChessCheck              ChessResult = 0x400
	ChessCheckmate          ChessResult = 0x800
	ChessPromoted           ChessResult = 0x1000
	ChessInvalidCommand     ChessResult = -1
	ChessNotPlaying         ChessResult = -2
	ChessNotYourTurn        ChessResult = -3
	ChessWrongDirection     ChessResult = -100
	ChessWrongDistance      ChessResult = -101
	ChessNoPiece            ChessResult = -102
	ChessNotYourPiece       ChessResult = -103
	ChessWrongDestination   ChessResult = -104
	ChessOwnPieceThere      ChessResult = -105
	ChessIntoCheck          ChessResult = -106
	ChessBlocked            ChessResult = -107
	ChessCastleOutOfCheck   ChessResult = -108
	ChessCastleThroughCheck ChessResult = -109
	ChessCastleAfterMoving  ChessResult = -110
	ChessInvalidBoard       ChessResult = -111
)
