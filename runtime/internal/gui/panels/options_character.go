package panels

import (
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
)

// characterOptions is the page of the options that a server keeps.
type characterOptions struct{}

func (characterOptions) OptionsTab() string { return "Character" }

func (characterOptions) DrawInOptions(e *Env) {
	e.Disabled(e.IsReplay(), func() {
		e.Heading("Other players")
		drawOptions(e,
			wire.OptionIgnoreFellowship, wire.OptionAcceptFellowship, wire.OptionShareExperience, wire.OptionShareLoot, wire.OptionIgnoreAllegiance,
			wire.OptionAllegianceLogons, wire.OptionIgnoreTrade, wire.OptionAcceptGifts, wire.OptionAcceptLootPermits, wire.OptionAppearOffline,
		)
		e.Heading("Chat")
		drawOptions(e,
			wire.OptionHearGeneral, wire.OptionHearTrade, wire.OptionHearLFG, wire.OptionHearRoleplay, wire.OptionHearAllegiance,
			wire.OptionHearSociety, wire.OptionHearPKDeaths,
		)
		e.Heading("Combat and items")
		drawOptions(e,
			wire.OptionRepeatAttacks, wire.OptionCharge, wire.OptionLeadTargets, wire.OptionFastMissiles, wire.OptionCraftDialog, wire.OptionConfirmRares,
		)
		e.Heading("The world")
		drawOptions(e, wire.OptionAlwaysDay)
		e.Heading("What others see")
		drawOptions(e,
			wire.OptionShowHelm, wire.OptionShowCloak, wire.OptionDeceive, wire.OptionShowBirth, wire.OptionShowAge, wire.OptionShowDeaths,
			wire.OptionShowTitleCount, wire.OptionShowChessRank, wire.OptionShowFishing,
		)
	})
}

func drawOptions(e *Env, options ...wire.Option) {
	for _, option := range options {
		_, label := client.DescribeOption(option)
		e.actionCheckbox(label, e.Client.Options().Has(option), func(on bool) client.Action { return client.SetOption{Option: option, On: on} })
	}
}
