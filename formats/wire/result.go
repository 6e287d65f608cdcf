package wire

// WeenieError is the server's notice by number. Many are no errors.
type WeenieError struct {
	EventHeader
	Code ErrorCode
}

func (m *WeenieError) code(c *coder) { u32(c, &m.Code) }

// WeenieErrorWithString is a [WeenieError] whose wording has a gap to fill.
type WeenieErrorWithString struct {
	EventHeader
	Code ErrorCode
	Text string
}

func (m *WeenieErrorWithString) code(c *coder) {
	u32(c, &m.Code)
	text(c, &m.Text)
}

// ErrorCode is the number of a notice or of a failure. There are hundreds; those named here come up in ordinary play.
type ErrorCode uint32

// The values of [ErrorCode].
const (
	CodeNone               ErrorCode = 0
	CodeTooBusy            ErrorCode = 0x1D
	CodeCancelled          ErrorCode = 0x36
	CodeTeleported         ErrorCode = 0x3C
	CodeEnteredChannel     ErrorCode = 0x51B
	CodeLeftChannel        ErrorCode = 0x51C
	CodeTurbineChatEnabled ErrorCode = 0x51D

	CodeCharacterNotAvailable ErrorCode = 0x52B
)
