package names

// The lists are named after the types of package record.
const (
	PixelFormat List = `UNKNOWN R8G8B8=14 A8R8G8B8 X8R8G8B8 R5G6B5 X1R5G5B5 A1R5G5B5 A4R4G4B4 R3G3B2 A8 A8R3G3B2 X4R4G4B4
		A2B10G10R10 A8B8G8R8 X8B8G8R8 A2R10G10B10=23 A8P8=28 P8 L8=32 A8L8 A4L4 V8U8=3C L6V5U5 X8L8V8U8
		Q8W8V8U8 V16U16 A2W10V10U10=43 D16_LOCKABLE=46 D32 D15S1=49 D24S8=4B D24X8=4D D24X4S4=4F D16
		VERTEXDATA=64 INDEX16 INDEX32 CUSTOM_R8G8B8A8=F0 CUSTOM_A8B8G8R8 CUSTOM_B8G8R8 CUSTOM_LSCAPE_R8G8B8
		CUSTOM_LSCAPE_ALPHA CUSTOM_RAW_JPEG=1F4 DXT1=31545844 DXT2=32545844 YUY2=32595559 DXT3=33545844
		DXT4=34545844 DXT5=35545844 G8R8_G8B8=42475247 R8G8_B8G8=47424752 UYVY=59565955 INVALID=7FFFFFFF`

	GfxObjFlags List = `HasPhysics=1 HasDrawing=2 Unknown=4 HasDIDDegrade=8`

	SetupFlags List = `HasParent=1 HasDefaultScale=2 AllowFreeHeading=4 HasPhysicsBSP=8`

	RegionParts List = `HasSoundInfo=1 HasSceneInfo=2 HasSkyInfo=10 HasRegionMisc=200`

	Stippling List = `Positive=1 Negative=2 NoPosUVs=4 NoNegUVs=8`

	Sides List = `One Both Separate`

	TerrainKind List = `BarrenRock Grassland Ice LushGrass MarshSparseSwamp MudRichDirt ObsidianPlain PackedDirt PatchyDirt
		PatchyGrassland SandYellow SandGrey SandRockStrewn SedimentaryRock SemiBarrenRock Snow WaterRunning
		WaterStandingFresh WaterShallowSea WaterShallowStillSea WaterDeepSea ForestFloor FauxWaterRunning
		SeaSlime Argila Volcano1 Volcano2 BlueIce Moss DarkMoss Olthoi DesolateLands RoadType`

	PortalFlags List = `ExactMatch=1 PortalSide=2`

	EnvCellFlags List = `SeenOutside=1 HasStaticObjs=2 HasRestrictionObj=8`

	AnimationFlags List = `PosFrames=1`

	MotionDataFlags List = `HasVelocity=1 HasOmega=2`

	HookType List = `NoOp Sound SoundTable Attack AnimationDone ReplaceObject Ethereal TransparentPart Luminous
		LuminousPart Diffuse DiffusePart Scale CreateParticle DestroyParticle StopParticle NoDraw
		DefaultScript DefaultScriptPart CallPES Transparent SoundTweaked SetOmega TextureVelocity
		TextureVelocityPart SetLight CreateBlockingParticle`

	HookDirection List = `Both Forward Unknown=FFFFFFFE Backward`

	ParentLocation List = `None RightHand LeftHand Shield Belt Quiver Hearldry Mouth LeftWeapon LeftUnarmed`

	Placement List = `Default RightHandCombat RightHandNonCombat LeftHand Belt Quiver Shield LeftWeapon LeftUnarmed
		SpecialCrowssbowBolt=33 MissileFlight Resting=65 Other Hook Random1=79 Random2 Random3 Random4
		Random5 Random6 Random7 Random8 Random9 Random10`

	SurfaceType List = `Base1Solid=1 Base1Image=2 Base1ClipMap=4 Translucent=10 Diffuse=20 Luminous=40 Alpha=100
		InvAlpha=200 Additive=10000 Detail=20000 Gouraud=10000000 Stippled=40000000 Perspective=80000000`

	TextureType List = `Undefined=1 Texture2D Texture3D Cube Movie2D`

	EmitterType List = `Unknown BirthratePerSec BirthratePerMeter`

	ParticleType List = `Unknown Still LocalVelocity ParabolicLVGA ParabolicLVGAGR Swarm Explode Implode ParabolicLVLA
		ParabolicLVLALR ParabolicGVGA ParabolicGVGAGR GlobalVelocity`

	SkillID List = `Axe=1 Bow Crossbow Dagger Mace MeleeDefense MissileDefense Sling Spear Staff Sword ThrownWeapons
		UnarmedCombat ArcaneLore MagicDefense ManaConversion Spellcraft ItemTinkering AssessPerson Deception
		Healing Jump Lockpick Run Awareness ArmorRepair AssessCreature WeaponTinkering ArmorTinkering
		MagicItemTinkering CreatureEnchantment ItemEnchantment LifeMagic WarMagic Leadership Loyalty
		Fletching Alchemy Cooking Salvaging TwoHandedCombat Gearcraft VoidMagic HeavyWeapons LightWeapons
		FinesseWeapons MissleWeapons Shield DualWield Recklessness SneakAttack DirtyFighting Challenge
		Summoning`

	SkillCategory List = `Undefined Combat Other Magic`

	AttributeID List = `Strength=1 Endurance Quickness Coordination Focus Self`

	MagicSchool List = `None WarMagic LifeMagic ItemEnchantment CreatureEnchantment VoidMagic`

	//nolint:misspell // the game's own spelling
	SpellFlags List = `Resistable=1 PKSensitive=2 Beneficial=4 SelfTargeted=8 Reversed=10 NotIndoor=20 NotOutdoor=40
		NotResearchable=80 Projectile=100 CreatureSpell=200 ExcludedFromItemDescriptions=400
		IgnoresManaConversion=800 NonTrackingProjectile=1000 FellowshipSpell=2000 FastCast=4000
		IndoorLongRange=8000 DamageOverTime=10000`

	SpellType List = `Undef Enchantment Projectile Boost Transfer PortalLink PortalRecall PortalSummon PortalSending
		Dispel LifeProjectile FellowBoost FellowEnchantment FellowPortalSending FellowDispel
		EnchantmentProjectile`

	ComponentType List = `Undef Scarab Herb Powder Potion Talisman Taper PotionPea`

	ItemType List = `MeleeWeapon=1 Armor=2 Clothing=4 Jewelry=8 Creature=10 Food=20 Money=40 Misc=80 MissileWeapon=100
		Container=200 Useless=400 Gem=800 SpellComponents=1000 Writable=2000 Key=4000 Caster=8000
		Portal=10000 Lockable=20000 PromissoryNote=40000 ManaStone=80000 Service=100000
		MagicWieldable=200000 CraftCookingBase=400000 CraftAlchemyBase=800000 CraftFletchingBase=2000000
		CraftAlchemyIntermediate=4000000 CraftFletchingIntermediate=8000000 LifeStone=10000000
		TinkeringTool=20000000 TinkeringMaterial=40000000 Gameboard=80000000`

	AttackHeight List = `High=1 Medium Low`

	AttackType List = `Punch=1 Thrust=2 Slash=4 Kick=8 OffhandPunch=10 DoubleSlash=20 TripleSlash=40 DoubleThrust=80
		TripleThrust=100 OffhandThrust=200 OffhandSlash=400 OffhandDoubleSlash=800 OffhandTripleSlash=1000
		OffhandDoubleThrust=2000 OffhandTripleThrust=4000`

	DeviceType List = `Invalid Keyboard Mouse Joystick Virtual`

	ToggleType List = `Invalid Momentary Toggle Impulse AutoRepeat Continuous`

	MaterialDataType List = `WaveForm=3E8 Color=7D0 Texture=BB8 Bool=FA0 TexturePtr=2710`

	PropertyType List = `Invalid Bool Integer LongInteger Float Vector Color String StringInfo Enum DataId Waveform
		InstanceId Position TimeStamp Bitfield32 Bitfield64 Array Struct StringToken PropertyName TriState`

	PropertyGroup List = `Invalid UICoreButton UICoreBrowser UICoreColorPicker UICoreComboBox UICoreContextMenu UICoreDialog
		UICoreDragbar UICoreElement UICoreField UICoreFrame UICoreGroupBox UICoreListBox UICoreMenu
		UICoreMeter UICorePanel UICoreResizebar UICoreScrollable UICoreScrollbar UICoreText UICoreViewport
		GameplayOptions=16 Wb_AllWorkspaces Wb_Avatar Wb_Camera Wb_CursorSelection Wb_DungeonWorkspace
		Wb_EntityWorkspace Wb_Grid Wb_Misc Wb_RenderOptions Wb_WorldWorkspace Tools Physics Ethereal Link
		PregameUI=10000001 GameUI SmartBoxWrapper`

	IncorporationFlags List = `PassToChildren=1 X=2 Y=4 Width=8 Height=10 ZLevel=20`

	MediaType List = `Undef Movie Alpha Animation Cursor Image Jump Message Pause Sound State Fade Stretch`

	UIState List = `Undef Normal Normal_rollover Normal_pressed Normal_focussed Normal_activated Highlight
		Highlight_rollover Highlight_pressed Drag_rollover_accept Drag_rollover_reject Closed Open Ghosted
		Unencumbered Encumbered Heavily_encumbered Connection_good Connection_uncertain Connection_bad
		Connection_disconnected Csm_highlight Csm_normal Csm_ghosted Dialog_pending_true
		Dialog_pending_false Talkfocus_highlight=10000001 MeleeCombat=10000003 MissileCombat
		HideDetail=10000006 ShowDetail Abuse_PageOne Abuse_PageTwo Abuse_PageThree ObjectSelected
		StackedItemSelected StackedItem UrgentAssistance_PageOne UrgentAssistance_PageTwo
		UrgentAssistance_PageThree StatManagement_Footer_Default StatManagement_Footer_Text
		StatManagement_Footer_Meter Buffed Unselected=10000016 Selected Unlocked Locked Inactive Active
		ItemSlot_Empty ItemSlot_Filled Aluvian=10000021 Gharundim Sho Viamont Heritage Profession Skills
		Appearance Town Summary Custom Bow_hunter Life_caster War_mage Wayfarer Soldier Swashbuckler
		Create_normal Create_admin Holtburg Sanamar Yaraq Shoushi Frame1 Frame2 Frame3 Inprogress Done
		IntroVideo=1000003E ItemSlot_DragOver_Normal ItemSlot_DragOver_Accept ItemSlot_DragOver_Reject
		JumpMode MeleeMode MissileMode DDDMode ItemSlot_DragOver_DropIn Maximized Minimized
		Uninscribed=10000050 Create_envoy=10000053 Online Offline IsCharacter IsAccount Shadow Penumbraen
		Gearknight Undead Empyrean Olthoi Olthoiacid Auntumerok Lugian LockedUI=10000063 UnlockedUI`

	DrawMode List = `Undefined Normal Overlay Alphablend`
)
