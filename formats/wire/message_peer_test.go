package wire_test

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
)

// peerNames gives, for each name that another decoder has for a field, the places to look for it here, before trying the
// name itself. A dot is the same struct, and a dash a count or constant that is not kept.
const peerNames = `
Version=Version,- PaletteCount=- TextureCount=- ModelCount=- CommandListLength=- PackedFlags=- PackedSequence=-
ContactLongJump=- GameplayOptions=-

CharacterId=Character.ID,Character,ID,Object ObjectId=Object,Item,Target Message=Text TargetName=Target Slot=Slots,WieldedSlots,Location
Info=. SkillAdvancementClasses=Skills TemplateOption=Template StrengthAbility=Strength EnduranceAbility=Endurance
CoordinationAbility=Coordination QuicknessAbility=Quickness FocusAbility=Focus SelfAbility=Self CharacterSlot=Slot
ClassId=ClassID IsAdmin=Admin IsSentinel=Sentinel ResponseType=Result Name=Name,Character.Name
SecondsUntilDeletion=Character.SecondsGreyedOut DeletedCharacters=Deleted NumAllowedCharacters=Slots
UseTurbineChat=TurbineChat HasThroneofDestiny=ThroneOfDestiny WorldName=Name additionalReasonText=Reason

ServersRegion=Region ProductId=Product SupportedLanguages=Languages ItersWithKeys=. Lists=Dats DatFileType=File.Type
DatFileId=File.ID List=. Iterations=Total Ints=Runs DataExpected=Bytes IdDatFile=File IdsToDownload=Download IdsToPurge=Purge

Landcell=Cell Frame=. Pos=Origin Rotation=Orientation Location=Location,Slots,Position.Origin,Origin
i_jp=. extent=Extent velocity=Velocity position=Position objcell_id=Cell frame=. m_fOrigin=Origin qw=Orientation.W
qx=Orientation.X qy=Orientation.Y qz=Orientation.Z x=X y=Y z=Z WQuat=Position.Orientation.W XQuat=Position.Orientation.X
YQuat=Position.Orientation.Y ZQuat=Position.Orientation.Z PlacementId=Placement

instance_timestamp=Stamps.Instance server_control_timestamp=Stamps.ServerControl teleport_timestamp=Stamps.Teleport
force_position_ts=Stamps.ForcePosition InstanceSequence=Stamps.Instance,InstanceStamp ServerControlSequence=Stamps.ServerControl
TeleportSequence=Stamps.Teleport ForcePositionSequence=Stamps.ForcePosition VisualDescSequence=ModelStamp
ObjectInstanceSequence=Stamps.Instance,InstanceStamp ObjectServerControlSequence=Stamps.ServerControl,ServerControlStamp
ObjectTeleportSequence=Stamps.Teleport,TeleportStamp ObjectForcePositionSequence=Stamps.ForcePosition,ForcePositionStamp
ObjectPositionSequence=Stamps.Position,PositionStamp ObjectMovementSequence=Stamps.Movement,MovementStamp
ObjectStateSequence=Stamps.State,StateStamp ObjectVectorSequence=Stamps.Vector,VectorStamp ObjectVisualDescSequence=Stamps.Model
ChildPositionSequence=PositionStamp Sequence=Stamp

RawMotionState=State Flags=Fields,Flags CurrentHoldKey=HoldKey CurrentStyle=Stance ForwardCommand=Forward SidestepCommand=Sidestep
TurnCommand=Turn Commands=Actions MotionCommand=Command CommandId=Command ServerActionSequence=Sequence IsAutonomous=Autonomous
MovementData=. MovementType=Movement.Type OptionFlags=Movement.Options,MoreOptions Stance=Movement.Stance State=Movement.State,State
StickyObject=Movement.Target Target=Movement.Target TargetId=Movement.Target,Target MyRunRate=Movement.RunRate
DesiredHeading=Movement.TargetHeading,Heading MoveToParams=Movement.Parameters TurnToParams=Movement.Parameters Bitmember=Flags
DistanceToObject=Distance AnimationSpeed=Speed

ObjectDescription=Model ObjectDesc=Model NumColors=Length TMChanges=Textures APChanges=Parts PartIndex=Part OldTexId=Old NewTexId=New
PartId=Model PhysicsDescription=Physics PhysicsDesc=Physics MovementBuffer=Movement AnimationFrame=Placement MotionId=MotionTable
SoundId=SoundTable PhysicsScriptId=ScriptTable SetupId=Setup ParentId=Parent ChildId=Child DefaultScriptIntensity=ScriptIntensity
WeenieDescription=Weenie WeenieDesc=Weenie Header=Fields Header2=MoreFields WeenieClassId=Class Behavior=Flags
ItemsCapacity=ItemCapacity AmmunitionType=AmmoType Useability=Usable Effects=IconEffects ContainerId=Container WielderId=Wielder
Priority=Coverage BlipColor=RadarColor RadarEnum=RadarBehavior PhysicsScript=Script SpellId=Spell OwnerId=HouseOwner MonarchId=Monarch
CooldownId=Cooldown PetOwnerId=PetOwner NewState=State SoundType=Type ScriptType=Type Speed=Speed,Intensity EnvrionOption=Change

SenderId=Sender KilledId=Victim KillerId=Killer Number=Code FailureType=Code Type=Type,Code,DamageType,Change,Flags
DefenderName=Defender AttackerName=Attacker DamagePercent=Fraction AttackConditions=Conditions AllegianceRoomId=Allegiance
GeneralChatRoomId=General TradeChatRoomId=Trade LFGChatRoomId=LFG RoleplayChatRoomId=Roleplay OlthoiChatRoomId=Olthoi
SocietyChatRoomId=Society SocietyCelestialHandChatRoomId=CelestialHand SocietyEldrichWebChatRoomId=EldrytchWeb
SocietyRadiantBloodChatRoomId=RadiantBlood

Key=Key,Property,Skill,Attribute,Vital PointsRaised=Ranks InnatePoints=Initial ExperienceSpent=Experience AdjustPP=AdjustPoints
TrainingLevel=Training ResistanceOfLastCheck=LastResistance LastUsedTime=LastUsed BaseQualities=Properties Qualities=.
IntProperties=Ints Int64Properties=Int64s BoolProperties=Bools FloatProperties=Floats StringProperties=Strings DataProperties=DataIDs
DataIdProperties=DataIDs InstanceProperties=InstanceIDs PositionProperties=Positions SpellBook=Spells LifeSpells=Multiplicative
CreatureSpells=Additive Id=ID,Spell HasEquipmentSet=HasSet SpellCategory=Category PowerLevel=Power StartTime=Start CasterId=Caster
LastTimeDegraded=LastDegraded StatMod=. EquipmentSet=Set PlayerModule=Options Tab1Spells=SpellBars.0 Tab2Spells=SpellBars.1
Tab3Spells=SpellBars.2 Tab4Spells=SpellBars.3 Tab5Spells=SpellBars.4 Tab6Spells=SpellBars.5 Tab7Spells=SpellBars.6 Tab8Spells=SpellBars.7
FillComps=Components SpellBookFilters=SpellbookFilters ContentProfile=Inventory InventoryPlacement=Equipped ContainerType=Kind

CreatureProfile=Creature HealthMax=MaxHealth StaminaMax=MaxStamina ManaMax=MaxMana AttrHighlight=Highlight.Enchanted
AttrColor=Highlight.Raised ArmorHighlight=ArmorHighlight.Enchanted ArmorColor=ArmorHighlight.Raised
WeaponHighlight=WeaponHighlight.Enchanted WeaponColor=WeaponHighlight.Raised ResistHighlight=ResistHighlight.Enchanted
ResistColor=ResistHighlight.Raised BaseArmorHead=ArmorLevels.0 BaseArmorChest=ArmorLevels.1 BaseArmorGroin=ArmorLevels.2
BaseArmorBicep=ArmorLevels.3 BaseArmorWrist=ArmorLevels.4 BaseArmorHand=ArmorLevels.5 BaseArmorThigh=ArmorLevels.6
BaseArmorShin=ArmorLevels.7 BaseArmorFoot=ArmorLevels.8
`

// gameplayPeerNames adds to peerNames, and its places are tried first.
const gameplayPeerNames = `
ObjectId=Stack,From,Book,Vendor,Trader,ID,Fellow,Friend,Partner,Patron,Character,Object,Item,Target,Container TargetId=Member,To,Route.TargetID
ContainerId=Container SlotIndex=Index ToolId=Tool Result=. SkillUsed=Skill NotSalvagable=Refused SalvageResults=Yields AugBonus=Bonus
Profile=Allegiance,. Categories=Buys DealsMagic=BuysMagic BuyPrice=BuyRate SellPrice=SellRate CurrencyId=Currency
CurrencyAmount=CurrencyHeld AlternateCurrencyId=Currency PackedAmount=Amount Contents=. PartnerId=Partner InitiatorId=Initiator
Reason=Reason,Code BookId=Book PageNum=Page PageNumber=Page PageText=Text PageData=Content,. MaxNumPages=MaxPages
MaxNumCharsPerPage=MaxPageLength AuthorId=Author TextIncluded=HasText ScribeId=Scribe Inscription=Inscription,Text ConfirmationType=Type
ContextId=Context Type=Attribute,Vital,Kind SpellBar=Bar Wcid=Class Options=Filters ArmorProfile=Armor WeaponProfile=Weapon
ProtSlashing=Slash ProtPiercing=Pierce ProtBludgeoning=Bludgeon ProtCold=Cold ProtFire=Fire ProtAcid=Acid ProtNether=Nether
ProtLightning=Electric Speed=Time Modifier=DamageFactor Offsense=Offense Amount=Amount,Size NewValue=Value SpellId=ID
Enchantments=IDs CastingLikelihood=. FriendId=ID

CharacterName=Name TargetName=Name Slot=Index AFK=Away TitleId=Title NewTitle=Title SetAsDisplayTitle=Shown Add=Squelch SquelchDB=.
AccountHash=Accounts CharacterHash=Characters GlobalInfo=Global Filters=Masks CharacterId=Member DisplayTitle=Shown
MmessageSize=- MessageSize=- PayloadSize=- ExtraDataSize=- ResponseId=- MethodId=- BlobDispatchType=Route.Method
TargetType=Route.TargetType TransportType=Route.TransportType TransportId=Route.TransportID Cookie=Route.Cookie RoomId=Room
DisplayName=SenderName SpeakerId=Sender HResult=Result ChatType=Type

Fellowship=. ShareXP=ShareExperience EvenXPSplit=EvenShares LeaderId=Leader RecentlyDeparted=Departed XPCached=CachedExperience
LumCached=CachedLuminance CurrentHealth=Health CurrentStamina=Stamina CurrentMana=Mana UpdateType=Change TotalMembers=Members
TotalVassals=Followers Hierarchy=. RecordCount=- OldVersion=- SpokesBroadcastTime=SpeakerBroadcastTime
SpokesBroadcastsToday=SpeakerBroadcastsToday ChatRoomId=Room Bindpoint=Hometown AllegianceName=Name NameLastSetTime=NameSetTime
IsLocked=Locked MonarchData=Monarch Records=Vassals TreeParent=Patron AllegianceData=Member XPTithed=TithedExperience
AllegianceAge=Age IsLoggedIn=Online
`

// peer compares messages with the fields that other decoders found in them.
type peer struct {
	names  map[string][]string
	values int // how many were compared
	faults []string
}

func newPeer() *peer {
	p := &peer{names: map[string][]string{}}
	for _, pair := range strings.Fields(gameplayPeerNames + peerNames) {
		theirs, ours, _ := strings.Cut(pair, "=")
		p.names[theirs] = append(p.names[theirs], strings.Split(ours, ",")...)
	}
	return p
}

func (p *peer) differences(m wire.Message, theirs map[string]any) []string {
	p.faults = nil
	p.compare("", reflect.ValueOf(m).Elem(), theirs)
	return p.faults
}

func (p *peer) compare(path string, ours reflect.Value, theirs any) {
	switch theirs := theirs.(type) {
	case map[string]any:
		p.compareMembers(path, ours, theirs)
	case []any:
		if ours.Len() != len(theirs) {
			p.faults = append(p.faults, fmt.Sprintf("%s has %d items, want %d", path, ours.Len(), len(theirs)))
			return
		}
		for i, item := range theirs {
			p.compare(fmt.Sprint(path, ".", i), ours.Index(i), item)
		}
	default:
		p.values++
		if !sameValue(path, ours, theirs) {
			p.faults = append(p.faults, fmt.Sprintf("%s is %v, want %v", path, ours, theirs))
		}
	}
}

func (p *peer) compareMembers(path string, ours reflect.Value, theirs map[string]any) {
	if entries := follow(ours, "Entries"); entries.IsValid() {
		if entries.Len() != len(theirs) {
			p.faults = append(p.faults, fmt.Sprintf("%s has %d entries, want %d", path, entries.Len(), len(theirs)))
		}
		for i := range entries.Len() {
			key := strconv.FormatUint(entries.Index(i).Field(0).Uint(), 10)
			p.compare(path+"."+key, entries.Index(i).Field(1), theirs[key])
		}
		return
	}
	for name, value := range theirs {
		field, kept := p.find(ours, name)
		switch {
		case field.IsValid():
			p.compare(path+"."+name, field, value)
		case kept && !absent(value):
			p.faults = append(p.faults, fmt.Sprintf("%s.%s = %v has no field in %v", path, name, value, ours.Type()))
		}
	}
}

func (p *peer) find(v reflect.Value, name string) (field reflect.Value, kept bool) {
	switch m := v.Interface().(type) { // where they group the fields otherwise
	case wire.UpdatePosition:
		switch name {
		case "Position":
			return v, true
		case "Origin":
			return reflect.ValueOf(m.Position), true
		}
	case wire.AutonomousPosition: // one "Position" within another
		return reflect.ValueOf(struct{ wire.AutonomousPosition }{m}), true
	case wire.UpdateMotion:
		if name == "Origin" {
			return follow(v, "Movement"), true
		}
	case wire.MotionState:
		if name == "Flags" { // theirs hold the count too
			return reflect.ValueOf(int(m.Fields) | len(m.Actions)<<7), true
		}
	case wire.VendorItem:
		if name == "PackedAmount" { // theirs hold the form of the description too
			return reflect.ValueOf(uint32(m.Count) | 0xFF000000), true
		}
	case wire.DatRevision:
		if name == "DatFileType" { // Chorizite's name for the second word
			return follow(v, "File.ID"), true
		}
	}
	for _, place := range append(p.names[name], name) {
		if place == "-" {
			return field, false
		}
		if field = follow(v, place); field.IsValid() {
			break
		}
	}
	return field, true
}

func follow(v reflect.Value, path string) reflect.Value {
	for step := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '.' }) {
		if q, ok := v.Interface().(mgl32.Quat); ok && step != "W" {
			v = reflect.ValueOf(q.V)
		}
		index, err := strconv.Atoi(strings.NewReplacer("X", "0", "Y", "1", "Z", "2").Replace(step))
		switch {
		case v.Kind() == reflect.Array && err == nil:
			v = v.Index(index)
		case v.Kind() == reflect.Struct:
			v = v.FieldByName(step)
		default:
			v = reflect.Value{}
		}
		if !v.IsValid() {
			break
		}
	}
	return v
}

func absent(theirs any) bool {
	text := fmt.Sprint(theirs)
	return text == "0" || text == "[]" || text == "map[]"
}

func sameValue(path string, ours reflect.Value, theirs any) bool {
	name, text := path[strings.LastIndex(path, ".")+1:], fmt.Sprint(theirs)
	if text == "0" && slices.Contains([]string{"StickyObject", "Target", "TargetId"}, name) && strings.Contains(path, "MovementData") {
		return true // three fields of theirs are one here, and two of them are always empty
	}
	switch v := ours.Interface().(type) {
	case *wire.Movement:
		return sameMovement(v, text)
	case wire.DatFile:
		return text == fmt.Sprint(uint64(v.ID)<<32|uint64(v.Type))
	case space.ID:
		prefix := map[string]space.ID{
			"PartId": 1, "Palette": 4, "OldTexId": 5, "NewTexId": 5, "Icon": 6, "IconOverlay": 6, "IconUnderlay": 6,
		}[name] << 24
		return v == 0 && text == "0" || text == fmt.Sprint(uint32(v-prefix))
	case wire.ShortCommand:
		whole, err := strconv.ParseUint(text, 10, 32)
		return err == nil && v == wire.MotionCommand(whole).Short()
	case bool:
		return v == (text == "true" || text == "1")
	case string:
		return v == theirs
	case float32:
		want, err := strconv.ParseFloat(text, 32)
		isFactor := name == "Scale" || strings.HasSuffix(name, "Speed") && strings.Contains(path, "State.")
		return err == nil && (v == float32(want) || isFactor && want == 0 && v == 1)
	case float64:
		want, err := theirs.(json.Number).Float64()
		return err == nil && v == want
	}
	if ours.CanInt() {
		return text == fmt.Sprint(ours.Int()) || text == fmt.Sprint(uint32(ours.Int()))
	}
	return text == fmt.Sprint(ours.Uint())
}

// sameMovement compares an object's first movement, which they leave as bytes, by reading those as an UpdateMotion.
func sameMovement(ours *wire.Movement, theirHex string) bool {
	theirs, err := hex.DecodeString(theirHex)
	if ours == nil || err != nil {
		return theirHex == ""
	}
	const movementAt = 16
	data, err := wire.Encode(&wire.UpdateMotion{Movement: *ours})
	return err == nil && bytes.Equal(data[movementAt:], theirs)
}
