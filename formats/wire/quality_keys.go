package wire

// The keys of 32-bit numbers that come up in play.
const (
	IntItemType                           IntProperty = 1
	IntCreatureType                       IntProperty = 2
	IntCoverage                           IntProperty = 4
	IntBurden                             IntProperty = 5
	IntItemCapacity                       IntProperty = 6
	IntContainerCapacity                  IntProperty = 7
	IntValidSlots                         IntProperty = 9
	IntWieldedSlots                       IntProperty = 10
	IntMaxStackSize                       IntProperty = 11
	IntStackSize                          IntProperty = 12
	IntUnitBurden                         IntProperty = 13
	IntUnitValue                          IntProperty = 15
	IntUsable                             IntProperty = 16
	IntRareID                             IntProperty = 17
	IntIconEffects                        IntProperty = 18
	IntValue                              IntProperty = 19
	IntCoins                              IntProperty = 20
	IntTotalSkillCredits                  IntProperty = 23
	IntSkillCredits                       IntProperty = 24
	IntLevel                              IntProperty = 25
	IntAccountRequirements                IntProperty = 26
	IntArmorLevel                         IntProperty = 28
	IntAllegianceRank                     IntProperty = 30
	IntBonded                             IntProperty = 33
	IntAllegianceFollowers                IntProperty = 35
	IntResistMagic                        IntProperty = 36
	IntResistLockpick                     IntProperty = 38
	IntCombatMode                         IntProperty = 40
	IntNumDeaths                          IntProperty = 43
	IntDamage                             IntProperty = 44
	IntDamageType                         IntProperty = 45
	IntCombatStyle                        IntProperty = 46
	IntAttackType                         IntProperty = 47
	IntWeaponSkill                        IntProperty = 48
	IntWeaponTime                         IntProperty = 49
	IntAmmoType                           IntProperty = 50
	IntCombatUse                          IntProperty = 51
	IntPlacementPosition                  IntProperty = 53
	IntMinLevel                           IntProperty = 86
	IntMaxLevel                           IntProperty = 87
	IntBoostedVital                       IntProperty = 89
	IntBoostValue                         IntProperty = 90
	IntMaxStructure                       IntProperty = 91
	IntStructure                          IntProperty = 92
	IntTargetType                         IntProperty = 94
	IntRadarColor                         IntProperty = 95
	IntCreationTimestamp                  IntProperty = 98 // Unix seconds
	IntWorkmanship                        IntProperty = 105
	IntSpellcraft                         IntProperty = 106
	IntItemMana                           IntProperty = 107
	IntItemMaxMana                        IntProperty = 108
	IntItemDifficulty                     IntProperty = 109
	IntItemAllegianceRankLimit            IntProperty = 110
	IntPortalBitmask                      IntProperty = 111
	IntGender                             IntProperty = 113
	IntAttuned                            IntProperty = 114
	IntItemSkillLevelLimit                IntProperty = 115
	IntItemManaCost                       IntProperty = 117
	IntAge                                IntProperty = 125 // seconds played
	IntVitaePool                          IntProperty = 129
	IntMaterial                           IntProperty = 131
	IntRadarBehavior                      IntProperty = 133
	IntPlayerKillerStatus                 IntProperty = 134
	IntDeathLevel                         IntProperty = 139
	IntHookType                           IntProperty = 151
	IntHookItemType                       IntProperty = 152
	IntHouseType                          IntProperty = 155
	IntWieldRequirement                   IntProperty = 158
	IntWieldStat                          IntProperty = 159
	IntWieldDifficulty                    IntProperty = 160
	IntSlayerCreatureType                 IntProperty = 166
	IntNumItemsInMaterial                 IntProperty = 170
	IntNumTimesTinkered                   IntProperty = 171
	IntAppraisalLongDescDecoration        IntProperty = 172
	IntAppraisalLockpickSuccessPercent    IntProperty = 173
	IntAppraisalPages                     IntProperty = 174
	IntAppraisalMaxPages                  IntProperty = 175
	IntAppraisalItemSkill                 IntProperty = 176
	IntGemCount                           IntProperty = 177
	IntGemType                            IntProperty = 178
	IntImbuedEffect                       IntProperty = 179
	IntChessRank                          IntProperty = 181
	IntHeritage                           IntProperty = 188
	IntFishingSkill                       IntProperty = 192
	IntNumKeys                            IntProperty = 193
	IntHousePurchaseTimestamp             IntProperty = 199
	IntElementalDamageBonus               IntProperty = 204
	IntAugmentationExtraPackSlot          IntProperty = 229
	IntCarryingAugmentations              IntProperty = 230
	IntAugmentationLessDeathItemLoss      IntProperty = 231
	IntAugmentationSpellsRemainPastDeath  IntProperty = 232
	IntAugmentationBonusSalvage           IntProperty = 235
	IntAugmentationIncreasedSpellDuration IntProperty = 238
	IntItemAttributeLimit                 IntProperty = 257
	IntItemAttributeLevelLimit            IntProperty = 258
	IntItemAttribute2ndLimit              IntProperty = 259
	IntItemAttribute2ndLevelLimit         IntProperty = 260
	IntCharacterTitleID                   IntProperty = 261
	IntNumCharacterTitles                 IntProperty = 262
	IntResistanceModifierType             IntProperty = 263
	IntEquipmentSetID                     IntProperty = 265
	IntLifespan                           IntProperty = 267 // seconds
	IntRemainingLifespan                  IntProperty = 268 // seconds
	IntWieldRequirement2                  IntProperty = 270
	IntWieldStat2                         IntProperty = 271
	IntWieldDifficulty2                   IntProperty = 272
	IntWieldRequirement3                  IntProperty = 273
	IntWieldStat3                         IntProperty = 274
	IntWieldDifficulty3                   IntProperty = 275
	IntWieldRequirement4                  IntProperty = 276
	IntWieldStat4                         IntProperty = 277
	IntWieldDifficulty4                   IntProperty = 278
	IntUnique                             IntProperty = 279
	IntSharedCooldown                     IntProperty = 280
	IntFaction1Bits                       IntProperty = 281
	IntSocietyRankCelhan                  IntProperty = 287
	IntSocietyRankEldweb                  IntProperty = 288
	IntSocietyRankRadblo                  IntProperty = 289
	IntCleaving                           IntProperty = 292
	IntAugmentationInfusedCreatureMagic   IntProperty = 294
	IntAugmentationInfusedItemMagic       IntProperty = 295
	IntAugmentationInfusedLifeMagic       IntProperty = 296
	IntAugmentationInfusedWarMagic        IntProperty = 297
	IntAugmentationSkilledMelee           IntProperty = 300
	IntAugmentationSkilledMissile         IntProperty = 301
	IntAugmentationSkilledMagic           IntProperty = 302
	IntImbuedEffect2                      IntProperty = 303
	IntImbuedEffect3                      IntProperty = 304
	IntImbuedEffect4                      IntProperty = 305
	IntImbuedEffect5                      IntProperty = 306
	IntDamageRating                       IntProperty = 307
	IntDamageResistRating                 IntProperty = 308
	IntCritRating                         IntProperty = 313
	IntCritDamageRating                   IntProperty = 314
	IntCritResistRating                   IntProperty = 315
	IntCritDamageResistRating             IntProperty = 316
	IntHealingResistRating                IntProperty = 317
	IntItemMaxLevel                       IntProperty = 319
	IntItemExperienceStyle                IntProperty = 320
	IntAetheriaBitfield                   IntProperty = 322
	IntHealingBoostRating                 IntProperty = 323
	IntHeritageSpecificArmor              IntProperty = 324
	IntAugmentationJackOfAllTrades        IntProperty = 326
	IntAugmentationInfusedVoidMagic       IntProperty = 328
	IntLuminanceDamageRating              IntProperty = 333
	IntLuminanceDamageReductionRating     IntProperty = 334
	IntLuminanceCritDamageRating          IntProperty = 335
	IntLuminanceCritReductionRating       IntProperty = 336
	IntLuminanceSurgeChanceRating         IntProperty = 338
	IntLuminanceItemManaUsage             IntProperty = 339
	IntLuminanceItemManaGain              IntProperty = 340
	IntLuminanceHealingRating             IntProperty = 342
	IntLuminanceSkilledCraft              IntProperty = 343
	IntLuminanceSkilledSpec               IntProperty = 344
	IntDotResistRating                    IntProperty = 350
	IntLifeResistRating                   IntProperty = 351
	IntCloakWeaveProc                     IntProperty = 352
	IntWeaponType                         IntProperty = 353
	IntMeleeMastery                       IntProperty = 354
	IntRangedMastery                      IntProperty = 355
	IntSummoningMastery                   IntProperty = 362
	IntLuminanceAllSkills                 IntProperty = 365
	IntUseRequiresSkill                   IntProperty = 366
	IntUseRequiresSkillLevel              IntProperty = 367
	IntUseRequiresSkillSpec               IntProperty = 368
	IntUseRequiresLevel                   IntProperty = 369
	IntGearDamage                         IntProperty = 370
	IntGearDamageResist                   IntProperty = 371
	IntGearCrit                           IntProperty = 372
	IntGearCritResist                     IntProperty = 373
	IntGearCritDamage                     IntProperty = 374
	IntGearCritDamageResist               IntProperty = 375
	IntGearHealingBoost                   IntProperty = 376
	IntGearNetherResist                   IntProperty = 377
	IntGearLifeResist                     IntProperty = 378
	IntGearMaxHealth                      IntProperty = 379
	IntPKDamageRating                     IntProperty = 381
	IntPKDamageResistRating               IntProperty = 382
	IntGearPKDamageRating                 IntProperty = 383
	IntGearPKDamageResistRating           IntProperty = 384
	IntOverpower                          IntProperty = 386
	IntOverpowerResist                    IntProperty = 387
	IntGearOverpower                      IntProperty = 388
	IntGearOverpowerResist                IntProperty = 389
	IntEnlightenment                      IntProperty = 390
)

// The keys of 64-bit numbers that come up in play.
const (
	Int64TotalExperience     Int64Property = 1
	Int64AvailableExperience Int64Property = 2
	Int64AugmentationCost    Int64Property = 3
	Int64ItemTotalExperience Int64Property = 4
	Int64ItemBaseExperience  Int64Property = 5
	Int64AvailableLuminance  Int64Property = 6
	Int64MaximumLuminance    Int64Property = 7
)

// The keys of truth values that come up in play.
const (
	BoolStuck                        BoolProperty = 1
	BoolOpen                         BoolProperty = 2
	BoolLocked                       BoolProperty = 3
	BoolAttackable                   BoolProperty = 19
	BoolInscribable                  BoolProperty = 22
	BoolUIHidden                     BoolProperty = 24
	BoolIsAdmin                      BoolProperty = 44
	BoolIsArch                       BoolProperty = 45
	BoolIsSentinel                   BoolProperty = 46
	BoolIsAdvocate                   BoolProperty = 47
	BoolUnlimitedUse                 BoolProperty = 63
	BoolIgnoreMagicResist            BoolProperty = 65
	BoolIgnoreMagicArmor             BoolProperty = 66
	BoolSpellComponentsRequired      BoolProperty = 68
	BoolSellable                     BoolProperty = 69
	BoolAppraisalHasAllowedWielder   BoolProperty = 85
	BoolRetained                     BoolProperty = 91
	BoolAppraisalHasAllowedActivator BoolProperty = 94
	BoolIvoryable                    BoolProperty = 99
	BoolDyable                       BoolProperty = 100
	BoolRecallsDisabled              BoolProperty = 107
	BoolRareUsesTimer                BoolProperty = 108
	BoolAway                         BoolProperty = 110
	BoolWieldOnUse                   BoolProperty = 116
	BoolAutowieldLeft                BoolProperty = 130
)

// The keys of real numbers that come up in play.
const (
	FloatManaRate               FloatProperty = 5 // mana a second
	FloatDamageVariance         FloatProperty = 22
	FloatMaximumVelocity        FloatProperty = 26
	FloatWeaponDefense          FloatProperty = 29
	FloatUseRadius              FloatProperty = 54
	FloatWeaponOffense          FloatProperty = 62
	FloatDamageMod              FloatProperty = 63
	FloatItemEfficiency         FloatProperty = 87
	FloatHealkitMod             FloatProperty = 100
	FloatCriticalMultiplier     FloatProperty = 136
	FloatManaStoneDestroyChance FloatProperty = 137
	FloatSlayerDamageBonus      FloatProperty = 138
	FloatManaConversionMod      FloatProperty = 144
	FloatCriticalFrequency      FloatProperty = 147
	FloatWeaponMissileDefense   FloatProperty = 149
	FloatWeaponMagicDefense     FloatProperty = 150
	FloatIgnoreShield           FloatProperty = 151
	FloatElementalDamageMod     FloatProperty = 152
	FloatIgnoreArmor            FloatProperty = 155
	FloatProcSpellRate          FloatProperty = 156
	FloatResistanceModifier     FloatProperty = 157
	FloatAbsorbMagicDamage      FloatProperty = 159
	FloatCooldownDuration       FloatProperty = 167 // seconds
)

// The keys of texts that come up in play.
const (
	StringName                       StringProperty = 1
	StringTitle                      StringProperty = 2
	StringTemplate                   StringProperty = 5
	StringInscription                StringProperty = 7
	StringScribeName                 StringProperty = 8
	StringFellowship                 StringProperty = 10
	StringMonarchsName               StringProperty = 11
	StringUse                        StringProperty = 14
	StringShortDesc                  StringProperty = 15
	StringLongDesc                   StringProperty = 16
	StringPluralName                 StringProperty = 20
	StringMonarchsTitle              StringProperty = 21
	StringScribeAccount              StringProperty = 23
	StringCraftsmanName              StringProperty = 25
	StringPatronsTitle               StringProperty = 35
	StringHouseOwnerName             StringProperty = 36
	StringAppraisalPortalDestination StringProperty = 38
	StringTinkerName                 StringProperty = 39
	StringImbuerName                 StringProperty = 40
	StringDisplayName                StringProperty = 42
	StringDateOfBirth                StringProperty = 43
	StringAway                       StringProperty = 46
	StringAllegianceName             StringProperty = 47
	StringGearPlatingName            StringProperty = 52
)

// The keys of the ids of records that come up in play.
const (
	DataSetup               DataIDProperty = 1
	DataMotionTable         DataIDProperty = 2
	DataSoundTable          DataIDProperty = 3
	DataCombatTable         DataIDProperty = 4
	DataPaletteBase         DataIDProperty = 6
	DataIcon                DataIDProperty = 8
	DataEyesTexture         DataIDProperty = 9
	DataNoseTexture         DataIDProperty = 10
	DataMouthTexture        DataIDProperty = 11
	DataHairPalette         DataIDProperty = 15
	DataEyesPalette         DataIDProperty = 16
	DataSkinPalette         DataIDProperty = 17
	DataHeadObject          DataIDProperty = 18
	DataSpell               DataIDProperty = 28
	DataItemSkillLimit      DataIDProperty = 37
	DataItemSpecializedOnly DataIDProperty = 41
	DataRestrictionEffect   DataIDProperty = 44
	DataIconOverlay         DataIDProperty = 50
	DataIconUnderlay        DataIDProperty = 52
	DataProcSpell           DataIDProperty = 55
)

// The keys of the ids of objects that come up in play.
const (
	InstanceContainer        InstanceIDProperty = 2
	InstanceWielder          InstanceIDProperty = 3
	InstanceScribe           InstanceIDProperty = 7
	InstanceCurrentAttacker  InstanceIDProperty = 11
	InstanceAllegiance       InstanceIDProperty = 24
	InstancePatron           InstanceIDProperty = 25
	InstanceMonarch          InstanceIDProperty = 26
	InstanceAllowedActivator InstanceIDProperty = 31
	InstanceHouseOwner       InstanceIDProperty = 32
	InstanceHouse            InstanceIDProperty = 33
	InstanceAllowedWielder   InstanceIDProperty = 38
	InstancePetOwner         InstanceIDProperty = 44
)

// The keys of remembered places that come up in play.
const (
	PositionSanctuary        PositionProperty = 4 // where the player returns after dying
	PositionLinkedPortalOne  PositionProperty = 8
	PositionLastPortal       PositionProperty = 9
	PositionLastOutsideDeath PositionProperty = 14 // where the last corpse lies
	PositionLinkedLifestone  PositionProperty = 15
	PositionLinkedPortalTwo  PositionProperty = 16
)

// PlayerKillerStatus is the value of [IntPlayerKillerStatus].
type PlayerKillerStatus int32

// The flags of [PlayerKillerStatus].
const (
	PKStatusProtected   PlayerKillerStatus = 0x1
	PKStatusNonKiller   PlayerKillerStatus = 0x2
	PKStatusKiller      PlayerKillerStatus = 0x4
	PKStatusUnprotected PlayerKillerStatus = 0x8
	PKStatusRubberGlue  PlayerKillerStatus = 0x10
	PKStatusFree        PlayerKillerStatus = 0x20
	PKStatusLite        PlayerKillerStatus = 0x40
)
