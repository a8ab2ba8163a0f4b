-- Between the game's world and the board.

local function round(number)
  return math.floor(number * 1000 + 0.5) / 1000
end

local function seat()
  local angle = math.rad(SETTINGS.player_yaw)
  return math.sin(angle), math.cos(angle)
end

-- A flip keeps the Y rotation, and mirrors the card from side to side.
local function front_of(card)
  return card.is_face_down and -SETTINGS.card_front or SETTINGS.card_front
end

local function position_of(card)
  local sin, cos = seat()
  local place = card.getPosition()
  local x = (place.x - SETTINGS.centre_x) / SETTINGS.units_per_ud
  local z = (place.z - SETTINGS.centre_z) / SETTINGS.units_per_ud
  return {
    x = round(SETTINGS.width / 2 + x * cos - z * sin),
    y = round(SETTINGS.depth / 2 + x * sin + z * cos),
    facing = round(card.getRotation().y + front_of(card) - SETTINGS.player_yaw) % 360,
  }
end

local function in_the_world(at, height)
  local sin, cos = seat()
  local right = (at.x - SETTINGS.width / 2) * SETTINGS.units_per_ud
  local ahead = (at.y - SETTINGS.depth / 2) * SETTINGS.units_per_ud
  return {
    x = SETTINGS.centre_x + right * cos + ahead * sin,
    y = height,
    z = SETTINGS.centre_z - right * sin + ahead * cos,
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
  local yaw = (facing - front_of(card) + SETTINGS.player_yaw) % 360
  card.setRotationSmooth({x = tilt.x, y = yaw, z = tilt.z}, false, false)
end

local function move_card(card, to)
  card.setPositionSmooth(in_the_world(to, card.getPosition().y), false, false)
  turn_card(card, to.facing)
end

local HIDING_ZONES = set_of("FogOfWarTrigger HandTrigger") -- a Hidden Zone, and a hand

local function is_hidden(card)
  for _, zone in ipairs(card.getZones()) do
    if HIDING_ZONES[zone.name] then return true end
  end
  return false
end
