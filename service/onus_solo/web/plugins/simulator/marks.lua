-- What a battle does to a unit: written in its notes, shown behind its card, and set from its menu.

local MARKS = {"wounds", "status", "no_officer", "general"}
local STATUSES = {"steady", "broken", "fleeing", "gone"}
local has_menu = {}

function onusLabel() end -- a label is a button of no size, and every button needs a function

local function show_marks(card)
  local unit, words = numbers_of(card), {}
  if unit.general == true then words[#words + 1] = phrase("general") end
  if (unit.wounds or 0) ~= 0 then words[#words + 1] = phrase("wounds", unit.wounds) end
  for _, status in ipairs(STATUSES) do
    if unit.status == status and status ~= "steady" then words[#words + 1] = phrase(status) end
  end
  if unit.no_officer == true then words[#words + 1] = phrase("no_officer") end
  local label = unformatted(table.concat(words, ", "))
  for _, button in ipairs(card.getButtons() or {}) do
    if button.click_function == "onusLabel" then
      return card.editButton({index = button.index, label = label})
    end
  end
  if label == "" then return end
  card.createButton({
    label = label,
    click_function = "onusLabel",
    function_owner = self,
    position = {0, 0.5, 1.65},
    width = 0,
    height = 0,
    font_size = 200,
    font_color = YELLOW,
  })
end

-- Writes those of MARKS that `marks` has. A side has one General, so he leaves his last card.
local function mark(card, marks)
  local side = side_of(card)
  for _, other in ipairs(marks.general and side and cards_of(side) or {}) do
    if numbers_of(other).general then mark(other, {general = false}) end
  end
  local names = {}
  for _, name in ipairs(MARKS) do
    if marks[name] ~= nil then names[#names + 1] = name end
  end
  write_numbers(card, names, marks)
  show_marks(card)
end

local function add_menu(card)
  has_menu[card.getGUID()] = true
  for _, item in ipairs({{"wound", 1}, {"heal", -1}}) do
    card.addContextMenuItem(phrase(item[1]), function()
      local wounds = numbers_of(card).wounds
      mark(card, {wounds = math.max(0, (type(wounds) == "number" and wounds or 0) + item[2])})
    end, true)
  end
  for _, status in ipairs(STATUSES) do
    card.addContextMenuItem(phrase(status), function() mark(card, {status = status}) end)
  end
  for _, name in ipairs({"no_officer", "general"}) do
    card.addContextMenuItem(phrase(name), function()
      mark(card, {[name] = not numbers_of(card)[name]})
    end)
  end
end

-- After a load, or a change of language.
local function show_all_marks()
  for _, card in ipairs(all_cards()) do
    if has_menu[card.getGUID()] then card.clearContextMenu() end
    has_menu[card.getGUID()] = nil
    show_marks(card)
  end
end

-- Cards come out of decks and bags at any time, so each gets its menu when it is first pointed at.
function onObjectHover(_, card)
  if not card or not side_of(card) then return end
  show_marks(card) -- its notes may have been edited by hand
  if not has_menu[card.getGUID()] then add_menu(card) end
end

function onObjectDestroy(card)
  has_menu[card.getGUID()] = nil
end
