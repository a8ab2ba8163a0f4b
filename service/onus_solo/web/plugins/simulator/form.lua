-- A unit's numbers as a form in the player's language, one "label: value" a line.

local KINDS = {"infantry", "cavalry", "elephant"}
-- `numbers` is how many a row takes. A row with none takes a kind, or yes or no.
local FORM = {
  {name = "kind"},
  {name = "melee", numbers = 2},
  {name = "ranged", numbers = 4, optional = true},
  {name = "javelin", optional = true},
  {name = "defense", numbers = 1},
  {name = "armor", numbers = 1},
  {name = "life", numbers = 1},
  {name = "move", numbers = 1},
  {name = "morale", numbers = 1, optional = true},
  {name = "points", numbers = 1, optional = true},
  {name = "skirmisher", optional = true},
}

local function form_label(row)
  return phrase("form_" .. row.name) .. ":"
end

local function form_of(unit)
  if unit.ranged then unit.javelin, unit.ranged.javelin = unit.ranged.javelin, nil end
  local lines = {}
  for index, row in ipairs(FORM) do
    local value = unit[row.name]
    local text = value == nil and "" or value == true and phrase("yes") or written(value)
    for _, kind in ipairs(KINDS) do
      if value == kind then text = phrase(kind) end
    end
    lines[index] = form_label(row) .. " " .. text
  end
  return table.concat(lines, "\n")
end

local function kind_named(word)
  for _, kind in ipairs(KINDS) do
    local unaccented = phrase(kind):gsub("í", "i")
    if word == kind or word == phrase(kind) or word == unaccented then return kind end
  end
end

-- Gives nil where the text is not what the row takes.
local function read_row(row, text)
  local values = values_of(text)
  if #values ~= (row.numbers or 1) then return nil end
  if row.name == "kind" then return kind_named(values[1]) end
  for _, value in ipairs(values) do
    if type(value) ~= (row.numbers and "number" or "boolean") then return nil end
  end
  return (read_field(row.name, text))
end

local function row_of(line)
  for _, row in ipairs(FORM) do
    local label = form_label(row)
    if line:sub(1, #label) == label then return row, line:sub(#label + 1):lower() end
  end
end

-- Gives the unit's numbers, or nil and the line to put right. The service checks their limits.
local function read_form(text)
  local unit = {}
  for _, line in ipairs(lines_of(text)) do
    local row, rest = row_of(line)
    if (rest or line):find("%S") then
      if not row or unit[row.name] ~= nil then return nil, line end
      unit[row.name] = read_row(row, rest)
      if unit[row.name] == nil then return nil, line end
    end
  end
  for _, row in ipairs(FORM) do
    local is_needed = not row.optional or (row.name == "ranged" and unit.javelin)
    if is_needed and unit[row.name] == nil then return nil, form_label(row) end
  end
  if unit.ranged then unit.ranged.javelin = unit.javelin end
  return unit
end

local function fill_in_form(colour, title, text, on_unit)
  type_lines(colour, title, text, function(typed)
    local unit, wrong = read_form(typed)
    if unit then return on_unit(unit) end
    fill_in_form(colour, phrase("check_line", wrong), typed, on_unit)
  end)
end
