package wire

import (
	"reflect"
	"slices"
)

func plainLayout[M Message](opcode Opcode, name string, from senders, queue Queue) layout {
	return layout{kind: Kind{Opcode: opcode}, name: name, from: from, queue: queue, goType: reflect.TypeFor[M]()}
}

func actionLayout[M Action](number Opcode, name string) layout {
	return layout{kind: Kind{OpcodeAction, number}, name: name, from: byClient, goType: reflect.TypeFor[M]()}
}

func eventLayout[M Event](number Opcode, name string) layout {
	return layout{kind: Kind{OpcodeEvent, number}, name: name, from: byServer, goType: reflect.TypeFor[M]()}
}

// updatePair gives the private form of a quality update and the public one, whose opcode is the next.
func updatePair[M qualityUpdate](opcode Opcode, privateName, publicName string) []layout {
	public := plainLayout[M](opcode+1, publicName, byServer, 0)
	public.public = true
	return []layout{plainLayout[M](opcode, privateName, byServer, 0), public}
}

func allLayouts() []layout {
	return slices.Concat(plainLayouts(), updateLayouts(), actionLayouts(), eventLayouts())
}

func plainLayouts() []layout {
	return []layout{
		plainLayout[*InventoryRemoveObject](0x0024, "InventoryRemoveObject", byServer, 0),
		plainLayout[*SetStackSize](0x0197, "SetStackSize", byServer, 0),
		plainLayout[*PlayerKilled](0x019E, "PlayerKilled", byServer, 0),
		plainLayout[*HearEmote](0x01E0, "EmoteText", byServer, 0),
		plainLayout[*HearSoulEmote](0x01E2, "SoulEmote", byServer, 0),
		plainLayout[*HearSpeech](0x02BB, "HearSpeech", byServer, 0),
		plainLayout[*HearRangedSpeech](0x02BC, "HearRangedSpeech", byServer, 0),
		plainLayout[*AdminEnvirons](0xEA60, "AdminEnvirons", byServer, 0),
		plainLayout[*ObjDescEvent](0xF625, "ObjDescEvent", byServer, QueueSmartbox),
		plainLayout[*CharacterCreateResponse](0xF643, "CharacterRestoreResponse", byServer, 0),
		plainLayout[*CharacterLogOff](0xF653, "CharacterLogOff", byBoth, 0),
		plainLayout[*CharacterCreate](0xF656, "CharacterCreate", byClient, 0),
		plainLayout[*CharacterEnterWorld](0xF657, "CharacterEnterWorld", byClient, 0),
		plainLayout[*CharacterList](0xF658, "CharacterList", byServer, 0),
		plainLayout[*CharacterError](0xF659, "CharacterError", byServer, 0),
		plainLayout[*ObjectCreate](0xF745, "ObjectCreate", byServer, QueueSmartbox),
		plainLayout[*PlayerCreate](0xF746, "PlayerCreate", byServer, QueueSmartbox),
		plainLayout[*ObjectDelete](0xF747, "ObjectDelete", byServer, QueueSmartbox),
		plainLayout[*UpdatePosition](0xF748, "UpdatePosition", byServer, QueueSmartbox),
		plainLayout[*ParentEvent](0xF749, "ParentEvent", byServer, QueueSmartbox),
		plainLayout[*PickupEvent](0xF74A, "PickupEvent", byServer, QueueSmartbox),
		plainLayout[*SetState](0xF74B, "SetState", byServer, QueueSmartbox),
		plainLayout[*UpdateMotion](0xF74C, "UpdateMotion", byServer, QueueSmartbox),
		plainLayout[*VectorUpdate](0xF74E, "VectorUpdate", byServer, QueueSmartbox),
		plainLayout[*Sound](0xF750, "Sound", byServer, QueueSmartbox),
		plainLayout[*PlayerTeleport](0xF751, "PlayerTeleport", byServer, QueueSmartbox),
		plainLayout[*PlayScriptID](0xF754, "PlayScriptId", byServer, QueueSmartbox),
		plainLayout[*PlayEffect](0xF755, "PlayEffect", byServer, QueueSmartbox),
		plainLayout[*AccountBanned](0xF7C1, "AccountBanned", byServer, 0),
		plainLayout[*CharacterEnterWorldRequest](0xF7C8, "CharacterEnterWorldRequest", byClient, 0),
		plainLayout[*UpdateObject](0xF7DB, "UpdateObject", byServer, QueueSmartbox),
		plainLayout[*AccountBoot](0xF7DC, "AccountBoot", byServer, 0),
		plainLayout[*CharacterEnterWorldServerReady](0xF7DF, "CharacterEnterWorldServerReady", byServer, 0),
		plainLayout[*ServerMessage](0xF7E0, "ServerMessage", byServer, 0),
		plainLayout[*ServerName](0xF7E1, "ServerName", byServer, 0),
		plainLayout[*DDDInterrogation](0xF7E5, "DDD_Interrogation", byServer, QueueDatabase),
		plainLayout[*DDDInterrogationResponse](0xF7E6, "DDD_InterrogationResponse", byClient, QueueDatabase),
		plainLayout[*DDDBegin](0xF7E7, "DDD_BeginDDD", byServer, QueueDatabase),
		plainLayout[*DDDEnd](0xF7EA, "DDD_EndDDD", byBoth, QueueDatabase),
	}
}

func updateLayouts() []layout {
	return slices.Concat(
		updatePair[*UpdateInt](0x02CD, "PrivateUpdatePropertyInt", "PublicUpdatePropertyInt"),
		updatePair[*UpdateInt64](0x02CF, "PrivateUpdatePropertyInt64", "PublicUpdatePropertyInt64"),
		updatePair[*UpdateBool](0x02D1, "PrivateUpdatePropertyBool", "PublicUpdatePropertyBool"),
		updatePair[*UpdateFloat](0x02D3, "PrivateUpdatePropertyFloat", "PublicUpdatePropertyFloat"),
		updatePair[*UpdateString](0x02D5, "PrivateUpdatePropertyString", "PublicUpdatePropertyString"),
		updatePair[*UpdateDataID](0x02D7, "PrivateUpdatePropertyDataID", "PublicUpdatePropertyDataID"),
		updatePair[*UpdateInstanceID](0x02D9, "PrivateUpdatePropertyInstanceID", "PublicUpdateInstanceId"),
		updatePair[*UpdatePositionProperty](0x02DB, "PrivateUpdatePosition", "PublicUpdatePosition"),
		updatePair[*UpdateSkill](0x02DD, "PrivateUpdateSkill", "PublicUpdateSkill"),
		updatePair[*UpdateAttribute](0x02E3, "PrivateUpdateAttribute", "PublicUpdateAttribute"),
		updatePair[*UpdateVital](0x02E7, "PrivateUpdateVital", "PublicUpdateVital"),
		updatePair[*UpdateVitalLevel](0x02E9, "PrivateUpdateAttribute2ndLevel", "PublicUpdateAttribute2ndLevel"),
	)
}

func actionLayouts() []layout {
	return []layout{
		actionLayout[*SetOption](0x0005, "SetSingleCharacterOption"),
		actionLayout[*TargetedMeleeAttack](0x0008, "TargetedMeleeAttack"),
		actionLayout[*TargetedMissileAttack](0x000A, "TargetedMissileAttack"),
		actionLayout[*Talk](0x0015, "Talk"),
		actionLayout[*PutItemInContainer](0x0019, "PutItemInContainer"),
		actionLayout[*GetAndWieldItem](0x001A, "GetAndWieldItem"),
		actionLayout[*DropItem](0x001B, "DropItem"),
		actionLayout[*TalkDirect](0x0032, "TalkDirect"),
		actionLayout[*UseWithTarget](0x0035, "UseWithTarget"),
		actionLayout[*Use](0x0036, "Use"),
		actionLayout[*RaiseVital](0x0044, "RaiseVital"),
		actionLayout[*RaiseAttribute](0x0045, "RaiseAttribute"),
		actionLayout[*RaiseSkill](0x0046, "RaiseSkill"),
		actionLayout[*TrainSkill](0x0047, "TrainSkill"),
		actionLayout[*CastUntargetedSpell](0x0048, "CastUntargetedSpell"),
		actionLayout[*CastTargetedSpell](0x004A, "CastTargetedSpell"),
		actionLayout[*ChangeCombatMode](0x0053, "ChangeCombatMode"),
		actionLayout[*StackableMerge](0x0054, "StackableMerge"),
		actionLayout[*StackableSplitToContainer](0x0055, "StackableSplitToContainer"),
		actionLayout[*StackableSplitTo3D](0x0056, "StackableSplitTo3D"),
		actionLayout[*Tell](0x005D, "Tell"),
		actionLayout[*Buy](0x005F, "Buy"),
		actionLayout[*Sell](0x0060, "Sell"),
		actionLayout[*LoginComplete](0x00A1, "LoginComplete"),
		actionLayout[*BookData](0x00AA, "BookData"),
		actionLayout[*BookModifyPage](0x00AB, "BookModifyPage"),
		actionLayout[*BookAddPage](0x00AC, "BookAddPage"),
		actionLayout[*BookDeletePage](0x00AD, "BookDeletePage"),
		actionLayout[*BookPageData](0x00AE, "BookPageData"),
		actionLayout[*SetInscription](0x00BF, "SetInscription"),
		actionLayout[*IdentifyObject](0x00C8, "IdentifyObject"),
		actionLayout[*GiveObjectRequest](0x00CD, "GiveObjectRequest"),
		actionLayout[*NoLongerViewingContents](0x0195, "NoLongerViewingContents"),
		actionLayout[*StackableSplitToWield](0x019B, "StackableSplitToWield"),
		actionLayout[*AddShortcut](0x019C, "AddShortCut"),
		actionLayout[*RemoveShortcut](0x019D, "RemoveShortCut"),
		actionLayout[*SetCharacterOptions](0x01A1, "SetCharacterOptions"),
		actionLayout[*ForgetSpell](0x01A8, "RemoveSpellC2S"),
		actionLayout[*CancelAttack](0x01B7, "CancelAttack"),
		actionLayout[*QueryHealth](0x01BF, "QueryHealth"),
		actionLayout[*Emote](0x01DF, "Emote"),
		actionLayout[*SoulEmote](0x01E1, "SoulEmote"),
		actionLayout[*AddSpellFavorite](0x01E3, "AddSpellFavorite"),
		actionLayout[*RemoveSpellFavorite](0x01E4, "RemoveSpellFavorite"),
		actionLayout[*PingRequest](0x01E9, "PingRequest"),
		actionLayout[*OpenTradeNegotiations](0x01F6, "OpenTradeNegotiations"),
		actionLayout[*CloseTradeNegotiations](0x01F7, "CloseTradeNegotiations"),
		actionLayout[*AddToTrade](0x01F8, "AddToTrade"),
		actionLayout[*DeclineTrade](0x01FB, "DeclineTrade"),
		actionLayout[*ResetTrade](0x0204, "ResetTrade"),
		actionLayout[*ClearPlayerConsentList](0x0216, "ClearPlayerConsentList"),
		actionLayout[*DisplayPlayerConsentList](0x0217, "DisplayPlayerConsentList"),
		actionLayout[*RemoveFromPlayerConsentList](0x0218, "RemoveFromPlayerConsentList"),
		actionLayout[*AddPlayerPermission](0x0219, "AddPlayerPermission"),
		actionLayout[*RemovePlayerPermission](0x021A, "RemovePlayerPermission"),
		actionLayout[*SetDesiredComponentLevel](0x0224, "SetDesiredComponentLevel"),
		actionLayout[*QueryItemMana](0x0263, "QueryItemMana"),
		actionLayout[*ConfirmationResponse](0x0275, "ConfirmationResponse"),
		actionLayout[*Suicide](0x0279, "Suicide"),
		actionLayout[*Salvage](0x027D, "CreateTinkeringTool"),
		actionLayout[*SetSpellbookFilters](0x0286, "SpellbookFilter"),
		actionLayout[*Jump](0xF61B, "Jump"),
		actionLayout[*MoveToState](0xF61C, "MoveToState"),
		actionLayout[*AutonomousPosition](0xF753, "AutonomousPosition"),
	}
}

func eventLayouts() []layout {
	return []layout{
		eventLayout[*PopupString](0x0004, "PopupString"),
		eventLayout[*PlayerDescription](0x0013, "PlayerDescription"),
		eventLayout[*FriendsListUpdate](0x0021, "FriendsListUpdate"),
		eventLayout[*InventoryPutObjInContainer](0x0022, "InventoryPutObjInContainer"),
		eventLayout[*WieldObject](0x0023, "WieldObject"),
		eventLayout[*CharacterTitle](0x0029, "CharacterTitle"),
		eventLayout[*CloseGroundContainer](0x0052, "CloseGroundContainer"),
		eventLayout[*ApproachVendor](0x0062, "ApproachVendor"),
		eventLayout[*InventoryServerSaveFailed](0x00A0, "InventoryServerSaveFailed"),
		eventLayout[*BookDataResponse](0x00B4, "BookDataResponse"),
		eventLayout[*BookModifyPageResponse](0x00B5, "BookModifyPageResponse"),
		eventLayout[*BookAddPageResponse](0x00B6, "BookAddPageResponse"),
		eventLayout[*BookDeletePageResponse](0x00B7, "BookDeletePageResponse"),
		eventLayout[*BookPageDataResponse](0x00B8, "BookPageDataResponse"),
		eventLayout[*GetInscriptionResponse](0x00C3, "GetInscriptionResponse"),
		eventLayout[*IdentifyObjectResponse](0x00C9, "IdentifyObjectResponse"),
		eventLayout[*ViewContents](0x0196, "ViewContents"),
		eventLayout[*InventoryPutObjectIn3D](0x019A, "InventoryPutObjectIn3D"),
		eventLayout[*AttackDone](0x01A7, "AttackDone"),
		eventLayout[*SpellForgotten](0x01A8, "MagicRemoveSpell"),
		eventLayout[*VictimNotification](0x01AC, "VictimNotification"),
		eventLayout[*KillerNotification](0x01AD, "KillerNotification"),
		eventLayout[*AttackerNotification](0x01B1, "AttackerNotification"),
		eventLayout[*DefenderNotification](0x01B2, "DefenderNotification"),
		eventLayout[*EvasionAttackerNotification](0x01B3, "EvasionAttackerNotification"),
		eventLayout[*EvasionDefenderNotification](0x01B4, "EvasionDefenderNotification"),
		eventLayout[*CombatCommenceAttack](0x01B8, "CombatCommenceAttack"),
		eventLayout[*UpdateHealth](0x01C0, "UpdateHealth"),
		eventLayout[*UseDone](0x01C7, "UseDone"),
		eventLayout[*PingResponse](0x01EA, "PingResponse"),
		eventLayout[*RegisterTrade](0x01FD, "RegisterTrade"),
		eventLayout[*TradeOpened](0x01FE, "OpenTrade"),
		eventLayout[*TradeClosed](0x01FF, "CloseTrade"),
		eventLayout[*TradeItemAdded](0x0200, "AddToTrade"),
		eventLayout[*TradeItemRemoved](0x0201, "RemoveFromTrade"),
		eventLayout[*TradeAccepted](0x0202, "AcceptTrade"),
		eventLayout[*TradeDeclined](0x0203, "DeclineTrade"),
		eventLayout[*TradeReset](0x0205, "ResetTrade"),
		eventLayout[*TradeFailure](0x0207, "TradeFailure"),
		eventLayout[*ClearTradeAcceptance](0x0208, "ClearTradeAcceptance"),
		eventLayout[*QueryItemManaResponse](0x0264, "QueryItemManaResponse"),
		eventLayout[*ConfirmationRequest](0x0274, "CharacterConfirmationRequest"),
		eventLayout[*ConfirmationDone](0x0276, "CharacterConfirmationDone"),
		eventLayout[*WeenieError](0x028A, "WeenieError"),
		eventLayout[*WeenieErrorWithString](0x028B, "WeenieErrorWithString"),
		eventLayout[*SetTurbineChatChannels](0x0295, "SetTurbineChatChannels"),
		eventLayout[*SalvageOperationsResult](0x02B4, "SalvageOperationsResult"),
		eventLayout[*HearTell](0x02BD, "Tell"),
		eventLayout[*SpellLearned](0x02C1, "MagicUpdateSpell"),
		eventLayout[*UpdateEnchantment](0x02C2, "MagicUpdateEnchantment"),
		eventLayout[*RemoveEnchantment](0x02C3, "MagicRemoveEnchantment"),
		eventLayout[*UpdateEnchantments](0x02C4, "MagicUpdateMultipleEnchantments"),
		eventLayout[*RemoveEnchantments](0x02C5, "MagicRemoveMultipleEnchantments"),
		eventLayout[*PurgeEnchantments](0x02C6, "MagicPurgeEnchantments"),
		eventLayout[*DispelEnchantment](0x02C7, "MagicDispelEnchantment"),
		eventLayout[*DispelEnchantments](0x02C8, "MagicDispelMultipleEnchantments"),
		eventLayout[*TransientString](0x02EB, "CommunicationTransientString"),
		eventLayout[*PurgeBadEnchantments](0x0312, "MagicPurgeBadEnchantments"),
	}
}
