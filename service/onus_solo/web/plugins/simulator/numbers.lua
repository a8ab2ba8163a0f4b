-- A card's numbers: lines of "field: value", in its GM Notes if they have any, else its Description.

local FROM_THE_TABLE = set_of("id side name at size")
-- A line that starts with one of these is meant for the AI, with or without a colon.
local UNIT_WORDS = set_of([[kind melee ranged defense armor life move morale points skirmisher
  mercenary traits wounds status no_officer general steady broken fleeing gone]])

local function folded(line)
  return (shown(line):lower():gsub("no[ %-]+officer", "no_officer"))
end

local function field_of(line)
  local text = folded(line)
  local _, colon, name = text:find("^%s*([%a_]+)%s*:")
  if name and text:sub(colon, colon) == ":" then return name, text:sub(colon + 1) end
end

-- The text that has the numbers, how to write it, and the card's other text.
local function notes_of(card)
  local secret, open = card.getGMNotes(), card.getDescription()
  if folded(secret):find("life%s*:") then return secret, card.setGMNotes, open end
  return open, card.setDescription, secret
end

local function value_of(word)
  if word == "yes" or word == "true" or word == "si" or word == "sí" then return true end
  if word == "no" or word == "false" then return false end
  -- The game's own tonumber reads 1,5 as 15. What 1,500 means is left to the service to ask.
  local sign, whole, fraction = word:match("^([+-]?)(%d*)[.,]?(%d*)$")
  if not sign or not word:find("%d") or word:find(",%d%d%d") then return word end
  return tonumber(sign .. "0" .. whole .. "." .. fraction .. "0") or word
end

local function values_of(text)
  local values = {}
  for word in text:gmatch("[^%s/]+") do values[#values + 1] = value_of((word:gsub(",$", ""))) end
  return values
end

-- Gives the field's value, and whether that is all that the line says.
local function read_field(name, rest)
  local values = values_of(rest)
  if name ~= "melee" and name ~= "ranged" then return values[1], #values == 1 end
  local attack = {hit = values[1], wound = values[2], short = values[3], long = values[4]}
  if values[5] ~= nil then attack.javelin = values[5] == "javelin" or values[5] end
  return attack, #values <= 5
end

local function looks_like_a_field(line)
  local text = folded(line)
  return holds(text, ":") or holds(text, "=") or UNIT_WORDS[text:match("[%a_]+") or ""]
end

-- Gives the fields, and the lines that look like one but were not read, or not in full.
local function numbers_of(card)
  local fields, unread, read_from = {}, {}, {}
  local notes, _, other_notes = notes_of(card)
  local function pass_over(line) unread[#unread + 1] = shown(line) end
  for _, line in ipairs(lines_of(notes)) do
    local name, rest = field_of(line)
    if name and not FROM_THE_TABLE[name] then
      if read_from[name] then pass_over(read_from[name]) end -- the last one counts
      local value, is_whole = read_field(name, rest)
      fields[name], read_from[name] = value, is_whole and line
      if not is_whole then pass_over(line) end
    elseif looks_like_a_field(line) then
      pass_over(line)
    end
  end
  for _, line in ipairs(lines_of(other_notes)) do
    if UNIT_WORDS[field_of(line) or ""] then pass_over(line) end
  end
  return fields, unread
end

local function written(value)
  if type(value) == "boolean" then return value and "yes" or "no" end
  if type(value) ~= "table" then return tostring(value) end
  local words = {}
  for _, part in ipairs({"hit", "wound", "short", "long"}) do
    if value[part] ~= nil then words[#words + 1] = tostring(value[part]) end
  end
  if value.javelin then words[#words + 1] = "javelin" end
  return table.concat(words, " ")
end

-- Replaces the lines of the fields in `names`. One that has no value is just taken out.
local function write_numbers(card, names, values)
  local notes, set_notes = notes_of(card)
  local lines, is_replaced = {}, set_of(table.concat(names, " "))
  for _, line in ipairs(lines_of(notes)) do
    if not is_replaced[field_of(line) or ""] then lines[#lines + 1] = line end
  end
  for _, name in ipairs(names) do
    if values[name] ~= nil then lines[#lines + 1] = name .. ": " .. written(values[name]) end
  end
  set_notes(table.concat(lines, "\n"))
end
