package wire

// ConfirmationRequest is the server's question, to be answered with yes or no. ACE waits 30 seconds.
type ConfirmationRequest struct {
	EventHeader
	Type    ConfirmationType
	Context uint32 // tells questions of one type apart
	Text    string // for an oath or a fellowship, only the name of who asks
}

func (m *ConfirmationRequest) code(c *coder) {
	u32(c, &m.Type)
	u32(c, &m.Context)
	text(c, &m.Text)
}

// ConfirmationResponse is the client's answer to a [ConfirmationRequest].
type ConfirmationResponse struct {
	ActionHeader
	Type     ConfirmationType
	Context  uint32
	Accepted bool
}

func (m *ConfirmationResponse) code(c *coder) {
	u32(c, &m.Type)
	u32(c, &m.Context)
	bool32(c, &m.Accepted)
}

// ConfirmationDone is the server's word that a [ConfirmationRequest] can no longer be answered.
type ConfirmationDone struct {
	EventHeader
	Type    ConfirmationType
	Context uint32
}

func (m *ConfirmationDone) code(c *coder) {
	u32(c, &m.Type)
	u32(c, &m.Context)
}

// ConfirmationType says what a question is about.
type ConfirmationType uint32

// The values of [ConfirmationType].
const (
	ConfirmAllegiance   ConfirmationType = 1
	ConfirmSkill        ConfirmationType = 2
	ConfirmAttribute    ConfirmationType = 3
	ConfirmFellowship   ConfirmationType = 4
	ConfirmCraft        ConfirmationType = 5
	ConfirmAugmentation ConfirmationType = 6
	ConfirmYesNo        ConfirmationType = 7
)
