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
