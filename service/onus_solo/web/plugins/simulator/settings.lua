-- onus-solo for Tabletop Simulator. Paste all of this onto one object (right click, Scripting).
--
-- Its Settings button sets the address, key, language and level, and Give numbers makes a unit of a
-- card. Or tag the card "onus-ai" or "onus-player", and type its numbers in its Description:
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
