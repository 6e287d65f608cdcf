package names

// The lists are named after the types of package record.
const (
	MotionCommand List = `Invalid Cancel=80000A2 CreateShortcutToSelected=80000A9 EnterChat=80000B5 ToggleChat SavePosition
		UseSelected=90000A3 AutosortSelected DropSelected GiveSelected SplitSelected ExamineSelected
		PreviousCompassItem=90000AA NextCompassItem ClosestCompassItem PreviousSelection LastAttacker
		PreviousFellow NextFellow ToggleCombat OptionsPanel=90000B8 ResetView FloorView=90000C0
		PreviousItem=90000C2 NextItem ClosestItem MapView=90000C6 AutoRun DecreasePowerSetting
		IncreasePowerSetting FirstPersonView=90000D5 AllegiancePanel FellowshipPanel SpellbookPanel
		SpellComponentsPanel HousePanel AttributesPanel SkillsPanel MapPanel InventoryPanel
		CaptureScreenshotToFile=90000E7 AutoCreateShortcuts=90000FE AutoRepeatAttacks AutoTarget
		AdvancedCombatInterface IgnoreAllegianceRequests IgnoreFellowshipRequests InvertMouseLook
		LetPlayersGiveYouItems AutoTrackCombatTargets DisplayTooltips AttemptToDeceivePlayers
		RunAsDefaultMovement StayInChatModeAfterSend RightClickToMouseLook VividTargetIndicator SelectSelf
		PreviousMonster=9000110 ClosestMonster NextPlayer PreviousPlayer ClosestPlayer TradePanel=900011D
		CharacterOptionsPanel=9000154 SoundAndGraphicsPanel HelpfulSpellsPanel HarmfulSpellsPanel
		CharacterInformationPanel LinkStatusPanel VitaePanel ShareFellowshipXP ShareFellowshipLoot
		AcceptCorpseLooting IgnoreTradeRequests DisableWeather DisableHouseEffect SideBySideVitals
		ShowRadarCoordinates ShowSpellDurations MuteOnLosingFocus AllegianceChat=9000168
		AutomaticallyAcceptFellowshipRequests Reply MonarchReply PatronReply
		ToggleCraftingChanceOfSuccessDialog UseClosestUnopenedCorpse UseNextUnopenedCorpse IssueSlashCommand
		MouseLook=C0000C1 HighAttack=D0000B2 MediumAttack LowAttack CameraLeftRotate=D0000BA
		CameraRightRotate CameraRaise CameraLower CameraCloser CameraFarther ShiftView=D0000C5 Hop=1000004A
		Jumpup ChestBeat=1000004D TippedLeft TippedRight FallDown Twitch1 Twitch2 Twitch3 Twitch4
		StaggerBackward StaggerForward Sanctuary ThrustMed ThrustLow ThrustHigh SlashHigh SlashMed SlashLow
		BackhandHigh BackhandMed BackhandLow Shoot AttackHigh1 AttackMed1 AttackLow1 AttackHigh2 AttackMed2
		AttackLow2 AttackHigh3 AttackMed3 AttackLow3 HeadThrow FistSlam BreatheFlame SpinAttack
		MagicPowerUp01 MagicPowerUp02 MagicPowerUp03 MagicPowerUp04 MagicPowerUp05 MagicPowerUp06
		MagicPowerUp07 MagicPowerUp08 MagicPowerUp09 MagicPowerUp10 EnterGame=1000009C ExitGame OnCreation
		OnDestruction EnterPortal ExitPortal SpecialAttack1=100000CD SpecialAttack2 SpecialAttack3
		MissileAttack1 MissileAttack2 MissileAttack3 Blink=100000E2 Bite SkillHealSelf=1000010E
		SkillHealOther LogOut=1000011E DoubleSlashLow DoubleSlashMed DoubleSlashHigh TripleSlashLow
		TripleSlashMed TripleSlashHigh DoubleThrustLow DoubleThrustMed DoubleThrustHigh TripleThrustLow
		TripleThrustMed TripleThrustHigh MagicPowerUp01Purple MagicPowerUp02Purple MagicPowerUp03Purple
		MagicPowerUp04Purple MagicPowerUp05Purple MagicPowerUp06Purple MagicPowerUp07Purple
		MagicPowerUp08Purple MagicPowerUp09Purple MagicPowerUp10Purple HouseRecall=1000013A
		LifestoneRecall=10000153 Fishing=10000165 MarketplaceRecall EnterPKLite
		AllegianceHometownRecall=10000171 PKArenaRecall OffhandSlashHigh OffhandSlashMed OffhandSlashLow
		OffhandThrustHigh OffhandThrustMed OffhandThrustLow OffhandDoubleSlashLow OffhandDoubleSlashMed
		OffhandDoubleSlashHigh OffhandTripleSlashLow OffhandTripleSlashMed OffhandTripleSlashHigh
		OffhandDoubleThrustLow OffhandDoubleThrustMed OffhandDoubleThrustHigh OffhandTripleThrustLow
		OffhandTripleThrustMed OffhandTripleThrustHigh OffhandKick AttackHigh4 AttackMed4 AttackLow4
		AttackHigh5 AttackMed5 AttackLow5 AttackHigh6 AttackMed6 AttackLow6 PunchFastHigh PunchFastMed
		PunchFastLow PunchSlowHigh PunchSlowMed PunchSlowLow OffhandPunchFastHigh OffhandPunchFastMed
		OffhandPunchFastLow OffhandPunchSlowHigh OffhandPunchSlowMed OffhandPunchSlowLow WoahDuplicate2
		YMCA=1200009B Flatulence=120000D4 Demonet=120000DF Cheer=1300004C ShakeFist=13000079 Beckon
		BeSeeingYou BlowKiss BowDeep ClapHands Cry Laugh MimeEat MimeDrink Nod Point ShakeHead Shrug Wave
		Akimbo HeartyLaugh Salute ScratchHead SmackHead TapFoot WaveHigh WaveLow YawnStretch Cringe Kneel
		Plead Shiver Shoo Slouch Spit Surrender Woah Winded Pray=130000CA Mock Teapot WarmHands=13000119
		Helper=13000135 NudgeLeft=1300014A NudgeRight PointLeft PointRight PointDown Knock ScanHorizon
		DrudgeDance HaveASeat StopTurning=2000003A Jump=2500003B Stop=40000004 Fallen=40000008 Interpolating
		Hover On Off Dead=40000011 Falling=40000015 Reload Unload Pickup StoreInBackpack Eat Drink Reading
		JumpCharging AimLevel AimHigh15 AimHigh30 AimHigh45 AimHigh60 AimHigh75 AimHigh90 AimLow15 AimLow30
		AimLow45 AimLow60 AimLow75 AimLow90 MagicBlast MagicSelfHead MagicSelfHeart MagicBonus MagicClap
		MagicHarm MagicHeal MagicThrowMissile MagicRecoilMissile MagicPenalty MagicTransfer MagicVision
		MagicEnchantItem MagicPortal MagicPray CastSpell=400000D3 UseMagicStaff=400000E0 UseMagicWand
		TwitchSubstate1=400000E4 TwitchSubstate2 TwitchSubstate3 Pickup5=40000136 Pickup10 Pickup15 Pickup20
		Ready=41000003 Crouch=41000012 Sitting Sleeping ATOYOT=420000F9 ShakeFistState=430000EA PrayState
		BowDeepState ClapHandsState CrossArmsState ShiverState PointState WaveState AkimboState SaluteState
		ScratchHeadState TapFootState LeanState KneelState PleadState SlouchState=430000FA SurrenderState
		WoahState WindedState SnowAngelState=43000118 CurtseyState=4300011A AFKState MeditateState
		SitState=4300013D SitCrossleggedState SitBackState PointLeftState PointRightState TalktotheHandState
		PointDownState DrudgeDanceState PossumState ReadState ThinkerState HaveASeatState AtEaseState
		RunForward=44000007 WalkForward=45000005 WalkBackwards TurnRight=6500000D TurnLeft SideStepRight
		SideStepLeft HandCombat=8000003C NonCombat SwordCombat BowCombat SwordShieldCombat CrossbowCombat
		UnusedCombat SlingCombat TwoHandedSwordCombat TwoHandedStaffCombat DualWieldCombat
		ThrownWeaponCombat Graze Magic BowNoAmmo=800000E8 CrossBowNoAmmo AtlatlCombat=8000013B
		ThrownShieldCombat HoldRun=85000001 HoldSidestep`
)
