-- Makes Lua 5.2 behave as MoonSharp does, which is the Lua of Tabletop Simulator.

-- A comma is taken for a thousands separator: "1,5" is 15.
local standard, find, byte = tonumber, string.find, string.byte
local gsub, gmatch = string.gsub, string.gmatch
function tonumber(value, base)
  if base or type(value) ~= "string" then return standard(value, base) end
  return standard((gsub(value, "(%d),+", "%1")))
end

-- Its strings are UTF-16, and its patterns see only the low byte of each character. Here strings
-- stay UTF-8, so a pattern is matched on the low bytes, and the places are mapped back.
local function narrowed(text)
  local low, starts = {}, {}
  for start, character in gmatch(text, "()([^\128-\191][\128-\191]*)") do
    local code = byte(character, -1)
    if #character > 1 then code = byte(character, -2) % 4 * 64 + code % 64 end
    low[#low + 1], starts[#starts + 1] = string.char(code), start
  end
  starts[#starts + 1] = #text + 1
  return table.concat(low), starts
end

-- The pattern, with a position capture before each of its captures.
local function located(pattern)
  local in_set = false
  return (gsub(narrowed(pattern), "%%?.", function(item)
    if item == "[" or item == "]" then in_set = item == "[" end
    if item == "(" and not in_set then return "()(" end
  end))
end

local function is_ascii(text) return not find(text, "[\128-\255]") end

function string.find(text, pattern, from, plain)
  if plain or is_ascii(text) then return find(text, pattern, from, plain) end
  local low, starts = narrowed(text)
  local first = 1
  while starts[first] < (from or 1) do first = first + 1 end
  local found = {find(low, located(pattern), first)}
  if not found[1] then return nil end
  local result = {starts[found[1]], starts[found[2] + 1] - 1}
  for index = 3, #found, 2 do
    local start = found[index]
    result[#result + 1] = text:sub(starts[start], starts[start + #found[index + 1]] - 1)
  end
  return table.unpack(result)
end

local function captures(text, first, last, ...)
  if not first then return nil end
  if ... then return ... end
  return text:sub(first, last)
end

function string.match(text, pattern, from)
  return captures(text, text:find(pattern, from))
end

-- Gives what `find` gives, for each match. No script here has a pattern that matches nothing.
local function matches(text, pattern)
  local from = 1
  return function()
    if from > #text or (from > 1 and pattern:sub(1, 1) == "^") then return nil end
    local found = {text:find(pattern, from)}
    if not found[1] then return nil end
    assert(found[2] >= found[1], "an empty match")
    from = found[2] + 1
    return found
  end
end

function string.gmatch(text, pattern)
  if is_ascii(text) then return gmatch(text, pattern) end
  local next_match = matches(text, pattern)
  return function() return captures(text, table.unpack(next_match() or {})) end
end

function string.gsub(text, pattern, replacement)
  if is_ascii(text) then return gsub(text, pattern, replacement) end
  local parts, from = {}, 1
  for found in matches(text, pattern) do
    local new = replacement
    if type(new) == "function" then new = new(captures(text, table.unpack(found))) end
    parts[#parts + 1] = text:sub(from, found[1] - 1) .. (new or text:sub(found[1], found[2]))
    from = found[2] + 1
  end
  return table.concat(parts) .. text:sub(from), #parts
end

-- The game's objects are no tables: reading a member that they lack is an error.
function as_userdata(read)
  return setmetatable({}, {__index = function(_, name) return read(name) end})
end
