-- One combat: the AI's event for it, or its dice. A fight is a `combat` as the service takes it, and
-- whether the AI `has_drawn` its event cards already.

-- The AI's card and the player's, if just those two are selected.
local function selected_pair(colour)
  local pair, count = {}, 0
  for _, card in ipairs(Player[colour].getSelectedObjects() or {}) do
    local side = side_of(card)
    if side then pair[side], count = card.getGUID(), count + 1 end
  end
  if count == 2 and pair.ai and pair.player then return pair end
end

-- Gives the open fight for that combat, and its place in the list.
local function open_fight(combat)
  for index, fight in ipairs(battle.fights or {}) do
    local known = fight.combat
    local same_cards = known.unit == combat.unit and known.enemy == combat.enemy
    if same_cards and known.role == combat.role and known.kind == combat.kind then
      return fight, index
    end
  end
end

local function close_fight(combat)
  local _, index = open_fight(combat)
  if index then table.remove(battle.fights, index) end
end

local function defend(colour, kind)
  if not is_free() then return end
  local pair = selected_pair(colour)
  if not pair then return say(phrase("select_two"), RED) end
  local combat = {unit = pair.ai, enemy = pair.player, role = "defender", kind = kind}
  local open = open_fight(combat)
  if open and open.event_text then return say(open.event_text) end -- one combat has one event
  ask("/v1/event", {combat = combat}, function(answer)
    say(answer.event.text)
    close_fight(combat)
    combat.event, battle.fights = answer.event.played, battle.fights or {}
    table.insert(battle.fights, {combat = combat, has_drawn = true, event_text = answer.event.text})
  end)
end

function onusMelee(_, colour) defend(colour, "melee") end

function onusShooting(_, colour) defend(colour, "shooting") end

-- Each unit has a place of its own, since cards that land on one another become a deck.
local function beside_the_field(index)
  local rows = math.max(1, math.floor(SETTINGS.depth / 1.5))
  local column, row = math.floor((index - 1) / rows), (index - 1) % rows
  return {x = SETTINGS.width + 1.25 + column * 2, y = 0.75 + row * 1.5, facing = 0}
end

local function steps_of_fight(answer, combat)
  local steps, destroyed = {}, {}
  local function add(step) steps[#steps + 1] = step end
  if answer.event then add({text = answer.event.text}) end
  for _, strike in ipairs(answer.strikes) do
    add({text = strike.text})
    if strike.morale then add({text = strike.morale.text}) end
    if strike.destroyed then destroyed[strike.target] = true end
  end
  for index, unit in ipairs(answer.board.units) do
    if unit.id == combat.unit or unit.id == combat.enemy then
      local effect = {wounds = unit.wounds, status = unit.status}
      if unit.no_officer then effect.no_officer = true end
      add({unit = unit.id, effect = effect})
      if destroyed[unit.id] then add({unit = unit.id, to = beside_the_field(index)}) end
    end
  end
  local run = answer.follow_up
  if run then add({text = run.text, unit = run.unit, to = run.to}) end
  if answer.outcome then add({text = answer.outcome.text}) end
  return steps
end

local function roll(fight)
  if not is_free() then return end
  -- With "later", the AI draws no more cards for this combat.
  local events = fight.has_drawn and not fight.combat.event and "later" or nil
  ask("/v1/fight", {combat = fight.combat, events = events}, function(answer)
    close_fight(fight.combat)
    battle.steps = steps_of_fight(answer, fight.combat)
    carry_out_steps()
  end)
end

local WAYS_TO_FIGHT = {
  {role = "defender", kind = "melee", after_charge = false},
  {role = "defender", kind = "melee", after_charge = true},
  {role = "defender", kind = "shooting"},
  {role = "attacker", kind = "melee", after_charge = false},
  {role = "attacker", kind = "melee", after_charge = true},
  {role = "attacker", kind = "shooting"},
}

-- Gives them all, and the index of the likeliest.
local function fights_between(pair)
  local fights, likeliest = {}, nil
  for index, way in ipairs(WAYS_TO_FIGHT) do
    local combat = {unit = pair.ai, enemy = pair.player}
    for name, value in pairs(way) do combat[name] = value end
    local open = open_fight(combat)
    if open then
      combat.event = open.combat.event
      local is_as_planned = (open.combat.after_charge or false) == (way.after_charge or false)
      if is_as_planned and not likeliest then likeliest = index end
    end
    fights[index] = {combat = combat, has_drawn = open and open.has_drawn}
  end
  return fights, likeliest
end

-- Gives nil if either card has left the table or the battle.
local function fight_label(combat)
  local own, enemy = getObjectFromGUID(combat.unit), getObjectFromGUID(combat.enemy)
  if not own or not enemy then return nil end
  if is_marked_lost((numbers_of(own))) or is_marked_lost((numbers_of(enemy))) then return nil end
  if combat.role == "defender" then own, enemy = enemy, own end
  local deed = combat.kind == "shooting" and "shoots" or combat.after_charge and "charges"
  return phrase(deed or "strikes", name_of(own), name_of(enemy))
end

-- With no pair selected, it offers the fights that are open, in the AI's order.
function onusFight(_, colour)
  if not is_free() then return end
  local pair, fights, likeliest = selected_pair(colour), battle.fights or {}, nil
  if pair then fights, likeliest = fights_between(pair) end
  local options = {}
  for _, fight in ipairs(fights) do
    local label = fight_label(fight.combat)
    if label then
      label = (#options + 1) .. ". " .. label -- two units may share a name
      table.insert(options, {label = label, fight = fight})
    end
  end
  if #options == 0 then return say(phrase("select_two"), RED) end
  pick(colour, phrase("which_fight"), options, likeliest or 1, function(option)
    roll(option.fight)
  end)
end
