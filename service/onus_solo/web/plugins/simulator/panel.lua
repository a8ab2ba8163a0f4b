-- The scripted object's buttons, and the settings behind one of them.

local BUTTONS = {
  {"turn", "onusTurn"},
  {"defend_melee", "onusMelee"},
  {"defend_shot", "onusShooting"},
  {"roll", "onusFight"},
  {"give", "onusGive"},
  {"new_battle", "onusNewBattle"},
  {"settings", "onusSettings"},
}
local CHOICES = {lang = {"en", "es"}, level = {"easy", "booklet", "hard", "master"}}
local PATTERNS = {url = "^https?://[%w%[][!-~]*$", key = "^[!-~]*$"}

local function show_buttons()
  self.clearButtons()
  for row, button in ipairs(BUTTONS) do
    self.createButton({
      label = phrase(button[1]),
      click_function = button[2],
      function_owner = self,
      position = {0, 0.6, (row - 4) * 0.7},
      width = 1800,
      height = 300,
      font_size = 160,
    })
  end
end

local function in_use(name)
  if name == "level" then return level_in_use() or "booklet" end
  return setting(name)
end

-- The key itself is never shown.
local function setting_label(name)
  local value = in_use(name)
  if name == "key" then value = value == "" and "key_none" or "key_set" end
  return phrase(name, PHRASES[value] and phrase(value) or value)
end

local function change_setting(colour, name)
  local function keep(value)
    choose(name, value)
    show_buttons()
    show_all_marks()
    say(setting_label(name))
  end
  if PATTERNS[name] then
    return type_line(colour, setting_label(name), name == "url" and in_use(name) or "", function(text)
      if text:find(PATTERNS[name]) then keep(text) else say(phrase("bad_" .. name), RED) end
    end)
  end
  local options, current = {}, 1
  for index, value in ipairs(CHOICES[name]) do
    options[index] = {label = phrase(value), value = value}
    if value == in_use(name) then current = index end
  end
  pick(colour, setting_label(name), options, current, function(option) keep(option.value) end)
end

function onusSettings(_, colour)
  -- A guest could otherwise have the key sent to an address of their own.
  if not Player[colour].admin then return say(phrase("hosts_only"), RED) end
  local options = {}
  for index, name in ipairs({"url", "key", "lang", "level"}) do
    options[index] = {label = setting_label(name), name = name}
  end
  pick(colour, phrase("settings"), options, 1, function(option)
    change_setting(colour, option.name)
  end)
end
