package wire

// AbandonContract is the client's request to give up a contract.
type AbandonContract struct {
	ActionHeader
	Contract uint32 // a key of the contract table
}

func (m *AbandonContract) code(c *coder) { u32(c, &m.Contract) }

// ContractTable is the server's list of the player's contracts.
type ContractTable struct {
	EventHeader
	Contracts Table[uint32, Contract]
}

func (m *ContractTable) code(c *coder) { table(c, &m.Contracts, contract) }

// ContractUpdate is the server's word that one contract has begun, moved on or gone.
type ContractUpdate struct {
	EventHeader
	Contract Contract
	Deleted  bool
	Shown    bool // it is now the one to display
}

func (m *ContractUpdate) code(c *coder) {
	contract(c, &m.Contract)
	bool32(c, &m.Deleted)
	bool32(c, &m.Shown)
}

// Contract is the player's progress with a quest.
type Contract struct {
	Version   uint32
	ID        uint32 // a key of the contract table
	Stage     ContractStage
	TimeLeft  float64 // seconds until its timer runs out
	RepeatsIn float64 // seconds until it can be done again
}

func contract(c *coder, m *Contract) {
	u32(c, &m.Version)
	u32(c, &m.ID)
	u32(c, &m.Stage)
	f64(c, &m.TimeLeft)
	f64(c, &m.RepeatsIn)
}

// ContractStage says how far a contract has come.
type ContractStage uint32

// The values of [ContractStage].
const (
	ContractAvailable  ContractStage = 1
	ContractInProgress ContractStage = 2
	ContractDone       ContractStage = 3
	ContractCounting   ContractStage = 4 // plus the steps done
)
