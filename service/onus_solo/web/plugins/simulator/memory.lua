-- What is saved with the game. It lives here, not in a session, so a rewind takes the AI back too.

-- `state` is the AI's, `steps` are still to be carried out, and `fights` are still to be rolled.
local battle = {steps = {}}
-- Settings made in the game: each `value`, and the value in SETTINGS that it was chosen `over`.
local chosen = {}
local busy = false

-- The later word counts: a line of SETTINGS that was edited since outranks the choice.
local function setting(name)
  local choice = chosen[name]
  if choice and choice.over == SETTINGS[name] then return choice.value end
  return SETTINGS[name]
end

local function choose(name, value)
  chosen[name] = {value = value, over = SETTINGS[name]}
end
