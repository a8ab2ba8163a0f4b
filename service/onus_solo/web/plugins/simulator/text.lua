-- Text and JSON, in spite of the game's Lua. Its patterns see only the low byte of a character, so
-- they take č for a line end and ś for a bracket. Each match here is checked, or searched plainly.

local function set_of(words)
  local set = {}
  for word in words:gmatch("%S+") do set[word] = true end
  return set
end

local function replaced(text, class, replacements)
  return (text:gsub(class, function(found) return replacements[found] or found end))
end

local function holds(text, part)
  return text:find(part, 1, true) ~= nil
end

-- Those that are not empty.
local function lines_of(text)
  local lines, from = {}, 1
  text = replaced(text, "\r", {["\r"] = "\n"}) .. "\n"
  while from <= #text do
    local to = text:find("\n", from, true)
    if to > from then lines[#lines + 1] = text:sub(from, to - 1) end
    from = to + 1
  end
  return lines
end

local BBCODE = set_of("b i u s c sub sup url -")

-- A line as the game shows it: without [b], [/b], [ff0000] and the like.
local function shown(line)
  return (line:gsub("%[[^%[%]]*%]?", function(tag)
    if tag:sub(1, 1) ~= "[" or tag:sub(-1) ~= "]" then return tag end
    local name = tag:lower():match("^%[/?([%w%-]*)")
    local is_colour = (#name == 6 or #name == 8) and not name:find("%X")
    return (is_colour or BBCODE[name]) and "" or tag
  end))
end

-- For the chat and the dialogs, which would read brackets as formatting.
local function unformatted(text)
  return replaced(text, "[%[%]]", {["["] = "(", ["]"] = ")"})
end

local ESCAPES = {['"'] = '\\"', ["\\"] = "\\\\"}
for code = 0, 31 do ESCAPES[string.char(code)] = string.format("\\u%04x", code) end

-- The game's JSON.encode turns ’, “, –, č and some Cyrillic into question marks.
local function to_json(value)
  if type(value) == "string" then return '"' .. replaced(value, '[%c"\\]', ESCAPES) .. '"' end
  if type(value) ~= "table" then return tostring(value) end
  local parts = {}
  if value[1] ~= nil or next(value) == nil then
    for index, item in ipairs(value) do parts[index] = to_json(item) end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  local names = {}
  for name in pairs(value) do names[#names + 1] = name end
  table.sort(names)
  for index, name in ipairs(names) do parts[index] = to_json(name) .. ":" .. to_json(value[name]) end
  return "{" .. table.concat(parts, ",") .. "}"
end

-- Gives an empty table for anything but a JSON object or list.
local function from_json(text)
  if not text or text == "" then return {} end
  local readable, value = pcall(JSON.decode, text)
  return readable and type(value) == "table" and value or {}
end
