-- The AI's turn.

local function steps_of_turn(answer)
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
  for _, melee in ipairs(answer.melees) do
    add({text = melee.text})
    if melee.event then add({text = melee.event.text}) end
  end
  return steps
end

local function fights_of_turn(answer)
  local fights, charged = {}, {}
  for _, charge in ipairs(answer.charges) do charged[charge.unit] = charge.target end
  for _, shot in ipairs(answer.shots) do
    local combat = {unit = shot.unit, enemy = shot.target, role = "attacker", kind = "shooting"}
    combat.range = shot.range
    fights[#fights + 1] = {combat = combat}
  end
  for _, melee in ipairs(answer.melees) do
    local combat = {unit = melee.unit, enemy = melee.target, role = "attacker", kind = "melee"}
    combat.after_charge = charged[melee.unit] == melee.target
    combat.event = melee.event and melee.event.played
    fights[#fights + 1] = {combat = combat, has_drawn = true}
  end
  return fights
end

function onusTurn()
  if busy then return end
  if battle.steps[1] then return carry_out_steps() end
  ask("/v1/turn", {}, function(answer)
    battle.steps, battle.fights = steps_of_turn(answer), fights_of_turn(answer)
    carry_out_steps()
  end)
end
