-- Carrying out an answer. A step has a `text`, or for its `unit` an `effect` or a place `to` go.

local MOVE_SECONDS = 5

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
    if card and step.effect then
      mark(card, step.effect)
      if step.effect.facing then turn_card(card, step.effect.facing) end
    end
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

local function is_free()
  if not busy and battle.steps[1] then say(phrase("unfinished"), YELLOW) end
  return not busy and not battle.steps[1]
end
