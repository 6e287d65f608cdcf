---@meta
-- The Lua API of derethkit's plugins, for editors. `make reference` writes this file, and `acplay api --lua` prints it.

---An object's id, such as "0x7A9B4001". A field of this type is nil if it refers to no object.
---@alias ac.Id string

---An object, an item or its id.
---@alias ac.ObjectRef ac.Id|integer|{id: ac.Id}

---@class ac.Position
---@field cell string such as "0xA9B40025"
---@field x number metres east of the corner of the cell's landblock
---@field y number metres north of it
---@field z number
---@field heading number degrees clockwise from north

---A position, anything that has one, or text: a /loc line, map coordinates, a landblock or an outdoor cell.
---@alias ac.Place string|ac.Position|{cell: string, x: number, y: number, z?: number, heading?: number}|{position: ac.Position}

---@alias ac.Cancel fun()

---The version of this API.
---@type integer
API_VERSION = nil

---Stops the plugin if this derethkit has an older API.
---@param version integer
function require_api(version) end

---Runs a file in the plugin's folder, once, and returns what it returns. "tools.lists" is tools/lists.lua.
---@param name string
---@return any
function require(name) end

---Adds a line to the player's own chat.
---@param ... any
function print(...) end

---Returns a place as a position, or nil and a message for what is no place.
---@param place any
---@return ac.Position? position
---@return string? message
function place(place) end

---Waits for some seconds, or without a number until the next tick.
---@param seconds? number
function sleep(seconds) end

---Waits until the player is in the world, alive and out of portal space.
function wait_ready() end

---Starts a function beside the current one, once that ends or waits.
---@param f fun()
---@return ac.Cancel
function spawn(f) end

---Calls a function once, after some seconds.
---@param seconds number
---@param f fun()
---@return ac.Cancel
function after(seconds, f) end

---Calls a function again and again, but not while its last call still waits.
---@param seconds number
---@param f fun()
---@return ac.Cancel
function every(seconds, f) end

---Adds a slash command.
---@param name string
---@param help string
---@param f fun(rest: string) gets the rest of the line
function command(name, help, f) end

---Calls a function before a reload or the end of the game, but not after a failure. It is cut off if it waits.
---@param f fun()
function on_stop(f) end

---Returns a copy of one of the plugin's settings, or the default.
---@param key string
---@param default? any
---@return any
function setting(key, default) end

---Keeps a boolean, number, string, list or table with string keys. nil removes it.
---@param key string
---@param value any
function set_setting(key, value) end

---@class ac.Message
---@field topic string
---@field from string the sender's character, or ""
---@field world string the name of the sender's server, or ""
---@field value any

---Sends a value, of the kinds that a setting can have, to the user's other clients on this machine.
---@param topic string
---@param value? any
---@param options? {to?: string} the only character that is to get it
---@return true? ok
---@return string? message
function send_message(topic, value, options) end

---Calls a function with each later message of a topic.
---@param topic string
---@param f fun(message: ac.Message)
---@return ac.Cancel
function on_message(topic, f) end

---Replaces the plugin's panel, or with no arguments removes it.
---@param title? string
---@param lines? (string|number)[]
function panel(title, lines) end

---Adds or moves a marker in the world.
---@param key string
---@param place ac.Place
---@param options? {label?: string, color?: string} a color is "#RRGGBB"
function marker(key, place, options) end

---Removes a marker.
---@param key string
function remove_marker(key) end

---@class ac.Widget
---@field kind "text"|"heading"|"separator"|"progress"|"row"|"button"|"checkbox"|"slider"|"field"|"choice"|"list"|"tabs"
---@field label? string
---@field tooltip? string
---@field disabled? boolean
---@field value? boolean|number|string for a choice, a list or tabs, the number of the chosen option
---@field min? number of a slider, as are the next two
---@field max? number
---@field step? number
---@field options? (string|number)[] of a choice, a list or tabs
---@field widgets? (ac.Widget|string)[] of a row
---@field on? fun(value: any) is called with the new value

---Opens a window or changes what it shows, or with only a key removes it.
---@param key string
---@param widgets? (ac.Widget|string)[]
---@param options? {title?: string, width?: number}
function window(key, widgets, options) end

---The client has come to another state.
---@class ac.event.state
---@field event "state"
---@field state string offline, connecting, choosing, entering, playing, logging_off, waiting or disconnected
---@field error string why the connection ended, or the server refused a character

---A patch from the server has come further.
---@class ac.event.patch
---@field event "patch"
---@field stage string waiting, downloading, baking, and then done or stopped
---@field done integer records while downloading, and percent while baking
---@field total integer

---The client plays from another cache, as after a patch from the server.
---@class ac.event.world_changed
---@field event "world_changed"
---@field cache string its folder

---A line of the chat, what the player says and what plugins print included.
---@class ac.event.chat
---@field event "chat"
---@field kind string speech, tell, emote, system, combat, hurt, notice, local, fellowship, allegiance or room
---@field sender ac.Id
---@field from string the sender's name
---@field said string the sender's own words
---@field line string all of it, as it is shown
---@field channel string where it was said, as say_on names it; else empty

---The player's health, stamina or mana has changed.
---@class ac.event.vitals
---@field event "vitals"
---@field health ac.level
---@field stamina ac.level
---@field mana ac.level

---The player has died.
---@class ac.event.death
---@field event "death"
---@field position ac.Position where the character fell

---The player has arrived after a teleport, or has entered the world.
---@class ac.event.teleport
---@field event "teleport"
---@field position ac.Position

---A walk has ended.
---@class ac.event.walk_ended
---@field event "walk_ended"
---@field to ac.Position
---@field outcome string arrived, blocked, timed_out or interrupted

---Something that the player could select has come into sight.
---@class ac.event.object_appeared
---@field event "object_appeared"
---@field id ac.Id
---@field name string
---@field kind string player, creature, door, portal, lifestone, corpse or other
---@field class integer the server's weenie class id
---@field position ac.Position
---@field attackable boolean
---@field dead boolean
---@field open boolean of a door
---@field vendor boolean
---@field color string of its name and its mark on the radar
---@field on_radar boolean
---@field shape string of its mark on the radar

---Anything but an object's position has changed.
---@class ac.event.object_changed
---@field event "object_changed"
---@field id ac.Id
---@field name string
---@field kind string player, creature, door, portal, lifestone, corpse or other
---@field class integer the server's weenie class id
---@field position ac.Position
---@field attackable boolean
---@field dead boolean
---@field open boolean of a door
---@field vendor boolean
---@field color string of its name and its mark on the radar
---@field on_radar boolean
---@field shape string of its mark on the radar

---An object is gone, or out of sight.
---@class ac.event.object_left
---@field event "object_left"
---@field id ac.Id
---@field name string
---@field kind string player, creature, door, portal, lifestone, corpse or other
---@field class integer the server's weenie class id
---@field position ac.Position
---@field attackable boolean
---@field dead boolean
---@field open boolean of a door
---@field vendor boolean
---@field color string of its name and its mark on the radar
---@field on_radar boolean
---@field shape string of its mark on the radar

---An object has gone half a metre, or has come to rest.
---@class ac.event.object_moved
---@field event "object_moved"
---@field id ac.Id
---@field name string
---@field kind string player, creature, door, portal, lifestone, corpse or other
---@field class integer the server's weenie class id
---@field position ac.Position
---@field attackable boolean
---@field dead boolean
---@field open boolean of a door
---@field vendor boolean
---@field color string of its name and its mark on the radar
---@field on_radar boolean
---@field shape string of its mark on the radar

---The selection has changed, or its health has.
---@class ac.event.selection
---@field event "selection"
---@field object ac.Id none if nothing is selected
---@field name string
---@field health number from 0 to 1
---@field has_health boolean it is a creature, and the server has given its health
---@field mana number from 0 to 1
---@field has_mana boolean it is one of the player's items, and holds mana

---The player has come by an item. Each that it has comes on entering the world.
---@class ac.event.item_added
---@field event "item_added"
---@field id ac.Id
---@field name string empty for a moment, until the server has described the item
---@field class integer the server's weenie class id
---@field type integer the game's mask
---@field category string the type in words, such as armour or food
---@field stack integer how many it is; 1 if it does not stack
---@field max_stack integer
---@field value integer of the whole stack
---@field burden integer of the whole stack
---@field uses integer those that are left
---@field max_uses integer
---@field takes_pack_slot boolean it is a pack or a focus
---@field material integer
---@field material_name string such as Iron; the name usually lacks it
---@field plural_name string empty unless the server gives one
---@field workmanship number
---@field container ac.Id the player for the main pack; none if it is wielded or on the ground
---@field slots integer the mask of where it is wielded, or 0
---@field valid_slots integer the mask of where it can be
---@field coverage integer the mask of what a garment covers
---@field ammo_type integer of ammunition, or what a launcher takes
---@field spell integer what a wand, gem or scroll holds, or 0
---@field pending boolean a request about it has not been answered

---One of the player's items has changed, or has gone to another pack or slot.
---@class ac.event.item_changed
---@field event "item_changed"
---@field id ac.Id
---@field name string empty for a moment, until the server has described the item
---@field class integer the server's weenie class id
---@field type integer the game's mask
---@field category string the type in words, such as armour or food
---@field stack integer how many it is; 1 if it does not stack
---@field max_stack integer
---@field value integer of the whole stack
---@field burden integer of the whole stack
---@field uses integer those that are left
---@field max_uses integer
---@field takes_pack_slot boolean it is a pack or a focus
---@field material integer
---@field material_name string such as Iron; the name usually lacks it
---@field plural_name string empty unless the server gives one
---@field workmanship number
---@field container ac.Id the player for the main pack; none if it is wielded or on the ground
---@field slots integer the mask of where it is wielded, or 0
---@field valid_slots integer the mask of where it can be
---@field coverage integer the mask of what a garment covers
---@field ammo_type integer of ammunition, or what a launcher takes
---@field spell integer what a wand, gem or scroll holds, or 0
---@field pending boolean a request about it has not been answered

---The player no longer has an item.
---@class ac.event.item_removed
---@field event "item_removed"
---@field id ac.Id
---@field name string empty for a moment, until the server has described the item
---@field class integer the server's weenie class id
---@field type integer the game's mask
---@field category string the type in words, such as armour or food
---@field stack integer how many it is; 1 if it does not stack
---@field max_stack integer
---@field value integer of the whole stack
---@field burden integer of the whole stack
---@field uses integer those that are left
---@field max_uses integer
---@field takes_pack_slot boolean it is a pack or a focus
---@field material integer
---@field material_name string such as Iron; the name usually lacks it
---@field plural_name string empty unless the server gives one
---@field workmanship number
---@field container ac.Id the player for the main pack; none if it is wielded or on the ground
---@field slots integer the mask of where it is wielded, or 0
---@field valid_slots integer the mask of where it can be
---@field coverage integer the mask of what a garment covers
---@field ammo_type integer of ammunition, or what a launcher takes
---@field spell integer what a wand, gem or scroll holds, or 0
---@field pending boolean a request about it has not been answered

---The player's coins or burden have changed.
---@class ac.event.load
---@field event "load"
---@field coins integer
---@field burden integer
---@field burden_capacity integer beyond it the player slows down, and beyond three times as much it picks nothing up

---A chest or corpse has opened or closed, or its contents have changed.
---@class ac.event.container
---@field event "container"
---@field object ac.Id none once it has closed
---@field name string
---@field items ac.item[] those that lie loose in it
---@field packs ac.pack[]
---@field capacity integer how many loose items it holds; -1 for any number
---@field pack_capacity integer

---The shortcuts have changed.
---@class ac.event.shortcuts
---@field event "shortcuts"
---@field shortcuts ac.shortcut[] those that are set

---A vendor's shop has opened or closed, or has a new list.
---@class ac.event.shop
---@field event "shop"
---@field vendor ac.Id none once it has closed
---@field name string
---@field currency integer the class that its goods are paid with; 0 for coins, which are what it pays in any case
---@field currency_name string
---@field money integer how much of that the player has
---@field stock ac.goods[]

---A trade has opened or closed, or its offer or an acceptance has changed.
---@class ac.event.trade
---@field event "trade"
---@field partner ac.Id none once it has closed
---@field name string
---@field offer integer the number of what lies on both sides, which accept_trade must name
---@field own ac.item[]
---@field theirs ac.item[]
---@field accepted boolean
---@field partner_accepted boolean

---The items of a trade have changed hands.
---@class ac.event.traded
---@field event "traded"
---@field partner ac.Id
---@field name string
---@field given ac.item[]
---@field received ac.item[]

---The server asks something, or the client does before an action that cannot be undone.
---@class ac.event.question
---@field event "question"
---@field id integer
---@field kind string allegiance, skill, attribute, fellowship, craft, augmentation, yes_no, or confirm for the client's own
---@field from string who wants to swear, or invites to a fellowship
---@field text string

---A question has been answered, withdrawn or left too long.
---@class ac.event.question_closed
---@field event "question_closed"
---@field id integer
---@field answered boolean
---@field yes boolean

---An item or a creature has been examined.
---@class ac.event.appraisal
---@field event "appraisal"
---@field object ac.Id
---@field name string
---@field success boolean false if a creature has resisted, and shows little but its health
---@field lines ac.appraisal_line[] all of it in words
---@field level integer of a creature, or 0
---@field restores string health, stamina or mana, for food, a potion or a healing kit; else empty
---@field ints {key: integer, value: integer}[] by the numbers of ACE's PropertyInt
---@field floats {key: integer, value: number}[] by those of PropertyFloat
---@field strings {key: integer, value: string}[] by those of PropertyString
---@field spells integer[] its own, without enchantments on it

---A book has opened or closed, or a page has been fetched or changed.
---@class ac.event.book
---@field event "book"
---@field object ac.Id none once it has closed
---@field name string
---@field max_pages integer
---@field page_length integer the most characters on a page
---@field pages ac.page[]

---Salvaging has yielded materials.
---@class ac.event.salvaged
---@field event "salvaged"
---@field yields ac.yield[]

---The combat mode or the power has changed, or an attack has begun or ended.
---@class ac.event.combat
---@field event "combat"
---@field mode string peace, melee, missile or magic
---@field attacking boolean
---@field power number of the next blow, or the accuracy of the next shot, from 0 to 1

---The player has killed a creature.
---@class ac.event.kill
---@field event "kill"
---@field object ac.Id the latest target, since the server does not say
---@field name string
---@field line string the server's words

---The level, the experience or vitae has changed.
---@class ac.event.progress
---@field event "progress"
---@field level integer
---@field experience integer all that was ever earned
---@field unspent integer the experience that is left to raise things with
---@field level_from integer the experience with which this level began
---@field level_to integer the experience that the next level needs, or 0 at the last
---@field skill_credits integer
---@field luminance integer
---@field deaths integer
---@field vitae number the factor on vitals and skills: 1, or less after a death
---@field vitae_debt integer the experience that wins back the next point of vitae

---An attribute, a vital's maximum or a skill has changed. It does not come on entering the world.
---@class ac.event.stat
---@field event "stat"
---@field kind string attribute, vital or skill
---@field id integer the game's number for it, among its kind
---@field name string
---@field description string
---@field training integer of a skill: 1 untrained, 2 trained, 3 specialised
---@field base integer without enchantments and vitae
---@field current integer with them
---@field enchanted integer the points that they add or take away; some augmentations add others
---@field start integer the points that it had at creation
---@field ranks integer the points that were bought
---@field spent integer the experience that went into it
---@field next_cost integer the experience for one more rank, or 0 if it cannot be raised
---@field ten_cost integer for ten more, or for all that are left
---@field affordable integer how many ranks the unspent experience buys
---@field train_cost integer the credits that an untrained skill takes

---An enchantment, vitae or a cooldown has begun or has been renewed.
---@class ac.event.enchantment_added
---@field event "enchantment_added"
---@field spell integer for a cooldown, 32768 plus the number that its items share
---@field layer integer tells castings of one spell apart
---@field name string
---@field kind string helpful, harmful, vitae or cooldown
---@field category integer of each category only the most powerful counts
---@field power integer
---@field surpassed boolean another of its category counts in its place
---@field permanent boolean it lasts until it is taken away, as the spell of a worn item does
---@field duration number seconds
---@field left number seconds; it stays at 0 for the few seconds until the server ends it
---@field caster ac.Id a creature or an item
---@field stat_type integer the game's mask of what it changes, and how
---@field stat_key integer
---@field stat_value number a factor, or what is added

---An enchantment, vitae or a cooldown has ended.
---@class ac.event.enchantment_removed
---@field event "enchantment_removed"
---@field spell integer for a cooldown, 32768 plus the number that its items share
---@field layer integer tells castings of one spell apart
---@field name string
---@field kind string helpful, harmful, vitae or cooldown
---@field category integer of each category only the most powerful counts
---@field power integer
---@field surpassed boolean another of its category counts in its place
---@field permanent boolean it lasts until it is taken away, as the spell of a worn item does
---@field duration number seconds
---@field left number seconds; it stays at 0 for the few seconds until the server ends it
---@field caster ac.Id a creature or an item
---@field stat_type integer the game's mask of what it changes, and how
---@field stat_key integer
---@field stat_value number a factor, or what is added

---A spell has come into the spellbook. It does not come on entering the world.
---@class ac.event.spell_learned
---@field event "spell_learned"
---@field id integer
---@field name string
---@field description string
---@field school string war, life, item, creature or void
---@field kind string enchantment, projectile, boost, transfer, portal, dispel or other; a boost changes a vital at once
---@field level integer from 1 to 8
---@field mana integer its cost before Mana Conversion
---@field difficulty integer
---@field duration number seconds; of its enchantment
---@field category integer of its enchantment; only the most powerful of each counts
---@field target string self, creature, object or none
---@field helpful boolean
---@field known boolean it is in the spellbook

---A spell has left the spellbook.
---@class ac.event.spell_forgotten
---@field event "spell_forgotten"
---@field id integer
---@field name string
---@field description string
---@field school string war, life, item, creature or void
---@field kind string enchantment, projectile, boost, transfer, portal, dispel or other; a boost changes a vital at once
---@field level integer from 1 to 8
---@field mana integer its cost before Mana Conversion
---@field difficulty integer
---@field duration number seconds; of its enchantment
---@field category integer of its enchantment; only the most powerful of each counts
---@field target string self, creature, object or none
---@field helpful boolean
---@field known boolean it is in the spellbook

---A spell bar has changed. Each that has spells comes on entering the world.
---@class ac.event.spell_bar
---@field event "spell_bar"
---@field bar integer from 1 to 8
---@field spells integer[]

---The server has been asked for a cast.
---@class ac.event.casting
---@field event "casting"
---@field spell integer
---@field name string
---@field target ac.Id none for a spell that takes none
---@field item ac.Id the wand whose own spell it is, or none

---A cast has ended.
---@class ac.event.cast_ended
---@field event "cast_ended"
---@field spell integer
---@field name string
---@field target ac.Id none for a spell that takes none
---@field item ac.Id the wand whose own spell it is, or none
---@field outcome string done, fizzled, resisted, out_of_range, no_mana, no_components, refused or timed_out
---@field error string why it failed

---A landblock is now the player's, or one of the eight around it.
---@class ac.event.landblock_loaded
---@field event "landblock_loaded"
---@field landblock string

---A landblock is no longer one of those.
---@class ac.event.landblock_unloaded
---@field event "landblock_unloaded"
---@field landblock string

---Comes 30 times a second, after the other events of its step.
---@class ac.event.tick
---@field event "tick"

---An action has ended.
---@class ac.event.done
---@field event "done"
---@field action string the action's name
---@field ok boolean
---@field outcome string done, arrived, refused, blocked, timed_out or interrupted; or a failure of a cast, as in cast_ended
---@field error string why it failed

---The character's options have come, or one has changed. Those without a meaning here are the retail client's own.
---@class ac.event.options
---@field event "options"
---@field repeat_attacks boolean Repeat attacks
---@field ignore_allegiance boolean Ignore offers of allegiance
---@field ignore_fellowship boolean Ignore invitations to fellowships
---@field ignore_trade boolean Ignore requests to trade
---@field no_weather boolean
---@field always_day boolean Always light the outdoors as at noon
---@field accept_gifts boolean Accept items from other players
---@field keep_target_in_view boolean
---@field tooltips boolean
---@field deceive boolean Try to deceive those who assess you
---@field run boolean
---@field stay_in_chat boolean
---@field advanced_combat boolean
---@field auto_target boolean
---@field vivid_target boolean
---@field share_experience boolean Share experience in fellowships that you found
---@field accept_loot_permits boolean Accept permission to loot corpses
---@field share_loot boolean Share loot in fellowships that you found
---@field accept_fellowship boolean Join fellowships without being asked
---@field side_by_side_vitals boolean
---@field coordinates boolean
---@field spell_durations boolean
---@field no_barrier_effects boolean
---@field drag_opens_trade boolean
---@field allegiance_logons boolean Say when members of the allegiance come and go
---@field charge boolean Charge at distant targets
---@field craft_dialog boolean Ask before crafting, with the chance of success
---@field hear_allegiance boolean Hear the allegiance's room
---@field show_birth boolean Show others your date of birth
---@field show_age boolean Show others your age
---@field show_chess_rank boolean Show others your chess rank
---@field show_fishing boolean Show others your fishing skill
---@field show_deaths boolean Show others your deaths
---@field timestamps boolean
---@field salvage_several boolean
---@field hear_general boolean Hear the general room
---@field hear_trade boolean Hear the trade room
---@field hear_lfg boolean Hear the room for finding a group
---@field hear_roleplay boolean Hear the roleplay room
---@field appear_offline boolean Appear offline to friends
---@field show_title_count boolean Show others how many titles you have
---@field prefer_main_pack boolean
---@field lead_targets boolean Aim missiles ahead of moving targets
---@field fast_missiles boolean Shoot fast missiles
---@field filter_language boolean
---@field confirm_rares boolean Ask before using a rare gem
---@field hear_society boolean Hear your society's room
---@field show_helm boolean Show your headgear
---@field no_fog boolean
---@field mouse_turning boolean
---@field show_cloak boolean Show your cloak
---@field lock_windows boolean
---@field hear_pk_deaths boolean Hear of the deaths of player killers

---What the server keeps from the player has changed.
---@class ac.event.squelches
---@field event "squelches"
---@field characters ac.squelched[]
---@field types string[] the types of text that are heard from nobody

---A friend has been added or removed, or has entered or left the world.
---@class ac.event.friends
---@field event "friends"
---@field friends ac.friend[]

---The player's fellowship has begun, changed or ended.
---@class ac.event.fellowship
---@field event "fellowship"
---@field name string
---@field leader ac.Id
---@field share_experience boolean
---@field even_shares boolean else experience is shared by level
---@field open boolean every member may recruit
---@field locked boolean by a quest, so that nobody new can join
---@field members ac.fellow[] the player among them, by name; none without a fellowship

---A fellow's health, stamina or mana has changed.
---@class ac.event.fellow_vitals
---@field event "fellow_vitals"
---@field id ac.Id
---@field name string
---@field level integer
---@field vitals ac.vitals

---The player's place in its allegiance has changed.
---@class ac.event.allegiance
---@field event "allegiance"
---@field name string
---@field rank integer the player's; 0 without an allegiance
---@field size integer how many members it has
---@field followers integer how many of them are under the player
---@field locked boolean
---@field tithed integer the experience that the player has passed to its patron
---@field monarch ac.member
---@field patron ac.member none for the monarch
---@field vassals ac.member[]

---The character has earned a title, or shows another.
---@class ac.event.titles
---@field event "titles"
---@field titles ac.title[]

---A contract has begun, moved on or gone.
---@class ac.event.contracts
---@field event "contracts"
---@field contracts ac.contract[]

---The account's house has changed.
---@class ac.event.house
---@field event "house"
---@field size string cottage, villa, mansion or apartment; empty without a house
---@field position ac.Position
---@field bought integer in seconds since 1970
---@field rent_due integer when this period ends, in seconds since 1970
---@field rent ac.payment[] for this period; none if it is free
---@field open boolean to everybody
---@field allegiance_enters boolean
---@field allegiance_storage boolean
---@field guests ac.guest[]

---A house's crystal has told its price and rent, or that offer is closed.
---@class ac.event.house_offer
---@field event "house_offer"
---@field crystal ac.Id none once the offer is closed
---@field size string
---@field owner ac.Id none if the house is for sale
---@field owner_name string
---@field min_level integer of a buyer, or 0
---@field min_rank integer of a buyer in its allegiance, or 0
---@field monarch_only boolean only a monarch may buy it
---@field price ac.payment[]
---@field rent ac.payment[]

---Something has happened in the player's game of chess.
---@class ac.event.chess
---@field event "chess"
---@field board ac.Id
---@field what string joined, started, moved, passed, draw_offered, draw_withdrawn or ended
---@field side string white or black: the player's on joining, who begins, who acts, or who has won; else empty
---@field from string a square of the opponent's move, such as e2
---@field to string a square of the opponent's move, such as e2

---take_loot has taken an item.
---@class ac.event.looted
---@field event "looted"
---@field item ac.Id none if it has joined a stack, or was split from one
---@field name string
---@field action string leave, keep, sell or salvage; or examine, and then ask again
---@field amount integer how many of the stack to take
---@field rule string the name of the rule; empty if none fits
---@field in_doubt boolean that rule could not be tested, so the action is the most careful one

---Calls a function with each event of a name, beginning with those that describe the present.
---@param name "state"|"patch"|"world_changed"|"chat"|"vitals"|"death"|"teleport"|"walk_ended"|"object_appeared"|"object_changed"|"object_left"|"object_moved"|"selection"|"item_added"|"item_changed"|"item_removed"|"load"|"container"|"shortcuts"|"shop"|"trade"|"traded"|"question"|"question_closed"|"appraisal"|"book"|"salvaged"|"combat"|"kill"|"progress"|"stat"|"enchantment_added"|"enchantment_removed"|"spell_learned"|"spell_forgotten"|"spell_bar"|"casting"|"cast_ended"|"landblock_loaded"|"landblock_unloaded"|"tick"|"done"|"options"|"squelches"|"friends"|"fellowship"|"fellow_vitals"|"allegiance"|"titles"|"contracts"|"house"|"house_offer"|"chess"|"looted"
---@param f function
---@return ac.Cancel
---@overload fun(name: "state", f: fun(event: ac.event.state)): ac.Cancel
---@overload fun(name: "patch", f: fun(event: ac.event.patch)): ac.Cancel
---@overload fun(name: "world_changed", f: fun(event: ac.event.world_changed)): ac.Cancel
---@overload fun(name: "chat", f: fun(event: ac.event.chat)): ac.Cancel
---@overload fun(name: "vitals", f: fun(event: ac.event.vitals)): ac.Cancel
---@overload fun(name: "death", f: fun(event: ac.event.death)): ac.Cancel
---@overload fun(name: "teleport", f: fun(event: ac.event.teleport)): ac.Cancel
---@overload fun(name: "walk_ended", f: fun(event: ac.event.walk_ended)): ac.Cancel
---@overload fun(name: "object_appeared", f: fun(event: ac.event.object_appeared)): ac.Cancel
---@overload fun(name: "object_changed", f: fun(event: ac.event.object_changed)): ac.Cancel
---@overload fun(name: "object_left", f: fun(event: ac.event.object_left)): ac.Cancel
---@overload fun(name: "object_moved", f: fun(event: ac.event.object_moved)): ac.Cancel
---@overload fun(name: "selection", f: fun(event: ac.event.selection)): ac.Cancel
---@overload fun(name: "item_added", f: fun(event: ac.event.item_added)): ac.Cancel
---@overload fun(name: "item_changed", f: fun(event: ac.event.item_changed)): ac.Cancel
---@overload fun(name: "item_removed", f: fun(event: ac.event.item_removed)): ac.Cancel
---@overload fun(name: "load", f: fun(event: ac.event.load)): ac.Cancel
---@overload fun(name: "container", f: fun(event: ac.event.container)): ac.Cancel
---@overload fun(name: "shortcuts", f: fun(event: ac.event.shortcuts)): ac.Cancel
---@overload fun(name: "shop", f: fun(event: ac.event.shop)): ac.Cancel
---@overload fun(name: "trade", f: fun(event: ac.event.trade)): ac.Cancel
---@overload fun(name: "traded", f: fun(event: ac.event.traded)): ac.Cancel
---@overload fun(name: "question", f: fun(event: ac.event.question)): ac.Cancel
---@overload fun(name: "question_closed", f: fun(event: ac.event.question_closed)): ac.Cancel
---@overload fun(name: "appraisal", f: fun(event: ac.event.appraisal)): ac.Cancel
---@overload fun(name: "book", f: fun(event: ac.event.book)): ac.Cancel
---@overload fun(name: "salvaged", f: fun(event: ac.event.salvaged)): ac.Cancel
---@overload fun(name: "combat", f: fun(event: ac.event.combat)): ac.Cancel
---@overload fun(name: "kill", f: fun(event: ac.event.kill)): ac.Cancel
---@overload fun(name: "progress", f: fun(event: ac.event.progress)): ac.Cancel
---@overload fun(name: "stat", f: fun(event: ac.event.stat)): ac.Cancel
---@overload fun(name: "enchantment_added", f: fun(event: ac.event.enchantment_added)): ac.Cancel
---@overload fun(name: "enchantment_removed", f: fun(event: ac.event.enchantment_removed)): ac.Cancel
---@overload fun(name: "spell_learned", f: fun(event: ac.event.spell_learned)): ac.Cancel
---@overload fun(name: "spell_forgotten", f: fun(event: ac.event.spell_forgotten)): ac.Cancel
---@overload fun(name: "spell_bar", f: fun(event: ac.event.spell_bar)): ac.Cancel
---@overload fun(name: "casting", f: fun(event: ac.event.casting)): ac.Cancel
---@overload fun(name: "cast_ended", f: fun(event: ac.event.cast_ended)): ac.Cancel
---@overload fun(name: "landblock_loaded", f: fun(event: ac.event.landblock_loaded)): ac.Cancel
---@overload fun(name: "landblock_unloaded", f: fun(event: ac.event.landblock_unloaded)): ac.Cancel
---@overload fun(name: "tick", f: fun(event: ac.event.tick)): ac.Cancel
---@overload fun(name: "done", f: fun(event: ac.event.done)): ac.Cancel
---@overload fun(name: "options", f: fun(event: ac.event.options)): ac.Cancel
---@overload fun(name: "squelches", f: fun(event: ac.event.squelches)): ac.Cancel
---@overload fun(name: "friends", f: fun(event: ac.event.friends)): ac.Cancel
---@overload fun(name: "fellowship", f: fun(event: ac.event.fellowship)): ac.Cancel
---@overload fun(name: "fellow_vitals", f: fun(event: ac.event.fellow_vitals)): ac.Cancel
---@overload fun(name: "allegiance", f: fun(event: ac.event.allegiance)): ac.Cancel
---@overload fun(name: "titles", f: fun(event: ac.event.titles)): ac.Cancel
---@overload fun(name: "contracts", f: fun(event: ac.event.contracts)): ac.Cancel
---@overload fun(name: "house", f: fun(event: ac.event.house)): ac.Cancel
---@overload fun(name: "house_offer", f: fun(event: ac.event.house_offer)): ac.Cancel
---@overload fun(name: "chess", f: fun(event: ac.event.chess)): ac.Cancel
---@overload fun(name: "looted", f: fun(event: ac.event.looted)): ac.Cancel
function on(name, f) end

---Takes the character out of the world.
---@param options? ac.options.log_off
---@return true? ok
---@return string? message
---@return string? outcome
function log_off(options) end

---@class ac.options.log_off
---@field wait? boolean by default true

---Enters the world with one of the account's characters. One that is playing logs off first.
---@param name string the character's name
---@param options? ac.options.enter_world
---@return true? ok
---@return string? message
---@return string? outcome
function enter_world(name, options) end

---@class ac.options.enter_world
---@field wait? boolean by default true

---Ends the connection without logging off.
---@param options? ac.options.disconnect
---@return true? ok
---@return string? message
---@return string? outcome
function disconnect(options) end

---@class ac.options.disconnect
---@field wait? boolean by default true

---Takes a line as if it were typed, so / or @ begins a command of the game or the server.
---@param line string
---@param options? ac.options.say
---@return true? ok
---@return string? message
---@return string? outcome
function say(line, options) end

---@class ac.options.say
---@field wait? boolean by default false

---Says words to those nearby. They are never taken as a command, so they may be another player's.
---@param text string
---@param options? ac.options.speak
---@return true? ok
---@return string? message
---@return string? outcome
function speak(text, options) end

---@class ac.options.speak
---@field wait? boolean by default true

---Is say, but the commands of plugins work too.
---@param line string
---@param options? ac.options.enter_line
---@return true? ok
---@return string? message
---@return string? outcome
function enter_line(line, options) end

---@class ac.options.enter_line
---@field wait? boolean by default true

---Sends words to one character.
---@param name string
---@param text string
---@param options? ac.options.tell
---@return true? ok
---@return string? message
---@return string? outcome
function tell(name, text, options) end

---@class ac.options.tell
---@field wait? boolean by default false

---Sends a tell to whoever sent the last one.
---@param text string
---@param options? ac.options.reply
---@return true? ok
---@return string? message
---@return string? outcome
function reply(text, options) end

---@class ac.options.reply
---@field wait? boolean by default true

---Sends a tell to whoever was sent the last one.
---@param text string
---@param options? ac.options.retell
---@return true? ok
---@return string? message
---@return string? outcome
function retell(text, options) end

---@class ac.options.retell
---@field wait? boolean by default true

---Shows those nearby the character's name followed by some words.
---@param text string
---@param options? ac.options.emote
---@return true? ok
---@return string? message
---@return string? outcome
function emote(text, options) end

---@class ac.options.emote
---@field wait? boolean by default true

---Waves.
---@param options? ac.options.wave
---@return true? ok
---@return string? message
---@return string? outcome
function wave(options) end

---@class ac.options.wave
---@field wait? boolean by default true

---Kills the character, which comes back at its lifestone.
---@param options? ac.options.die
---@return true? ok
---@return string? message
---@return string? outcome
function die(options) end

---@class ac.options.die
---@field wait? boolean by default true

---Finds a way to a place and runs there, through doors and round creatures.
---@param to ac.Place
---@param options? ac.options.walk_to
---@return string? outcome
---@return string? message
function walk_to(to, options) end

---@class ac.options.walk_to
---@field within? number metres; by default 0.5, or 1.5 from the side of an object that is followed
---@field timeout? number seconds; by default 30, and 1 more for each metre of the way
---@field walk? boolean instead of running
---@field no_jumps? boolean keep to ways without drops and jumps
---@field straight? boolean head straight there, and find no way round
---@field follow? ac.ObjectRef an object that is the goal from then on, wherever it moves
---@field wait? boolean by default true

---Turns to a heading.
---@param heading number degrees clockwise from north
---@param options? ac.options.turn_to
---@return string? outcome
---@return string? message
function turn_to(heading, options) end

---@class ac.options.turn_to
---@field wait? boolean by default true

---Holds keys down until the next order. With none it ends a walk or a turn.
---@param options? ac.options.move
---@return true? ok
---@return string? message
---@return string? outcome
function move(options) end

---@class ac.options.move
---@field forward? integer -1, 0 or 1, as are the next two
---@field right? integer
---@field turn? integer clockwise
---@field walk? boolean instead of running
---@field jump? boolean charges a jump until it is let go; in flight, rises
---@field sink? boolean in flight
---@field wait? boolean by default false

---Ends whatever the body is doing: a walk, held keys, a use or an attack.
---@param options? ac.options.stop_order
---@return true? ok
---@return string? message
---@return string? outcome
function stop_order(options) end

---@class ac.options.stop_order
---@field wait? boolean by default true

---Charges a jump for as many seconds as its power, and ends on leaving the ground.
---@param power? number from 0 to 1; by default 0.5
---@param options? ac.options.jump
---@return true? ok
---@return string? message
---@return string? outcome
function jump(power, options) end

---@class ac.options.jump
---@field wait? boolean by default false

---Selects an object or an item, or nothing. For a creature it ends once the health is known.
---@param object? ac.ObjectRef by default nothing
---@param options? ac.options.select_object
---@return true? ok
---@return string? message
---@return string? outcome
function select_object(object, options) end

---@class ac.options.select_object
---@field wait? boolean by default true

---Does what a double click does: picks an item up, wields it, opens a trade, or goes to an object and uses it.
---@param object ac.ObjectRef
---@param options? ac.options.use
---@return true? ok
---@return string? message
---@return string? outcome
function use(object, options) end

---@class ac.options.use
---@field confirmed? boolean do not ask before an altar or a rare item
---@field wait? boolean by default false

---Uses one of the player's items on an item, an object or a player.
---@param item ac.ObjectRef
---@param target? ac.ObjectRef by default the player
---@param options? ac.options.use_on
---@return true? ok
---@return string? message
---@return string? outcome
function use_on(item, target, options) end

---@class ac.options.use_on
---@field confirmed? boolean do not ask before the target may be destroyed
---@field wait? boolean by default true

---Takes an item from the ground or the open container, onto a like stack or into the first pack with room.
---@param item ac.ObjectRef
---@param options? ac.options.pick_up
---@return true? ok
---@return string? message
---@return string? outcome
function pick_up(item, options) end

---@class ac.options.pick_up
---@field amount? integer by default the whole stack
---@field wait? boolean by default true

---Moves an item, or part of a stack, into a pack or the open container. It also takes off what is wielded.
---@param item ac.ObjectRef
---@param container? ac.ObjectRef by default the main pack
---@param options? ac.options.move_item
---@return true? ok
---@return string? message
---@return string? outcome
function move_item(item, container, options) end

---@class ac.options.move_item
---@field amount? integer by default the whole stack
---@field before? ac.ObjectRef the item in the container that it is to come before
---@field last? boolean it is to come last
---@field join? boolean it joins a like stack in the container, if one has room for it all
---@field wait? boolean by default true

---Makes part of a stack a stack of its own.
---@param item ac.ObjectRef
---@param amount integer
---@param options? ac.options.split_stack
---@return true? ok
---@return string? message
---@return string? outcome
function split_stack(item, amount, options) end

---@class ac.options.split_stack
---@field wait? boolean by default true

---Moves as much of one stack onto another as fits.
---@param from ac.ObjectRef
---@param to ac.ObjectRef
---@param options? ac.options.merge_stacks
---@return true? ok
---@return string? message
---@return string? outcome
function merge_stacks(from, to, options) end

---@class ac.options.merge_stacks
---@field amount? integer by default the whole stack
---@field wait? boolean by default true

---Joins the like stacks in all the packs.
---@param options? ac.options.stack_all
---@return true? ok
---@return string? message
---@return string? outcome
function stack_all(options) end

---@class ac.options.stack_all
---@field wait? boolean by default true

---Puts an item, or part of a stack, on the ground.
---@param item ac.ObjectRef
---@param options? ac.options.drop
---@return true? ok
---@return string? message
---@return string? outcome
function drop(item, options) end

---@class ac.options.drop
---@field amount? integer by default the whole stack
---@field wait? boolean by default true

---Goes to a player or a creature, and gives it an item or part of a stack.
---@param item ac.ObjectRef
---@param to ac.ObjectRef
---@param options? ac.options.give
---@return true? ok
---@return string? message
---@return string? outcome
function give(item, to, options) end

---@class ac.options.give
---@field amount? integer by default the whole stack
---@field wait? boolean by default true

---Wears or holds an item, after taking off what is in its way.
---@param item ac.ObjectRef
---@param options? ac.options.wield
---@return true? ok
---@return string? message
---@return string? outcome
function wield(item, options) end

---@class ac.options.wield
---@field slots? integer a mask that chooses a wrist or a finger, or the shield hand for a weapon
---@field amount? integer by default the whole stack
---@field wait? boolean by default true

---Takes an item off, into the first pack with room.
---@param item ac.ObjectRef
---@param options? ac.options.unwield
---@return true? ok
---@return string? message
---@return string? outcome
function unwield(item, options) end

---@class ac.options.unwield
---@field wait? boolean by default true

---Picks up all that is in the open chest or corpse. It goes on past what is refused.
---@param options? ac.options.take_all
---@return true? ok
---@return string? message
---@return string? outcome
function take_all(options) end

---@class ac.options.take_all
---@field wait? boolean by default true

---Closes the open chest or corpse.
---@param options? ac.options.close_container
---@return true? ok
---@return string? message
---@return string? outcome
function close_container(options) end

---@class ac.options.close_container
---@field wait? boolean by default true

---Puts an item into a slot of the toolbar, or empties the slot.
---@param slot integer from 1 to 18
---@param item? ac.ObjectRef by default nothing
---@param options? ac.options.set_shortcut
---@return true? ok
---@return string? message
---@return string? outcome
function set_shortcut(slot, item, options) end

---@class ac.options.set_shortcut
---@field wait? boolean by default true

---Buys a list of goods from the open shop.
---@param lots {item: ac.ObjectRef, amount?: integer}[]
---@param options? ac.options.buy
---@return true? ok
---@return string? message
---@return string? outcome
function buy(lots, options) end

---@class ac.options.buy
---@field wait? boolean by default true

---Sells a list of items to the open shop. Part of a stack is first split off.
---@param lots {item: ac.ObjectRef, amount?: integer}[]
---@param options? ac.options.sell
---@return true? ok
---@return string? message
---@return string? outcome
function sell(lots, options) end

---@class ac.options.sell
---@field wait? boolean by default true

---Closes the open shop.
---@param options? ac.options.close_shop
---@return true? ok
---@return string? message
---@return string? outcome
function close_shop(options) end

---@class ac.options.close_shop
---@field wait? boolean by default true

---Goes to another player and opens a trade.
---@param player ac.ObjectRef
---@param options? ac.options.open_trade
---@return true? ok
---@return string? message
---@return string? outcome
function open_trade(player, options) end

---@class ac.options.open_trade
---@field wait? boolean by default true

---Adds an item to the player's side of the trade. Part of a stack is first split off.
---@param item ac.ObjectRef
---@param options? ac.options.offer_item
---@return true? ok
---@return string? message
---@return string? outcome
function offer_item(item, options) end

---@class ac.options.offer_item
---@field amount? integer by default the whole stack
---@field wait? boolean by default true

---Accepts the offer with a number, and no other.
---@param offer integer the number that the trade had when you looked at it
---@param options? ac.options.accept_trade
---@return true? ok
---@return string? message
---@return string? outcome
function accept_trade(offer, options) end

---@class ac.options.accept_trade
---@field wait? boolean by default true

---Takes back the player's acceptance.
---@param options? ac.options.decline_trade
---@return true? ok
---@return string? message
---@return string? outcome
function decline_trade(options) end

---@class ac.options.decline_trade
---@field wait? boolean by default true

---Empties both sides of the trade.
---@param options? ac.options.clear_trade
---@return true? ok
---@return string? message
---@return string? outcome
function clear_trade(options) end

---@class ac.options.clear_trade
---@field wait? boolean by default true

---Ends the trade.
---@param options? ac.options.close_trade
---@return true? ok
---@return string? message
---@return string? outcome
function close_trade(options) end

---@class ac.options.close_trade
---@field wait? boolean by default true

---Answers a question with yes or no.
---@param question integer its id
---@param yes boolean
---@param options? ac.options.answer
---@return true? ok
---@return string? message
---@return string? outcome
function answer(question, yes, options) end

---@class ac.options.answer
---@field wait? boolean by default true

---Appraises an item or a creature. Once it has ended, appraisal has the answer.
---@param object ac.ObjectRef
---@param options? ac.options.examine
---@return true? ok
---@return string? message
---@return string? outcome
function examine(object, options) end

---@class ac.options.examine
---@field wait? boolean by default true

---Writes on one of the player's items, or erases what the player wrote.
---@param item ac.ObjectRef
---@param text? string
---@param options? ac.options.inscribe
---@return true? ok
---@return string? message
---@return string? outcome
function inscribe(item, text, options) end

---@class ac.options.inscribe
---@field wait? boolean by default true

---Fetches the text of a page of the open book.
---@param page integer from 1
---@param options? ac.options.read_page
---@return true? ok
---@return string? message
---@return string? outcome
function read_page(page, options) end

---@class ac.options.read_page
---@field wait? boolean by default true

---Replaces the text of a page of the open book.
---@param page integer from 1
---@param text string
---@param options? ac.options.write_page
---@return true? ok
---@return string? message
---@return string? outcome
function write_page(page, text, options) end

---@class ac.options.write_page
---@field wait? boolean by default true

---Adds a blank page to the end of the open book.
---@param options? ac.options.add_page
---@return true? ok
---@return string? message
---@return string? outcome
function add_page(options) end

---@class ac.options.add_page
---@field wait? boolean by default true

---Removes a page of the open book.
---@param page integer from 1
---@param options? ac.options.delete_page
---@return true? ok
---@return string? message
---@return string? outcome
function delete_page(page, options) end

---@class ac.options.delete_page
---@field wait? boolean by default true

---Closes the open book.
---@param options? ac.options.close_book
---@return true? ok
---@return string? message
---@return string? outcome
function close_book(options) end

---@class ac.options.close_book
---@field wait? boolean by default true

---Destroys a list of items for their materials. It first asks a question, unless confirmed.
---@param items ac.ObjectRef[]
---@param options? ac.options.salvage
---@return true? ok
---@return string? message
---@return string? outcome
function salvage(items, options) end

---@class ac.options.salvage
---@field tool? ac.ObjectRef by default the first in the packs
---@field confirmed? boolean do not ask first
---@field wait? boolean by default true

---Strikes a creature until it dies: from afar with a missile weapon in hand, and otherwise in melee.
---@param object ac.ObjectRef
---@param options? ac.options.attack
---@return true? ok
---@return string? message
---@return string? outcome
function attack(object, options) end

---@class ac.options.attack
---@field height? "high"|"medium"|"low" by default medium
---@field power? number from 0 to 1; of a shot, its accuracy; by default 0.5
---@field wait? boolean by default false

---Enters or leaves combat mode, and ends an attack.
---@param on boolean
---@param options? ac.options.set_combat
---@return true? ok
---@return string? message
---@return string? outcome
function set_combat(on, options) end

---@class ac.options.set_combat
---@field wait? boolean by default false

---Enters a combat mode, after wielding the weapon and the ammunition that it needs.
---@param mode string peace, melee, missile or magic
---@param options? ac.options.set_mode
---@return true? ok
---@return string? message
---@return string? outcome
function set_mode(mode, options) end

---@class ac.options.set_mode
---@field weapon? ac.ObjectRef by default the one in hand, or the one last held in that mode, or the first in the packs
---@field wait? boolean by default true

---Sets the power of the blows to come, those of an attack under way too.
---@param power number from 0 to 1
---@param options? ac.options.set_power
---@return true? ok
---@return string? message
---@return string? outcome
function set_power(power, options) end

---@class ac.options.set_power
---@field wait? boolean by default true

---Spends experience on an attribute, a vital or a trained skill.
---@param stat string its name, such as Strength, Health or War Magic
---@param ranks? integer how many; fewer if the last rank comes first; by default 1
---@param options? ac.options.raise
---@return true? ok
---@return string? message
---@return string? outcome
function raise(stat, ranks, options) end

---@class ac.options.raise
---@field all? boolean as many ranks as the unspent experience buys
---@field wait? boolean by default true

---Spends credits to train a skill.
---@param skill string its name
---@param options? ac.options.train
---@return true? ok
---@return string? message
---@return string? outcome
function train(skill, options) end

---@class ac.options.train
---@field wait? boolean by default true

---Takes a spell out of the spellbook for good.
---@param spell integer
---@param options? ac.options.forget_spell
---@return true? ok
---@return string? message
---@return string? outcome
function forget_spell(spell, options) end

---@class ac.options.forget_spell
---@field wait? boolean by default true

---Chooses the schools and levels that the spellbook shows.
---@param filter integer the sum of 1 creature, 2 item, 4 life, 8 war, 8192 void, and 16 for level 1, 32 for level 2 and so on
---@param options? ac.options.set_spell_filter
---@return true? ok
---@return string? message
---@return string? outcome
function set_spell_filter(filter, options) end

---@class ac.options.set_spell_filter
---@field wait? boolean by default true

---Puts a spell on a bar, or moves it there.
---@param spell integer
---@param bar? integer from 1 to 8; by default 1
---@param place? integer where it is to be, from 1; by default the end
---@param options? ac.options.add_to_bar
---@return true? ok
---@return string? message
---@return string? outcome
function add_to_bar(spell, bar, place, options) end

---@class ac.options.add_to_bar
---@field wait? boolean by default true

---Takes a spell off a bar.
---@param spell integer
---@param bar? integer from 1 to 8; by default 1
---@param options? ac.options.remove_from_bar
---@return true? ok
---@return string? message
---@return string? outcome
function remove_from_bar(spell, bar, options) end

---@class ac.options.remove_from_bar
---@field wait? boolean by default true

---Says how many of a component fill_components stocks up to.
---@param component integer its id
---@param amount integer
---@param options? ac.options.set_desired
---@return true? ok
---@return string? message
---@return string? outcome
function set_desired(component, amount, options) end

---@class ac.options.set_desired
---@field wait? boolean by default true

---Buys from the open shop what is lacking of the desired components.
---@param options? ac.options.fill_components
---@return true? ok
---@return string? message
---@return string? outcome
function fill_components(options) end

---@class ac.options.fill_components
---@field wait? boolean by default true

---Casts a spell of the spellbook, after wielding a caster and entering magic mode if need be.
---@param spell integer
---@param target? ac.ObjectRef by default the selection if the spell suits it, and else for a helpful spell the player
---@param options? ac.options.cast
---@return true? ok
---@return string? message
---@return string? outcome
function cast(spell, target, options) end

---@class ac.options.cast
---@field wait? boolean by default true

---Casts a wand's own spell, with the wand's mana.
---@param item? ac.ObjectRef by default the one in hand
---@param target? ac.ObjectRef by default as for cast
---@param options? ac.options.cast_from_item
---@return true? ok
---@return string? message
---@return string? outcome
function cast_from_item(item, target, options) end

---@class ac.options.cast_from_item
---@field wait? boolean by default true

---Goes to a place on foot, through the portals that are known and by recalls.
---@param to ac.Place
---@param options? ac.options.travel_to
---@return string? outcome
---@return string? message
function travel_to(to, options) end

---@class ac.options.travel_to
---@field within? number metres; by default 0.5
---@field no_jumps? boolean keep to ways without drops and jumps
---@field no_recalls? boolean
---@field wait? boolean by default true

---Plans a journey without making it, for the query way and the map.
---@param to ac.Place
---@param options? ac.options.show_way
---@return true? ok
---@return string? message
---@return string? outcome
function show_way(to, options) end

---@class ac.options.show_way
---@field within? number metres; by default 0.5
---@field no_jumps? boolean keep to ways without drops and jumps
---@field no_recalls? boolean
---@field wait? boolean by default true

---Forgets the journey that show_way planned.
---@param options? ac.options.hide_way
---@return true? ok
---@return string? message
---@return string? outcome
function hide_way(options) end

---@class ac.options.hide_way
---@field wait? boolean by default true

---Offline, moves the clock to another time of the day.
---@param time number the fraction of the day, with noon at 0.5
---@param options? ac.options.set_time
---@return true? ok
---@return string? message
---@return string? outcome
function set_time(time, options) end

---@class ac.options.set_time
---@field wait? boolean by default true

---Offline, gives every day one sky.
---@param group? integer the number of the sky; by default each day's own
---@param options? ac.options.set_day_group
---@return true? ok
---@return string? message
---@return string? outcome
function set_day_group(group, options) end

---@class ac.options.set_day_group
---@field wait? boolean by default true

---Offline, puts the player at a place.
---@param place ac.Place
---@param options? ac.options.teleport
---@return true? ok
---@return string? message
---@return string? outcome
function teleport(place, options) end

---@class ac.options.teleport
---@field wait? boolean by default true

---Offline, takes off or lands.
---@param on boolean
---@param options? ac.options.fly
---@return true? ok
---@return string? message
---@return string? outcome
function fly(on, options) end

---@class ac.options.fly
---@field wait? boolean by default true

---Offline, strikes at the air.
---@param options? ac.options.swing
---@return true? ok
---@return string? message
---@return string? outcome
function swing(options) end

---@class ac.options.swing
---@field wait? boolean by default true

---Offline, puts on other clothes.
---@param options? ac.options.next_outfit
---@return true? ok
---@return string? message
---@return string? outcome
function next_outfit(options) end

---@class ac.options.next_outfit
---@field wait? boolean by default true

---Stops a replay, or lets it go on.
---@param on boolean
---@param options? ac.options.pause_replay
---@return true? ok
---@return string? message
---@return string? outcome
function pause_replay(on, options) end

---@class ac.options.pause_replay
---@field wait? boolean by default true

---Plays a replay so many times as fast.
---@param speed number from 1/64 to 1024
---@param options? ac.options.set_speed
---@return true? ok
---@return string? message
---@return string? outcome
function set_speed(speed, options) end

---@class ac.options.set_speed
---@field wait? boolean by default true

---Goes to a time in a replay.
---@param to number seconds
---@param options? ac.options.seek_replay
---@return true? ok
---@return string? message
---@return string? outcome
function seek_replay(to, options) end

---@class ac.options.seek_replay
---@field wait? boolean by default true

---Logs off and ends the program.
---@param options? ac.options.quit
---@return true? ok
---@return string? message
---@return string? outcome
function quit(options) end

---@class ac.options.quit
---@field wait? boolean by default false

---Makes a character and enters the world with it.
---@param name string
---@param options? ac.options.create_character
---@return true? ok
---@return string? message
---@return string? outcome
function create_character(name, options) end

---@class ac.options.create_character
---@field heritage? string one of character_choices, as are the next three; by default the first
---@field gender? string
---@field template? string
---@field town? string
---@field attributes? {strength: integer, endurance: integer, coordination: integer, quickness: integer, focus: integer, self: integer} by default the template's
---@field skills? {trained?: string[], specialized?: string[]} by default the template's
---@field looks? {hair_style?: integer, hair_color?: integer, eyes?: integer, eye_color?: integer, nose?: integer, mouth?: integer, skin_shade?: number, hair_shade?: number, headgear?: {style?: integer, color?: integer, shade?: number}, shirt?: {style?: integer, color?: integer, shade?: number}, trousers?: {style?: integer, color?: integer, shade?: number}, footwear?: {style?: integer, color?: integer, shade?: number}} by default they follow from the name
---@field wait? boolean by default true

---Deletes one of the account's characters. ACE keeps it for an hour, in which it can be restored.
---@param name string
---@param options? ac.options.delete_character
---@return true? ok
---@return string? message
---@return string? outcome
function delete_character(name, options) end

---@class ac.options.delete_character
---@field wait? boolean by default true

---Brings back one of deleted_characters.
---@param name string
---@param options? ac.options.restore_character
---@return true? ok
---@return string? message
---@return string? outcome
function restore_character(name, options) end

---@class ac.options.restore_character
---@field wait? boolean by default true

---Turns one of the character's options on or off.
---@param name string one of the keys of options
---@param on boolean
---@param options? ac.options.set_option
---@return true? ok
---@return string? message
---@return string? outcome
function set_option(name, on, options) end

---@class ac.options.set_option
---@field wait? boolean by default true

---Says words on a channel or in a room.
---@param channel string fellowship, allegiance, broadcast, monarch, patron, vassals, covassals, general, trade, lfg, roleplay, society or olthoi
---@param text string
---@param options? ac.options.say_on
---@return true? ok
---@return string? message
---@return string? outcome
function say_on(channel, text, options) end

---@class ac.options.say_on
---@field wait? boolean by default true

---Joins or leaves a room.
---@param room string allegiance, general, trade, lfg, roleplay or society
---@param on boolean
---@param options? ac.options.listen_to
---@return true? ok
---@return string? message
---@return string? outcome
function listen_to(room, on, options) end

---@class ac.options.listen_to
---@field wait? boolean by default true

---Plays an emote with its motion, as *bow* does in the chat.
---@param name string one of gestures
---@param options? ac.options.gesture
---@return true? ok
---@return string? message
---@return string? outcome
function gesture(name, options) end

---@class ac.options.gesture
---@field wait? boolean by default true

---Stops or resumes hearing a character.
---@param name string
---@param on boolean
---@param options? ac.options.squelch
---@return true? ok
---@return string? message
---@return string? outcome
function squelch(name, on, options) end

---@class ac.options.squelch
---@field account? boolean all the characters of its account
---@field type? string one type of text, such as speech or tell; by default all
---@field wait? boolean by default true

---Stops or resumes hearing one type of text from everybody.
---@param type string speech, tell, combat, magic, emote, appraisal, spellcasting, allegiance, fellowship, combat_enemy, combat_self, recall, craft or salvaging
---@param on boolean
---@param options? ac.options.filter
---@return true? ok
---@return string? message
---@return string? outcome
function filter(type, on, options) end

---@class ac.options.filter
---@field wait? boolean by default true

---Puts a character on the list of friends.
---@param name string
---@param options? ac.options.add_friend
---@return true? ok
---@return string? message
---@return string? outcome
function add_friend(name, options) end

---@class ac.options.add_friend
---@field wait? boolean by default true

---Takes a character off the list of friends.
---@param name string
---@param options? ac.options.remove_friend
---@return true? ok
---@return string? message
---@return string? outcome
function remove_friend(name, options) end

---@class ac.options.remove_friend
---@field wait? boolean by default true

---Empties the list of friends.
---@param options? ac.options.clear_friends
---@return true? ok
---@return string? message
---@return string? outcome
function clear_friends(options) end

---@class ac.options.clear_friends
---@field wait? boolean by default true

---Founds a fellowship. The options share_experience and share_loot say what it shares.
---@param name string
---@param options? ac.options.create_fellowship
---@return true? ok
---@return string? message
---@return string? outcome
function create_fellowship(name, options) end

---@class ac.options.create_fellowship
---@field wait? boolean by default true

---Invites a player into the fellowship, and waits for the answer.
---@param player ac.ObjectRef
---@param options? ac.options.recruit
---@return true? ok
---@return string? message
---@return string? outcome
function recruit(player, options) end

---@class ac.options.recruit
---@field wait? boolean by default true

---Leaves the fellowship.
---@param options? ac.options.leave_fellowship
---@return true? ok
---@return string? message
---@return string? outcome
function leave_fellowship(options) end

---@class ac.options.leave_fellowship
---@field wait? boolean by default true

---As the leader, ends the fellowship.
---@param options? ac.options.disband_fellowship
---@return true? ok
---@return string? message
---@return string? outcome
function disband_fellowship(options) end

---@class ac.options.disband_fellowship
---@field wait? boolean by default true

---As the leader, removes a fellow.
---@param fellow ac.ObjectRef
---@param options? ac.options.dismiss
---@return true? ok
---@return string? message
---@return string? outcome
function dismiss(fellow, options) end

---@class ac.options.dismiss
---@field wait? boolean by default true

---As the leader, hands the fellowship to a fellow.
---@param fellow ac.ObjectRef
---@param options? ac.options.make_leader
---@return true? ok
---@return string? message
---@return string? outcome
function make_leader(fellow, options) end

---@class ac.options.make_leader
---@field wait? boolean by default true

---As the leader, lets every member recruit, or no longer.
---@param on boolean
---@param options? ac.options.open_fellowship
---@return true? ok
---@return string? message
---@return string? outcome
function open_fellowship(on, options) end

---@class ac.options.open_fellowship
---@field wait? boolean by default true

---Goes to a player, offers to be its vassal, and waits for the answer.
---@param patron ac.ObjectRef
---@param options? ac.options.swear
---@return true? ok
---@return string? message
---@return string? outcome
function swear(patron, options) end

---@class ac.options.swear
---@field wait? boolean by default true

---Parts from the patron, or from a vassal.
---@param member? ac.ObjectRef a vassal; by default the patron
---@param options? ac.options.break_allegiance
---@return true? ok
---@return string? message
---@return string? outcome
function break_allegiance(member, options) end

---@class ac.options.break_allegiance
---@field wait? boolean by default true

---Asks the server for the allegiance as it is now.
---@param options? ac.options.refresh_allegiance
---@return true? ok
---@return string? message
---@return string? outcome
function refresh_allegiance(options) end

---@class ac.options.refresh_allegiance
---@field wait? boolean by default true

---Does one of the officers' commands of /allegiance. The server answers in the chat.
---@param command string the words after /allegiance, such as motd set or ban add
---@param argument? string the name or the text that the command takes
---@param options? ac.options.manage_allegiance
---@return true? ok
---@return string? message
---@return string? outcome
function manage_allegiance(command, argument, options) end

---@class ac.options.manage_allegiance
---@field wait? boolean by default true

---Marks the player as away from the keyboard, or as back.
---@param on boolean
---@param message? string what those who send a tell are told; by default the last one
---@param options? ac.options.set_away
---@return true? ok
---@return string? message
---@return string? outcome
function set_away(on, message, options) end

---@class ac.options.set_away
---@field wait? boolean by default true

---Makes the character a player killer lite.
---@param options? ac.options.enter_pk_lite
---@return true? ok
---@return string? message
---@return string? outcome
function enter_pk_lite(options) end

---@class ac.options.enter_pk_lite
---@field wait? boolean by default true

---Chooses which title others see.
---@param title integer the id of one of titles
---@param options? ac.options.show_title
---@return true? ok
---@return string? message
---@return string? outcome
function show_title(title, options) end

---@class ac.options.show_title
---@field wait? boolean by default true

---Stops tracking a quest.
---@param contract integer the id of one of contracts
---@param options? ac.options.abandon_contract
---@return true? ok
---@return string? message
---@return string? outcome
function abandon_contract(contract, options) end

---@class ac.options.abandon_contract
---@field wait? boolean by default true

---Recalls to a place, and waits for the arrival.
---@param to "lifestone"|"marketplace"|"house"|"mansion"|"hometown"|"pk_arena"|"pk_lite_arena" by default lifestone
---@param options? ac.options.recall
---@return true? ok
---@return string? message
---@return string? outcome
function recall(to, options) end

---@class ac.options.recall
---@field wait? boolean by default true

---Buys the house whose crystal was last used.
---@param items? ac.ObjectRef[] what to pay with; by default it is chosen from the packs
---@param options? ac.options.buy_house
---@return true? ok
---@return string? message
---@return string? outcome
function buy_house(items, options) end

---@class ac.options.buy_house
---@field wait? boolean by default true

---Pays towards the rent of the house whose crystal was last used.
---@param items? ac.ObjectRef[] what to pay with; by default as much as the packs have of what is owed
---@param options? ac.options.pay_rent
---@return true? ok
---@return string? message
---@return string? outcome
function pay_rent(items, options) end

---@class ac.options.pay_rent
---@field wait? boolean by default true

---Forgets what the crystal has told.
---@param options? ac.options.close_house_offer
---@return true? ok
---@return string? message
---@return string? outcome
function close_house_offer(options) end

---@class ac.options.close_house_offer
---@field wait? boolean by default true

---Gives up the house, with all that is in it.
---@param options? ac.options.abandon_house
---@return true? ok
---@return string? message
---@return string? outcome
function abandon_house(options) end

---@class ac.options.abandon_house
---@field wait? boolean by default true

---Asks the server for the house and its guests.
---@param options? ac.options.refresh_house
---@return true? ok
---@return string? message
---@return string? outcome
function refresh_house(options) end

---@class ac.options.refresh_house
---@field wait? boolean by default true

---Does one of the owner's commands of /house. The server answers in the chat.
---@param command string the words after /house, such as guest add or hooks off
---@param argument? string the name that the command takes
---@param options? ac.options.manage_house
---@return true? ok
---@return string? message
---@return string? outcome
function manage_house(command, argument, options) end

---@class ac.options.manage_house
---@field wait? boolean by default true

---Takes a free side of a chess board.
---@param board ac.ObjectRef
---@param options? ac.options.join_chess
---@return true? ok
---@return string? message
---@return string? outcome
function join_chess(board, options) end

---@class ac.options.join_chess
---@field wait? boolean by default true

---Makes a move.
---@param from string a square, such as e2
---@param to string a square, such as e2
---@param options? ac.options.move_chess_piece
---@return true? ok
---@return string? message
---@return string? outcome
function move_chess_piece(from, to, options) end

---@class ac.options.move_chess_piece
---@field wait? boolean by default true

---Offers or accepts a draw, or withdraws the offer.
---@param on boolean
---@param options? ac.options.offer_draw
---@return true? ok
---@return string? message
---@return string? outcome
function offer_draw(on, options) end

---@class ac.options.offer_draw
---@field wait? boolean by default true

---Passes the turn.
---@param options? ac.options.pass_chess
---@return true? ok
---@return string? message
---@return string? outcome
function pass_chess(options) end

---@class ac.options.pass_chess
---@field wait? boolean by default true

---Gives up the game.
---@param options? ac.options.resign_chess
---@return true? ok
---@return string? message
---@return string? outcome
function resign_chess(options) end

---@class ac.options.resign_chess
---@field wait? boolean by default true

---Follows a route of Virindi Tank, until it ends, a point fails or another order comes.
---@param file string a .nav in the folder of Virindi Tank's files
---@param options? ac.options.follow_nav
---@return true? ok
---@return string? message
---@return string? outcome
function follow_nav(file, options) end

---@class ac.options.follow_nav
---@field from? integer the point to begin with, from 1; by default the nearest, or the first of a route that is gone through once
---@field resume? boolean if it is the route that was followed last, go on where that stopped
---@field wait? boolean by default true

---Reads a loot profile of Virindi Tank, in place of any other.
---@param file string a .utl in the folder of Virindi Tank's files
---@param options? ac.options.load_loot_profile
---@return true? ok
---@return string? message
---@return string? outcome
function load_loot_profile(file, options) end

---@class ac.options.load_loot_profile
---@field wait? boolean by default true

---Takes what the loot profile asks for from the open chest or corpse. It sells and salvages nothing.
---@param options? ac.options.take_loot
---@return true? ok
---@return string? message
---@return string? outcome
function take_loot(options) end

---@class ac.options.take_loot
---@field wait? boolean by default true

---How far the client has come.
---@return string
function state() end

---The names of the account's characters.
---@return string[]
function characters() end

---The player as it is now.
---@return ac.player
function player() end

---Where the character last died, or nothing. Of a death indoors, that is known until logging off.
---@return ac.Position?
function corpse() end

---The objects in sight, the nearest first.
---@param options? ac.options.objects
---@return ac.object[]
function objects(options) end

---@class ac.options.objects
---@field kind? string player, creature, door, portal, lifestone, corpse or other; by default any
---@field within? number metres from the player; by default any

---An object as it is now, or nothing.
---@param object ac.ObjectRef
---@return ac.object?
function object(object) end

---What is selected.
---@return ac.selection
function selection() end

---What use would do with an object: pick_up, wield, trade, use, target, salvage or nothing.
---@param object ac.ObjectRef
---@return string
function use_kind(object) end

---Whether the server has yet to finish a use, a cast, a deal or the move of an item.
---@return boolean
function busy() end

---The main pack with its packs, what is wielded, coins and burden.
---@return ac.inventory
function inventory() end

---Searches all the packs, and what is wielded.
---@param text? string words that the name, the material or the category must all contain, in any letter case
---@param options? ac.options.find_items
---@return ac.item[]
function find_items(text, options) end

---@class ac.options.find_items
---@field sort? "name"|"category"|"value"|"burden"

---Anything that the player carries, sees or is offered, or nothing.
---@param item ac.ObjectRef
---@return ac.item?
function item(item) end

---The open chest or corpse, or nothing.
---@return ac.container?
function container() end

---The shortcuts that are set.
---@return ac.shortcut[]
function shortcuts() end

---The open shop, or nothing.
---@return ac.shop?
function shop() end

---What the open shop charges for goods.
---@param item ac.ObjectRef
---@param amount? integer by default one of goods, or all of a stack
---@return integer
function cost(item, amount) end

---What the open shop pays for an item. It fails, with the reason, for what the shop does not buy.
---@param item ac.ObjectRef
---@param amount? integer by default one of goods, or all of a stack
---@return integer
function payout(item, amount) end

---The open trade, or nothing.
---@return ac.trade?
function trade() end

---The questions that wait for an answer, the oldest first.
---@return ac.question[]
function questions() end

---The latest appraisal of an object, or nothing.
---@param object ac.ObjectRef
---@return ac.appraisal?
function appraisal(object) end

---The open book, or nothing.
---@return ac.book?
function book() end

---The combat mode, and whether the player is attacking.
---@return ac.combat
function combat() end

---What a missile attack would use up, or nothing.
---@return ac.item?
function ammunition() end

---The level, experience, attributes, vitals and skills.
---@return ac.sheet
function sheet() end

---An attribute, a vital's maximum or a skill by its name, or nothing.
---@param name string
---@return ac.stat?
function stat(name) end

---All that are on the player, with vitae and cooldowns, the oldest first.
---@return ac.enchantment[]
function enchantments() end

---Seconds until an item can be used again, or 0.
---@param item ac.ObjectRef
---@return number
function cooldown(item) end

---Searches the spellbook, and sorts by name.
---@param text? string words that the name or the description must all contain, in any letter case
---@param options? ac.options.spells
---@return ac.spell[]
function spells(text, options) end

---@class ac.options.spells
---@field school? string war, life, item, creature or void
---@field level? integer
---@field filtered? boolean leave out what the spellbook's filter hides

---Any of the game's spells, or nothing.
---@param spell integer
---@return ac.spell?
function spell(spell) end

---The ids of the spells on each of the eight bars.
---@return integer[][]
function spell_bars() end

---The schools and levels that the spellbook shows.
---@return integer
function spell_filter() end

---All of the game's spell components, with how many are carried.
---@return ac.component[]
function components() end

---What casting a spell would take now, and what is missing.
---@param spell integer
---@return ac.spell_needs
function spell_needs(spell) end

---The cast that the server has not finished, or nothing.
---@return ac.casting?
function casting() end

---The /loc line of a place.
---@param place ac.Place
---@return string
function loc(place) end

---The metres between two places.
---@param from ac.Place
---@param to? ac.Place by default the player
---@return number
function distance(from, to) end

---The terrain's height, and whether there is a road.
---@param place ac.Place
---@return number z
---@return boolean on_road
function height(place) end

---A place in the terms of the cell that holds it, which may be a room.
---@param place ac.Place
---@return ac.Position
function locate(place) end

---Where a body gets to that is moved by up to 192 m, and whether it hit anything. It meets what is baked, not the server's objects.
---@param from ac.Place
---@param dx number
---@param dy number
---@param dz? number
---@return ac.Position position
---@return boolean collided
function sweep(from, dx, dy, dz) end

---A way to a place through what is baked. Its caller waits for it, while the game goes on.
---@param to ac.Place
---@param from? ac.Place by default the player
---@param options? ac.options.find_route
---@return ac.route
function find_route(to, from, options) end

---@class ac.options.find_route
---@field jump_skill? integer allows the drops and jumps that this skill can make
---@field within? number metres from the goal at which it may end, if it cannot get there

---The rest of the way that the player is going, or nothing.
---@return ac.route?
function route() end

---The journey that show_way planned, or nothing.
---@return ac.way?
function way() end

---The portals that have been seen, taken or loaded.
---@return ac.portal[]
function portals() end

---The game's date and sky.
---@return ac.weather
function weather() end

---How the replay stands, or nothing if this is none.
---@return ac.playback?
function playback() end

---Seconds since the client started, which timers go by.
---@return number
function time() end

---Seconds since 1970.
---@return integer
function unix_time() end

---The names of the characters that can still be restored.
---@return string[]
function deleted_characters() end

---What a new character of a heritage can have.
---@param heritage? string by default the first
---@return ac.character_choices
function character_choices(heritage) end

---What create_character would make, with the credits left, the skills' prices and the looks on offer.
---@param name string
---@param options? ac.options.plan_character
---@return ac.character_plan
function plan_character(name, options) end

---@class ac.options.plan_character
---@field heritage? string one of character_choices, as are the next three; by default the first
---@field gender? string
---@field template? string
---@field town? string
---@field attributes? {strength: integer, endurance: integer, coordination: integer, quickness: integer, focus: integer, self: integer} by default the template's
---@field skills? {trained?: string[], specialized?: string[]} by default the template's
---@field looks? {hair_style?: integer, hair_color?: integer, eyes?: integer, eye_color?: integer, nose?: integer, mouth?: integer, skin_shade?: number, hair_shade?: number, headgear?: {style?: integer, color?: integer, shade?: number}, shirt?: {style?: integer, color?: integer, shade?: number}, trousers?: {style?: integer, color?: integer, shade?: number}, footwear?: {style?: integer, color?: integer, shade?: number}} by default they follow from the name

---The character's options.
---@return ac.character_options
function options() end

---The names of the emotes that have a motion.
---@return string[]
function gestures() end

---What the server keeps from the player.
---@return ac.squelches
function squelches() end

---The player's friends, by name.
---@return ac.friend[]
function friends() end

---The player's fellowship, which has no members if there is none.
---@return ac.fellowship
function fellowship() end

---The player's place in its allegiance, as the server last told it.
---@return ac.allegiance
function allegiance() end

---Whether the player is marked as away.
---@return boolean
function away() end

---The titles that the character has earned.
---@return ac.title[]
function titles() end

---The quests that the character tracks.
---@return ac.contract[]
function contracts() end

---The account's house, as the server last told it.
---@return ac.house
function house() end

---What the crystal that was last used has told.
---@return ac.house_offer
function house_offer() end

---The route that was followed last, or nothing.
---@return ac.nav?
function nav() end

---The loot profile that is loaded, or nothing.
---@return ac.loot_profile?
function loot_profile() end

---What the loot profile says of an item.
---@param item ac.ObjectRef
---@return ac.loot_decision
function loot_decision(item) end

---@class ac.allegiance
---@field name string
---@field rank integer the player's; 0 without an allegiance
---@field size integer how many members it has
---@field followers integer how many of them are under the player
---@field locked boolean
---@field tithed integer the experience that the player has passed to its patron
---@field monarch ac.member
---@field patron ac.member none for the monarch
---@field vassals ac.member[]

---@class ac.appraisal
---@field object ac.Id
---@field name string
---@field success boolean false if a creature has resisted, and shows little but its health
---@field lines ac.appraisal_line[] all of it in words
---@field level integer of a creature, or 0
---@field restores string health, stamina or mana, for food, a potion or a healing kit; else empty
---@field ints {key: integer, value: integer}[] by the numbers of ACE's PropertyInt
---@field floats {key: integer, value: number}[] by those of PropertyFloat
---@field strings {key: integer, value: string}[] by those of PropertyString
---@field spells integer[] its own, without enchantments on it

---@class ac.appraisal_line
---@field label string empty for a passage of text
---@field value string
---@field change integer 1 if enchantments have made it better, -1 if worse

---@class ac.book
---@field object ac.Id none once it has closed
---@field name string
---@field max_pages integer
---@field page_length integer the most characters on a page
---@field pages ac.page[]

---@class ac.casting
---@field spell integer
---@field name string
---@field target ac.Id none for a spell that takes none
---@field item ac.Id the wand whose own spell it is, or none

---@class ac.character_choices
---@field heritages string[]
---@field genders string[]
---@field templates string[]
---@field towns string[]

---@class ac.character_options
---@field repeat_attacks boolean Repeat attacks
---@field ignore_allegiance boolean Ignore offers of allegiance
---@field ignore_fellowship boolean Ignore invitations to fellowships
---@field ignore_trade boolean Ignore requests to trade
---@field no_weather boolean
---@field always_day boolean Always light the outdoors as at noon
---@field accept_gifts boolean Accept items from other players
---@field keep_target_in_view boolean
---@field tooltips boolean
---@field deceive boolean Try to deceive those who assess you
---@field run boolean
---@field stay_in_chat boolean
---@field advanced_combat boolean
---@field auto_target boolean
---@field vivid_target boolean
---@field share_experience boolean Share experience in fellowships that you found
---@field accept_loot_permits boolean Accept permission to loot corpses
---@field share_loot boolean Share loot in fellowships that you found
---@field accept_fellowship boolean Join fellowships without being asked
---@field side_by_side_vitals boolean
---@field coordinates boolean
---@field spell_durations boolean
---@field no_barrier_effects boolean
---@field drag_opens_trade boolean
---@field allegiance_logons boolean Say when members of the allegiance come and go
---@field charge boolean Charge at distant targets
---@field craft_dialog boolean Ask before crafting, with the chance of success
---@field hear_allegiance boolean Hear the allegiance's room
---@field show_birth boolean Show others your date of birth
---@field show_age boolean Show others your age
---@field show_chess_rank boolean Show others your chess rank
---@field show_fishing boolean Show others your fishing skill
---@field show_deaths boolean Show others your deaths
---@field timestamps boolean
---@field salvage_several boolean
---@field hear_general boolean Hear the general room
---@field hear_trade boolean Hear the trade room
---@field hear_lfg boolean Hear the room for finding a group
---@field hear_roleplay boolean Hear the roleplay room
---@field appear_offline boolean Appear offline to friends
---@field show_title_count boolean Show others how many titles you have
---@field prefer_main_pack boolean
---@field lead_targets boolean Aim missiles ahead of moving targets
---@field fast_missiles boolean Shoot fast missiles
---@field filter_language boolean
---@field confirm_rares boolean Ask before using a rare gem
---@field hear_society boolean Hear your society's room
---@field show_helm boolean Show your headgear
---@field no_fog boolean
---@field mouse_turning boolean
---@field show_cloak boolean Show your cloak
---@field lock_windows boolean
---@field hear_pk_deaths boolean Hear of the deaths of player killers

---@class ac.character_plan
---@field character ac.create_character with every choice filled in
---@field problem string why it cannot be created as it is
---@field attribute_credits integer those that are left, as are the next
---@field skill_credits integer
---@field health integer
---@field stamina integer
---@field mana integer
---@field skills ac.planned_skill[] all there are, by name
---@field wardrobe ac.wardrobe

---@class ac.combat
---@field mode string peace, melee, missile or magic
---@field attacking boolean
---@field power number of the next blow, or the accuracy of the next shot, from 0 to 1

---@class ac.component
---@field id integer
---@field name string
---@field class integer of its items
---@field carried integer
---@field desired integer how many fill_components stocks up to

---@class ac.container
---@field object ac.Id none once it has closed
---@field name string
---@field items ac.item[] those that lie loose in it
---@field packs ac.pack[]
---@field capacity integer how many loose items it holds; -1 for any number
---@field pack_capacity integer

---@class ac.contract
---@field id integer
---@field name string
---@field description string
---@field stage string available, in_progress or done
---@field progress string the steps done, in the quest's own words
---@field time_left number seconds; until its timer runs out, or 0
---@field repeats_in number seconds; until it can be done again, or 0
---@field contact string who gives it, or who ends it once it is under way
---@field contact_at ac.Position where that person stands
---@field area ac.Position where the quest takes place

---@class ac.enchantment
---@field spell integer for a cooldown, 32768 plus the number that its items share
---@field layer integer tells castings of one spell apart
---@field name string
---@field kind string helpful, harmful, vitae or cooldown
---@field category integer of each category only the most powerful counts
---@field power integer
---@field surpassed boolean another of its category counts in its place
---@field permanent boolean it lasts until it is taken away, as the spell of a worn item does
---@field duration number seconds
---@field left number seconds; it stays at 0 for the few seconds until the server ends it
---@field caster ac.Id a creature or an item
---@field stat_type integer the game's mask of what it changes, and how
---@field stat_key integer
---@field stat_value number a factor, or what is added

---@class ac.fellow
---@field id ac.Id
---@field name string
---@field level integer
---@field vitals ac.vitals

---@class ac.fellowship
---@field name string
---@field leader ac.Id
---@field share_experience boolean
---@field even_shares boolean else experience is shared by level
---@field open boolean every member may recruit
---@field locked boolean by a quest, so that nobody new can join
---@field members ac.fellow[] the player among them, by name; none without a fellowship

---@class ac.friend
---@field id ac.Id
---@field name string
---@field online boolean

---@class ac.goods
---@field id ac.Id
---@field name string empty for a moment, until the server has described the item
---@field class integer the server's weenie class id
---@field type integer the game's mask
---@field category string the type in words, such as armour or food
---@field stack integer how many it is; 1 if it does not stack
---@field max_stack integer
---@field value integer of the whole stack
---@field burden integer of the whole stack
---@field uses integer those that are left
---@field max_uses integer
---@field takes_pack_slot boolean it is a pack or a focus
---@field material integer
---@field material_name string such as Iron; the name usually lacks it
---@field plural_name string empty unless the server gives one
---@field workmanship number
---@field container ac.Id the player for the main pack; none if it is wielded or on the ground
---@field slots integer the mask of where it is wielded, or 0
---@field valid_slots integer the mask of where it can be
---@field coverage integer the mask of what a garment covers
---@field ammo_type integer of ammunition, or what a launcher takes
---@field spell integer what a wand, gem or scroll holds, or 0
---@field pending boolean a request about it has not been answered
---@field count integer how many there are; -1 for any number
---@field whole boolean it is a stack that is only sold whole
---@field price integer of one, or of the whole stack

---@class ac.guest
---@field id ac.Id
---@field name string
---@field storage boolean it may also use the storage

---@class ac.house
---@field size string cottage, villa, mansion or apartment; empty without a house
---@field position ac.Position
---@field bought integer in seconds since 1970
---@field rent_due integer when this period ends, in seconds since 1970
---@field rent ac.payment[] for this period; none if it is free
---@field open boolean to everybody
---@field allegiance_enters boolean
---@field allegiance_storage boolean
---@field guests ac.guest[]

---@class ac.house_offer
---@field crystal ac.Id none once the offer is closed
---@field size string
---@field owner ac.Id none if the house is for sale
---@field owner_name string
---@field min_level integer of a buyer, or 0
---@field min_rank integer of a buyer in its allegiance, or 0
---@field monarch_only boolean only a monarch may buy it
---@field price ac.payment[]
---@field rent ac.payment[]

---@class ac.inventory
---@field items ac.item[] those that lie loose in it
---@field packs ac.pack[]
---@field capacity integer how many loose items it holds; -1 for any number
---@field pack_capacity integer
---@field wielded ac.item[] what is worn and held
---@field coins integer
---@field burden integer
---@field burden_capacity integer beyond it the player slows down, and beyond three times as much it picks nothing up

---@class ac.item
---@field id ac.Id
---@field name string empty for a moment, until the server has described the item
---@field class integer the server's weenie class id
---@field type integer the game's mask
---@field category string the type in words, such as armour or food
---@field stack integer how many it is; 1 if it does not stack
---@field max_stack integer
---@field value integer of the whole stack
---@field burden integer of the whole stack
---@field uses integer those that are left
---@field max_uses integer
---@field takes_pack_slot boolean it is a pack or a focus
---@field material integer
---@field material_name string such as Iron; the name usually lacks it
---@field plural_name string empty unless the server gives one
---@field workmanship number
---@field container ac.Id the player for the main pack; none if it is wielded or on the ground
---@field slots integer the mask of where it is wielded, or 0
---@field valid_slots integer the mask of where it can be
---@field coverage integer the mask of what a garment covers
---@field ammo_type integer of ammunition, or what a launcher takes
---@field spell integer what a wand, gem or scroll holds, or 0
---@field pending boolean a request about it has not been answered

---@class ac.level
---@field current integer
---@field max integer

---@class ac.loot_decision
---@field action string leave, keep, sell or salvage; or examine, and then ask again
---@field amount integer how many of the stack to take
---@field rule string the name of the rule; empty if none fits
---@field in_doubt boolean that rule could not be tested, so the action is the most careful one

---@class ac.loot_profile
---@field file string
---@field rules integer how many are not disabled
---@field unsupported string[] each rule that cannot be tested in full, in words

---@class ac.member
---@field id ac.Id
---@field name string
---@field level integer
---@field rank integer
---@field online boolean
---@field tithed integer the experience that it has passed to its patron

---@class ac.nav
---@field file string
---@field point integer the one that comes next, from 1; beyond the last once the route is done
---@field points integer
---@field following boolean it has not ended

---@class ac.object
---@field id ac.Id
---@field name string
---@field kind string player, creature, door, portal, lifestone, corpse or other
---@field class integer the server's weenie class id
---@field position ac.Position
---@field attackable boolean
---@field dead boolean
---@field open boolean of a door
---@field vendor boolean
---@field color string of its name and its mark on the radar
---@field on_radar boolean
---@field shape string of its mark on the radar

---@class ac.pack
---@field id ac.Id
---@field name string empty for a moment, until the server has described the item
---@field class integer the server's weenie class id
---@field type integer the game's mask
---@field category string the type in words, such as armour or food
---@field stack integer how many it is; 1 if it does not stack
---@field max_stack integer
---@field value integer of the whole stack
---@field burden integer of the whole stack
---@field uses integer those that are left
---@field max_uses integer
---@field takes_pack_slot boolean it is a pack or a focus
---@field material integer
---@field material_name string such as Iron; the name usually lacks it
---@field plural_name string empty unless the server gives one
---@field workmanship number
---@field container ac.Id the player for the main pack; none if it is wielded or on the ground
---@field slots integer the mask of where it is wielded, or 0
---@field valid_slots integer the mask of where it can be
---@field coverage integer the mask of what a garment covers
---@field ammo_type integer of ammunition, or what a launcher takes
---@field spell integer what a wand, gem or scroll holds, or 0
---@field pending boolean a request about it has not been answered
---@field capacity integer how many items it holds; -1 for any number
---@field items ac.item[]

---@class ac.page
---@field author string
---@field text string
---@field read boolean its text has been fetched; see read_page
---@field writable boolean

---@class ac.payment
---@field class integer the server's weenie class id
---@field name string
---@field needed integer
---@field paid integer

---@class ac.playback
---@field position number seconds
---@field length number seconds
---@field speed number
---@field paused boolean
---@field seeking boolean
---@field ended boolean all of the recording has been played

---@class ac.player
---@field id ac.Id none offline
---@field name string
---@field position ac.Position
---@field vitals ac.vitals
---@field grounded boolean
---@field ready boolean in the world, alive and not in portal space
---@field attacking boolean
---@field dead boolean
---@field in_portal_space boolean
---@field flying boolean
---@field colliding boolean its last step was stopped, or slid along something
---@field jump_power number how far a jump has charged, from 0 to 1

---@class ac.portal
---@field name string
---@field at ac.Position
---@field to ac.Position nothing until it has been taken or examined

---@class ac.question
---@field id integer
---@field kind string allegiance, skill, attribute, fellowship, craft, augmentation, yes_no, or confirm for the client's own
---@field from string who wants to swear, or invites to a fellowship
---@field text string

---@class ac.route
---@field length number metres
---@field waypoints ac.waypoint[] the last is the goal

---@class ac.selection
---@field object ac.Id none if nothing is selected
---@field name string
---@field health number from 0 to 1
---@field has_health boolean it is a creature, and the server has given its health
---@field mana number from 0 to 1
---@field has_mana boolean it is one of the player's items, and holds mana

---@class ac.sheet
---@field level integer
---@field experience integer all that was ever earned
---@field unspent integer the experience that is left to raise things with
---@field level_from integer the experience with which this level began
---@field level_to integer the experience that the next level needs, or 0 at the last
---@field skill_credits integer
---@field luminance integer
---@field deaths integer
---@field vitae number the factor on vitals and skills: 1, or less after a death
---@field vitae_debt integer the experience that wins back the next point of vitae
---@field attributes ac.stat[]
---@field vitals ac.stat[] their maximums
---@field skills ac.stat[] the specialised first, then the trained and the untrained, each by name

---@class ac.shop
---@field vendor ac.Id none once it has closed
---@field name string
---@field currency integer the class that its goods are paid with; 0 for coins, which are what it pays in any case
---@field currency_name string
---@field money integer how much of that the player has
---@field stock ac.goods[]

---@class ac.shortcut
---@field slot integer from 1 to 18
---@field item ac.Id

---@class ac.spell
---@field id integer
---@field name string
---@field description string
---@field school string war, life, item, creature or void
---@field kind string enchantment, projectile, boost, transfer, portal, dispel or other; a boost changes a vital at once
---@field level integer from 1 to 8
---@field mana integer its cost before Mana Conversion
---@field difficulty integer
---@field duration number seconds; of its enchantment
---@field category integer of its enchantment; only the most powerful of each counts
---@field target string self, creature, object or none
---@field helpful boolean
---@field known boolean it is in the spellbook

---@class ac.spell_needs
---@field formula integer[] the ids of its components for this account, without a focus
---@field focus boolean a focus or an infusion shortens the formula
---@field components ac.component[] what a cast takes now, with one entry for each that it needs
---@field chance number of not fizzling, from 0 to 1
---@field range number in metres
---@field missing string[] what the player lacks, in words

---@class ac.squelched
---@field id ac.Id
---@field name string
---@field account boolean nor the other characters of its account
---@field types string[] the types of text; none for all

---@class ac.squelches
---@field characters ac.squelched[]
---@field types string[] the types of text that are heard from nobody

---@class ac.stat
---@field kind string attribute, vital or skill
---@field id integer the game's number for it, among its kind
---@field name string
---@field description string
---@field training integer of a skill: 1 untrained, 2 trained, 3 specialised
---@field base integer without enchantments and vitae
---@field current integer with them
---@field enchanted integer the points that they add or take away; some augmentations add others
---@field start integer the points that it had at creation
---@field ranks integer the points that were bought
---@field spent integer the experience that went into it
---@field next_cost integer the experience for one more rank, or 0 if it cannot be raised
---@field ten_cost integer for ten more, or for all that are left
---@field affordable integer how many ranks the unspent experience buys
---@field train_cost integer the credits that an untrained skill takes

---@class ac.title
---@field id integer
---@field name string
---@field shown boolean others see this one

---@class ac.trade
---@field partner ac.Id none once it has closed
---@field name string
---@field offer integer the number of what lies on both sides, which accept_trade must name
---@field own ac.item[]
---@field theirs ac.item[]
---@field accepted boolean
---@field partner_accepted boolean

---@class ac.vitals
---@field health ac.level
---@field stamina ac.level
---@field mana ac.level

---@class ac.way
---@field length number metres on foot
---@field stages ac.stage[]

---@class ac.weather
---@field year integer
---@field day integer from 0 in each year
---@field time number the fraction of the day, with noon at 0.5
---@field date string all three in words
---@field day_group integer the number of the sky
---@field sky string its name
---@field forced boolean every day has that sky

---@class ac.yield
---@field material integer
---@field name string
---@field units integer
---@field workmanship number

---@class ac.create_character
---@field name string
---@field heritage string one of character_choices, as are the next three; by default the first
---@field gender string
---@field template string
---@field town string
---@field attributes ac.starting_attributes by default the template's
---@field skills ac.starting_skills by default the template's
---@field looks ac.looks by default they follow from the name

---@class ac.planned_skill
---@field name string
---@field description string
---@field trained boolean
---@field specialized boolean
---@field level integer
---@field trained_cost integer
---@field specialized_cost integer with the training

---@class ac.stage
---@field from ac.Position
---@field route ac.route without waypoints before a recall
---@field then string the name of the portal or the recall; empty for the last stage

---@class ac.wardrobe
---@field hair_styles integer
---@field hair_colors integer
---@field eyes integer
---@field eye_colors integer
---@field noses integer
---@field mouths integer
---@field headgear ac.garment_style[]
---@field shirts ac.garment_style[]
---@field trousers ac.garment_style[]
---@field footwear ac.garment_style[]

---@class ac.waypoint
---@field position ac.Position
---@field jump_height number metres that the jump to it rises; 0 for a walk
---@field jump_speed number metres a second on the level
---@field jump_skill integer the least that the jump needs

---@class ac.garment_style
---@field name string
---@field colors integer

---@class ac.looks
---@field hair_style integer from 1 to the number in the wardrobe
---@field hair_color integer from 1 to the number in the wardrobe
---@field eyes integer from 1 to the number in the wardrobe
---@field eye_color integer from 1 to the number in the wardrobe
---@field nose integer from 1 to the number in the wardrobe
---@field mouth integer from 1 to the number in the wardrobe
---@field skin_shade number from 0 to 1
---@field hair_shade number from 0 to 1
---@field headgear ac.garment
---@field shirt ac.garment
---@field trousers ac.garment
---@field footwear ac.garment

---@class ac.starting_attributes
---@field strength integer
---@field endurance integer
---@field coordination integer
---@field quickness integer
---@field focus integer
---@field self integer

---@class ac.starting_skills
---@field trained string[]
---@field specialized string[]

---@class ac.garment
---@field style integer its place in the wardrobe, from 1; 0 is no headgear
---@field color integer from 1 to the number that the style has
---@field shade number from 0 to 1
