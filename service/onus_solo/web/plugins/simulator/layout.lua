-- Starting a battle. Each card of the saved object has its `home` in its memo: its place, its size,
-- and whether the General starts with it.

local LOAD_SECONDS = 30
local DROP_HEIGHT = 2.5 -- above the top of the game's tables

local function home_of(card)
  return from_json(card.memo).onus_home
end

local function cards_with_a_home()
  local cards = {}
  for _, card in ipairs(all_cards()) do
    if home_of(card) then cards[#cards + 1] = card end
  end
  return cards
end

local function put(object, at)
  object.setPosition(in_the_world(at, DROP_HEIGHT))
  local yaw = (at.facing - SETTINGS.card_front + SETTINGS.player_yaw) % 360
  object.setRotation({x = 0, y = yaw, z = 0})
end

-- The game sizes a card by its picture, in a way that it does not document, so measure it.
local function fit(card)
  local wanted, size, scale = home_of(card).size, size_of(card), card.getScale()
  local x, z = scale.x * wanted.width / size.width, scale.z * wanted.depth / size.depth
  card.setScale({x = x, y = scale.y, z = z})
end

local function draw_the_edges(height)
  local width, depth, points = SETTINGS.width, SETTINGS.depth, {}
  for index, corner in ipairs({{0, 0}, {width, 0}, {width, depth}, {0, depth}, {0, 0}}) do
    points[index] = in_the_world({x = corner[1], y = corner[2]}, height)
  end
  local lines = Global.getVectorLines() or {}
  table.insert(lines, {points = points, color = WHITE, thickness = 0.1})
  Global.setVectorLines(lines)
end

local function have_settled()
  for _, card in ipairs(cards_with_a_home()) do
    if card.loading_custom or not card.resting then return false end
  end
  return true
end

-- A saved object lands wherever the pointer was, and its cards may come after this script.
local function lay_out()
  local function finish()
    local cards = cards_with_a_home()
    for _, card in ipairs(cards) do fit(card) end
    if cards[1] then draw_the_edges(cards[1].getPosition().y) end
    battle.cards_to_lay_out, busy = nil, false
    show_all_marks()
    say(phrase("welcome"))
  end
  local function place()
    put(self, {x = -2, y = SETTINGS.depth / 2, facing = 0})
    for _, card in ipairs(cards_with_a_home()) do put(card, home_of(card).at) end
    -- A card that has just been put down still says that it is resting.
    Wait.frames(function() Wait.condition(finish, have_settled, LOAD_SECONDS, finish) end, 10)
  end
  local function are_all_there() return #cards_with_a_home() >= battle.cards_to_lay_out end
  busy = true
  Wait.condition(place, are_all_there, LOAD_SECONDS, place)
end

local function new_battle()
  if busy then return end
  battle = {steps = {}}
  for _, card in ipairs(all_cards()) do
    write_numbers(card, {"wounds", "status", "no_officer"}, {})
    local home = home_of(card)
    if home then
      put(card, home.at)
      fit(card)
      if home.general then mark(card, {general = true}) end
    end
    show_marks(card)
  end
  say(phrase("started"))
end

function onusNewBattle(_, colour)
  if not busy then Player[colour].showConfirmDialog(phrase("start_again"), new_battle) end
end
