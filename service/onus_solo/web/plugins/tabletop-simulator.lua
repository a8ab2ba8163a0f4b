-- onus-solo for Tabletop Simulator. Paste all of this onto one object (right click, Scripting).
--
-- Tag each unit card "onus-ai" or "onus-player", and type its numbers in its Description:
--   kind: infantry
--   melee: 3 3          (to hit, to wound)
--   ranged: 2 3 1 2     (to hit, to wound, short range, long range; leave out if it has none)
--   defense: 6
--   armor: 5
--   life: 6
--   move: 3
--   general: yes        (any other field of a unit is written the same way)

local SETTINGS = {
  url = "http://127.0.0.1:8000",
  key = "",             -- if the service asks for an API key
  lang = "en",          -- or "es"
  units_per_ud = 2,     -- world units in one UD; a world unit is about an inch
  centre_x = 0,         -- the middle of the battlefield, in world units
  centre_z = 0,
  width = 24,           -- of the battlefield, in UD
  depth = 18,
  player_yaw = 0,       -- the way you look from your seat: 0 is along +z, 90 along +x
  card_front = 180,     -- the way a card faces when its Y rotation is 0, measured the same way
  ai_leadership = 6,
  seed = "",            -- any text, to get the same dice and cards again
  level = "",           -- "easy", "hard" or "master"; otherwise the booklet
  rules = {},           -- house settings, such as {victory = {"general"}}
}

local TAGS = {{"onus-ai", "ai"}, {"onus-player", "player"}}
local ANSWER_SECONDS = 20 -- the game's web requests never time out by themselves
local MOVE_SECONDS = 5
local WHITE, YELLOW, RED = {1, 1, 1}, {1, 0.85, 0.3}, {1, 0.4, 0.4}

local PHRASES = {
  turn = {"AI turn", "Turno de la IA"},
  melee = {"AI defends: melee", "IA defiende: combate"},
  shooting = {"AI defends: shot", "IA defiende: disparo"},
  new_battle = {"New battle", "Nueva batalla"},
  started = {"A new battle begins.", "Empieza una nueva batalla."},
  wound = {"Wounds +1", "Heridas +1"},
  heal = {"Wounds -1", "Heridas -1"},
  steady = {"Steady", "Firme"},
  broken = {"Broken", "Desmoralizada"},
  fleeing = {"Fleeing", "Huyendo"},
  heading = {"AI turn %s", "Turno %s de la IA"},
  unfinished = {
    "The AI was in the middle of its turn. Click AI turn to finish it.",
    "La IA estaba a mitad de turno. Pulsa Turno de la IA para terminarlo.",
  },
  no_cards = {
    "No card on the battlefield is tagged %s. Check the tags, and the table's size in the script.",
    "Ninguna carta del campo lleva la etiqueta %s. Revisa las etiquetas y las medidas del script.",
  },
  no_numbers = {
    "%s has no numbers. Type them in its Description, one a line, such as life: 6",
    "%s no tiene valores. Escríbelos en su descripción, uno por línea, como life: 6",
  },
  unread = {
    "Not read, or only in part. Write each field once, on a line of its own, like life: 6\n%s",
    "Sin leer, o solo en parte. Escribe cada campo una vez, en su línea, como life: 6\n%s",
  },
  merged = {
    "Two unit cards have merged into a deck. Pull them apart.",
    "Dos cartas de unidad se han juntado en un mazo. Sepáralas.",
  },
  off_table = {
    "Off the battlefield, so out of the battle: %s",
    "Fuera del campo y, por tanto, de la batalla: %s",
  },
  select_two = {
    "Select two cards first: yours, and the AI's card that it attacks.",
    "Selecciona antes dos cartas: la tuya y la de la IA a la que ataca.",
  },
  unreachable = {
    "Can't reach the AI at %s. Is onus-solo running?",
    "No se puede conectar con la IA en %s. ¿Está onus-solo en marcha?",
  },
  no_key = {
    "The service wants an API key. Put a valid one in the script's settings.",
    "El servicio pide una clave. Pon una válida en los ajustes del script.",
  },
  not_onus = {
    "What answered at %s is not onus-solo.",
    "Lo que ha respondido en %s no es onus-solo.",
  },
  refused = {"The AI can't play, and nothing has changed:", "La IA no puede jugar; nada cambia:"},
}

-- All that is saved. It lives here, not in a session, so that a rewind takes the AI back too.
local battle = {steps = {}}
local busy = false
local has_menu = {}

local function phrase(name, detail)
  return string.format(PHRASES[name][SETTINGS.lang == "es" and 2 or 1], tostring(detail))
end

local function say(text, colour)
  -- The chat would read [b] in a unit's name as formatting.
  printToAll((text:gsub("%[", "("):gsub("%]", ")")), colour or WHITE)
end

---------------------------------------------------------------------------------------------------
-- The world and the board

local function round(number)
  return math.floor(number * 1000 + 0.5) / 1000
end

local function seat()
  local angle = math.rad(SETTINGS.player_yaw)
  return math.sin(angle), math.cos(angle)
end

local function position_of(card)
  local sin, cos = seat()
  local place = card.getPosition()
  local x = (place.x - SETTINGS.centre_x) / SETTINGS.units_per_ud
  local z = (place.z - SETTINGS.centre_z) / SETTINGS.units_per_ud
  return {
    x = round(SETTINGS.width / 2 + x * cos - z * sin),
    y = round(SETTINGS.depth / 2 + x * sin + z * cos),
    facing = round(card.getRotation().y + SETTINGS.card_front - SETTINGS.player_yaw) % 360,
  }
end

local function size_of(card)
  local size = card.getBoundsNormalized().size
  local width, depth = size.x, size.z
  if SETTINGS.card_front % 180 == 90 then width, depth = depth, width end
  return {width = round(width / SETTINGS.units_per_ud), depth = round(depth / SETTINGS.units_per_ud)}
end

local function turn_card(card, facing)
  local tilt = card.getRotation()
  local yaw = (facing - SETTINGS.card_front + SETTINGS.player_yaw) % 360
  card.setRotationSmooth({x = tilt.x, y = yaw, z = tilt.z}, false, false)
end

local function move_card(card, to)
  local sin, cos = seat()
  local right = (to.x - SETTINGS.width / 2) * SETTINGS.units_per_ud
  local ahead = (to.y - SETTINGS.depth / 2) * SETTINGS.units_per_ud
  local x = SETTINGS.centre_x + right * cos + ahead * sin
  local z = SETTINGS.centre_z - right * sin + ahead * cos
  card.setPositionSmooth({x = x, y = card.getPosition().y, z = z}, false, false)
  turn_card(card, to.facing)
end

---------------------------------------------------------------------------------------------------
-- A card's numbers: lines of "field: value", in its GM Notes if they have any, else its Description

local function set_of(words)
  local set = {}
  for word in words:gmatch("%S+") do set[word] = true end
  return set
end

local BBCODE = set_of("b i u s c sub sup url -")
local FROM_THE_TABLE = set_of("id side name at size")
-- A line that starts with one of these is meant for the AI, with or without a colon.
local UNIT_WORDS = set_of([[kind melee ranged defense armor life move morale points skirmisher
  mercenary traits wounds status no_officer general steady broken fleeing gone]])

-- A line as the game shows it: without [b], [/b], [ff0000] and the like.
local function shown(line)
  return (line:gsub("%[[^%[%]]*%]", function(tag)
    local name = tag:lower():match("^%[/?([%w%-]*)")
    local is_colour = (#name == 6 or #name == 8) and not name:find("%X")
    return (is_colour or BBCODE[name]) and "" or tag
  end))
end

local function folded(line)
  return (shown(line):lower():gsub("no[ %-]+officer", "no_officer"))
end

local function field_of(line)
  local text = folded(line)
  local _, colon, name = text:find("^%s*([%a_]+)%s*:")
  if name then return name, text:sub(colon + 1) end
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
  return tonumber(sign .. "0" .. whole .. "." .. fraction .. "0")
end

-- Gives the field's value, and whether that is all that the line says.
local function read_field(name, rest)
  local values = {}
  for word in rest:gmatch("[^%s/]+") do values[#values + 1] = value_of((word:gsub(",$", ""))) end
  if name ~= "melee" and name ~= "ranged" then return values[1], #values == 1 end
  local attack = {hit = values[1], wound = values[2], short = values[3], long = values[4]}
  if values[5] ~= nil then attack.javelin = values[5] == "javelin" or values[5] end
  return attack, #values <= 5
end

local function starts_as_a_field(line)
  return UNIT_WORDS[folded(line):match("[%a_]+") or ""]
end

-- Gives the fields, and the lines that look like one but were not read, or not in full.
local function numbers_of(card)
  local fields, unread, read_from = {}, {}, {}
  local notes, _, other_notes = notes_of(card)
  local function pass_over(line) unread[#unread + 1] = shown(line) end
  for line in notes:gmatch("[^\r\n]+") do
    local name, rest = field_of(line)
    if name and not FROM_THE_TABLE[name] then
      if read_from[name] then pass_over(read_from[name]) end -- the last one counts
      local value, is_whole = read_field(name, rest)
      fields[name], read_from[name] = value, is_whole and line
      if not is_whole then pass_over(line) end
    elseif shown(line):find("[:=]") or starts_as_a_field(line) then
      pass_over(line)
    end
  end
  for line in other_notes:gmatch("[^\r\n]+") do
    if UNIT_WORDS[field_of(line) or ""] then pass_over(line) end
  end
  return fields, unread
end

local function write_number(card, field, value)
  local notes, set_notes = notes_of(card)
  local lines = {}
  for line in notes:gmatch("[^\r\n]+") do
    if field_of(line) ~= field then lines[#lines + 1] = line end
  end
  if type(value) == "boolean" then value = value and "yes" or "no" end
  lines[#lines + 1] = field .. ": " .. tostring(value)
  set_notes(table.concat(lines, "\n"))
end

local function side_of(card)
  for _, tag in ipairs(TAGS) do
    if card.hasTag(tag[1]) then return tag[2] end
  end
end

local function name_of(card)
  return card.getName() ~= "" and card.getName() or card.getGUID()
end

-- Gives the board, or nil and what the player must put right.
local function read_board()
  local units, gone = {}, {}
  for _, tag in ipairs(TAGS) do
    local cards, seen = getObjectsWithTag(tag[1]), false
    -- The game's own order changes when a save is loaded.
    table.sort(cards, function(a, b) return a.getGUID() < b.getGUID() end)
    for _, card in ipairs(cards) do
      local at, unit, unread = position_of(card), numbers_of(card)
      if #unread > 0 then
        say(phrase("unread", name_of(card) .. ': "' .. table.concat(unread, '", "') .. '"'), YELLOW)
      end
      local on_table = at.x >= 0 and at.x <= SETTINGS.width and at.y >= 0 and at.y <= SETTINGS.depth
      if on_table and card.type == "Deck" then return nil, phrase("merged") end
      if on_table and next(unit) == nil then return nil, phrase("no_numbers", name_of(card)) end
      if next(unit) ~= nil then
        unit.id, unit.side, unit.name = card.getGUID(), tag[2], name_of(card)
        if on_table then
          unit.at, unit.size = at, size_of(card)
        else
          unit.status, gone[#gone + 1] = "gone", unit.name
        end
        units[#units + 1] = unit
        -- Once the battle has begun, an army that is all off the table has simply lost.
        seen = seen or on_table or battle.state ~= nil
      end
    end
    if not seen then return nil, phrase("no_cards", tag[1]) end
  end
  if #gone > 0 then say(phrase("off_table", table.concat(gone, ", ")), YELLOW) end
  return {
    width = SETTINGS.width,
    depth = SETTINGS.depth,
    ai_leadership = SETTINGS.ai_leadership,
    units = units,
  }
end

---------------------------------------------------------------------------------------------------
-- The service

-- Gives the answer, or nil and why there is none. A 4xx or 5xx does not set `is_error`.
local function read_reply(reply)
  if reply.is_error or reply.response_code == 0 then
    return nil, phrase("unreachable", SETTINGS.url)
  end
  if reply.response_code == 401 then return nil, phrase("no_key") end
  local readable, body = pcall(JSON.decode, reply.text)
  local expected = reply.response_code == 200 and "state" or "detail"
  if not readable or type(body) ~= "table" or not body[expected] then
    return nil, phrase(reply.response_code >= 500 and "unreachable" or "not_onus", SETTINGS.url)
  end
  if reply.response_code == 200 then return body end
  local lines = {phrase("refused")}
  for _, fault in ipairs(body.errors or {body}) do lines[#lines + 1] = "- " .. fault.detail end
  return nil, table.concat(lines, "\n")
end

local function ask(route, request, on_answer)
  local board, trouble = read_board()
  if not board then return say(trouble, RED) end
  request.board, request.state, request.lang = board, battle.state, SETTINGS.lang
  if not battle.state and SETTINGS.seed ~= "" then request.state = {seed = SETTINGS.seed} end
  -- An empty table would be sent as a list.
  local rules = {level = SETTINGS.level ~= "" and SETTINGS.level or nil}
  for name, value in pairs(SETTINGS.rules) do rules[name] = value end
  if next(rules) ~= nil then request.rules = rules end
  local headers = {["Content-Type"] = "application/json", Accept = "application/json"}
  if SETTINGS.key ~= "" then headers.Authorization = "Bearer " .. SETTINGS.key end
  local url, body = SETTINGS.url:gsub("/+$", "") .. route, JSON.encode(request)

  local waiting = true
  local function finish(answer, why_not)
    if not waiting then return end
    waiting, busy = false, false
    if not answer then return say(why_not, RED) end
    battle.state = answer.state
    for _, warning in ipairs(answer.warnings) do say(warning.text, YELLOW) end
    on_answer(answer)
  end
  busy = true
  Wait.time(function() finish(nil, phrase("unreachable", SETTINGS.url)) end, ANSWER_SECONDS)
  WebRequest.custom(url, "POST", true, body, headers, function(reply) finish(read_reply(reply)) end)
end

---------------------------------------------------------------------------------------------------
-- Carrying out a turn

local function steps_of(answer)
  if answer.outcome then return {{text = answer.outcome.text}} end
  local steps = {{text = phrase("heading", answer.turn)}}
  local function add(step) steps[#steps + 1] = step end
  for _, order in ipairs(answer.orders) do
    add({text = order.text})
    for _, effect in ipairs(order.effects) do
      if effect.applied and effect.unit then add({unit = effect.unit, effect = effect}) end
    end
  end
  if answer.stance then add({text = answer.stance.text}) end
  for number, activation in ipairs(answer.activations) do
    add({text = number .. ". " .. activation.text, unit = activation.unit, to = activation.to})
  end
  for _, idler in ipairs(answer.waiting) do
    if idler.rule == "move.fleeing" then add({text = idler.text}) end
  end
  for _, shot in ipairs(answer.shots) do add({text = shot.text}) end
  for _, fight in ipairs(answer.melees) do
    add({text = fight.text})
    if fight.event then add({text = fight.event.text}) end
  end
  return steps
end

local function apply_effect(card, effect)
  if effect.general then
    for _, other in ipairs(getObjectsWithTag(TAGS[1][1])) do
      if numbers_of(other).general then write_number(other, "general", false) end
    end
  end
  for _, field in ipairs({"wounds", "status", "no_officer", "general"}) do
    if effect[field] ~= nil then write_number(card, field, effect[field]) end
  end
  if effect.facing then turn_card(card, effect.facing) end
end

-- A step leaves the list only when it is done, so a game saved halfway can finish the turn.
local function carry_out_steps()
  local function next_step()
    table.remove(battle.steps, 1)
    carry_out_steps()
  end
  while battle.steps[1] do
    local step = battle.steps[1]
    local card = step.unit and getObjectFromGUID(step.unit)
    if step.text then say(step.text) end
    if card and step.effect then apply_effect(card, step.effect) end
    if card and step.to then
      busy = true
      move_card(card, step.to)
      local function has_arrived()
        return getObjectFromGUID(step.unit) == nil or not card.isSmoothMoving()
      end
      return Wait.condition(next_step, has_arrived, MOVE_SECONDS, next_step)
    end
    table.remove(battle.steps, 1)
  end
  busy = false
end

local function defend(colour, kind)
  if busy then return end
  if battle.steps[1] then return say(phrase("unfinished"), YELLOW) end
  local chosen, count = {}, 0
  for _, card in ipairs(Player[colour].getSelectedObjects() or {}) do
    local side = side_of(card)
    if side then chosen[side], count = card.getGUID(), count + 1 end
  end
  if count ~= 2 or not chosen.ai or not chosen.player then return say(phrase("select_two"), RED) end
  local combat = {unit = chosen.ai, enemy = chosen.player, role = "defender", kind = kind}
  ask("/v1/event", {combat = combat}, function(answer) say(answer.event.text) end)
end

---------------------------------------------------------------------------------------------------
-- What the game calls

function onusTurn()
  if busy then return end
  if battle.steps[1] then return carry_out_steps() end
  ask("/v1/turn", {}, function(answer)
    battle.steps = steps_of(answer)
    carry_out_steps()
  end)
end

function onusMelee(_, colour) defend(colour, "melee") end

function onusShooting(_, colour) defend(colour, "shooting") end

-- Cards come out of decks and bags at any time, so each gets its menu when it is first pointed at.
function onObjectHover(_, card)
  if not card or has_menu[card.getGUID()] or not side_of(card) then return end
  has_menu[card.getGUID()] = true
  for _, item in ipairs({{"wound", 1}, {"heal", -1}}) do
    card.addContextMenuItem(phrase(item[1]), function()
      local wounds = numbers_of(card).wounds
      write_number(card, "wounds", math.max(0, (type(wounds) == "number" and wounds or 0) + item[2]))
    end, true)
  end
  for _, status in ipairs({"steady", "broken", "fleeing"}) do
    card.addContextMenuItem(phrase(status), function() write_number(card, "status", status) end)
  end
end

function onObjectDestroy(card)
  has_menu[card.getGUID()] = nil
end

function onSave()
  return JSON.encode(battle)
end

function onLoad(saved)
  if saved and saved ~= "" then
    local readable, found = pcall(JSON.decode, saved)
    -- The object may hold what another script saved.
    if readable and type(found) == "table" and found.steps then battle = found end
  end
  if battle.steps[1] then say(phrase("unfinished"), YELLOW) end
  local buttons = {{"turn", "onusTurn"}, {"melee", "onusMelee"}, {"shooting", "onusShooting"}}
  for row, button in ipairs(buttons) do
    self.createButton({
      label = phrase(button[1]),
      click_function = button[2],
      function_owner = self,
      position = {0, 0.6, (row - 2) * 0.7},
      width = 1800,
      height = 300,
      font_size = 160,
    })
  end
  self.addContextMenuItem(phrase("new_battle"), function()
    if busy then return end
    battle = {steps = {}}
    say(phrase("started"))
  end)
end
