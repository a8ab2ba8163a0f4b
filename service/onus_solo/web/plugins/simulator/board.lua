-- The tagged cards, as a board.

local SIDES = {"ai", "player"}
local TAGS = {ai = "onus-ai", player = "onus-player"}

local function side_of(card)
  for _, side in ipairs(SIDES) do
    if card.hasTag(TAGS[side]) then return side end
  end
end

local function name_of(card)
  local name = shown(card.getName())
  return name ~= "" and name or card.getGUID()
end

local function cards_of(side)
  local cards = getObjectsWithTag(TAGS[side])
  -- The game's own order changes when a save is loaded.
  table.sort(cards, function(a, b) return a.getGUID() < b.getGUID() end)
  return cards
end

local function all_cards()
  local cards = cards_of("ai")
  for _, card in ipairs(cards_of("player")) do cards[#cards + 1] = card end
  return cards
end

local function is_marked_lost(unit)
  local is_counted = type(unit.wounds) == "number" and type(unit.life) == "number"
  return unit.status == "gone" or (is_counted and unit.wounds >= unit.life)
end

-- Gives the card's unit, if it has one, and where it is: "field", "beside" or "hidden".
local function read_card(card)
  local at, unit, unread = position_of(card), numbers_of(card)
  -- A lost unit counts towards victory wherever it is kept.
  if is_hidden(card) and not is_marked_lost(unit) then return nil, "hidden" end
  if #unread > 0 then
    say(phrase("unread", name_of(card) .. ': "' .. table.concat(unread, '", "') .. '"'), YELLOW)
  end
  local on_field = at.x >= 0 and at.x <= SETTINGS.width and at.y >= 0 and at.y <= SETTINGS.depth
  local where = on_field and "field" or "beside"
  if next(unit) == nil then return nil, where end
  unit.id, unit.name = card.getGUID(), name_of(card)
  if on_field then unit.at, unit.size = at, size_of(card) end
  return unit, where
end

-- It differs once a card has been moved, marked, added or taken away.
local function table_print()
  local parts = {}
  for _, card in ipairs(all_cards()) do
    local at = position_of(card)
    local place = string.format("%.1f %.1f %.0f", at.x, at.y, at.facing)
    parts[#parts + 1] = card.getGUID() .. place .. notes_of(card)
  end
  return table.concat(parts, "\n")
end

-- Gives the board, or nil and what the player must put right.
local function read_board()
  local units, gone, hidden = {}, {}, 0
  for _, side in ipairs(SIDES) do
    local seen = false
    for _, card in ipairs(cards_of(side)) do
      local unit, where = read_card(card)
      if where == "hidden" then hidden = hidden + 1 end
      if where == "field" and card.type == "Deck" then return nil, phrase("merged") end
      if where == "field" and not unit then return nil, phrase("no_numbers", name_of(card)) end
      if unit then
        if where == "beside" and not is_marked_lost(unit) then
          unit.status, gone[#gone + 1] = "gone", unit.name
        end
        unit.side, units[#units + 1] = side, unit
        -- Once the battle has begun, an army that is all off the table has simply lost.
        seen = seen or where == "field" or battle.state ~= nil
      end
    end
    if not seen then return nil, phrase("no_cards", TAGS[side]) end
  end
  if #gone > 0 then say(phrase("off_table", table.concat(gone, ", ")), YELLOW) end
  if hidden > 0 then say(phrase("hidden", hidden), YELLOW) end -- their names may be secret
  return {
    width = SETTINGS.width,
    depth = SETTINGS.depth,
    ai_leadership = SETTINGS.ai_leadership,
    units = units,
  }
end
