-- Saving and loading. The game calls both of these on a rewind too.

function onSave()
  local saved = {settings = chosen}
  for name, value in pairs(battle) do saved[name] = value end
  return to_json(saved)
end

function onLoad(saved)
  local found = from_json(saved)
  -- The object may hold what another script saved.
  if type(found.steps) == "table" then
    battle, chosen = found, found.settings or {}
    battle.settings = nil
  end
  if battle.steps[1] then say(phrase("unfinished"), YELLOW) end
  show_buttons()
  show_all_marks()
  if battle.cards_to_lay_out then lay_out() end
end
