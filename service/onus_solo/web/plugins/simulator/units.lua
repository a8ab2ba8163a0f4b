-- Making units of the selected cards, from a roster or from the form.

local PRINTED = {
  "kind", "melee", "ranged", "defense", "armor", "life", "move", "morale", "points", "skirmisher",
}

-- Or the AI would tell two such units apart by their ids, which the game does not show.
local function name_of_its_own(card, name)
  local taken, own, number = {}, name, 1
  for _, other in ipairs(all_cards()) do
    if other.getGUID() ~= card.getGUID() then taken[name_of(other)] = true end
  end
  while taken[own] do
    number = number + 1
    own = name .. " " .. number
  end
  return own
end

-- The cards' marks and other text stay. A card may have been deleted while a dialog was open.
local function give_numbers(guids, side, unit, is_stand_in)
  for _, guid in ipairs(guids) do
    local card = getObjectFromGUID(guid)
    if card then
      for _, each in ipairs(SIDES) do card.removeTag(TAGS[each]) end
      card.addTag(TAGS[side])
      if unit.name then card.setName(name_of_its_own(card, unit.name)) end
      local notes, set_notes = notes_of(card)
      local is_said = holds(notes, PHRASES.stand_in[1]) or holds(notes, PHRASES.stand_in[2])
      if is_stand_in and not is_said then set_notes(notes .. "\n" .. phrase("stand_in")) end
      unit.skirmisher = unit.skirmisher or nil
      write_numbers(card, PRINTED, unit)
      say(phrase("given", name_of(card)))
    end
  end
end

local function give_from_roster(colour, guids, side)
  if busy then return end
  call("/v1/rosters", nil, "rosters", function(answer)
    local options = {}
    for _, roster in ipairs(answer.rosters) do
      for _, unit in ipairs(roster.pool) do
        local label = unit.name .. ", " .. roster.name
        table.insert(options, {label = label, unit = unit, is_stand_in = roster.stand_in})
      end
    end
    pick(colour, answer.note, options, 1, function(option)
      give_numbers(guids, side, option.unit, option.is_stand_in)
    end)
  end)
end

function onusGive(_, colour)
  local guids, first = {}, nil
  for _, card in ipairs(Player[colour].getSelectedObjects() or {}) do
    if card.getGUID() ~= self.getGUID() then
      guids[#guids + 1], first = card.getGUID(), first or card
    end
  end
  if not first then return say(phrase("select_some"), RED) end
  local form, options = form_of((numbers_of(first))), {}
  for _, side in ipairs(SIDES) do
    table.insert(options, {label = phrase(side .. "_roster"), side = side})
    table.insert(options, {label = phrase(side .. "_form"), side = side, by_form = true})
  end
  pick(colour, phrase("whose"), options, side_of(first) == "player" and 3 or 1, function(option)
    if not option.by_form then return give_from_roster(colour, guids, option.side) end
    fill_in_form(colour, phrase("form"), form, function(unit)
      give_numbers(guids, option.side, unit, false)
    end)
  end)
end
