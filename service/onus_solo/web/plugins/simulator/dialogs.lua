-- Asking a player. Each reply is acted on a frame later, when its dialog has made room for the next.

local function soon(action)
  Wait.frames(action, 1)
end

-- Each option has a `label`. `on_pick` gets the option.
local function pick(colour, title, options, default, on_pick)
  local labels = {}
  for index, option in ipairs(options) do labels[index] = unformatted(option.label) end
  Player[colour].showOptionsDialog(unformatted(title), labels, default, function(_, index)
    soon(function() on_pick(options[index]) end)
  end)
end

local function type_line(colour, title, text, on_text)
  Player[colour].showInputDialog(unformatted(title), text, function(typed)
    soon(function() on_text((typed:gsub("^%s+", ""):gsub("%s+$", ""))) end)
  end)
end

local function type_lines(colour, title, text, on_text)
  Player[colour].showMemoDialog(unformatted(title), text, function(typed)
    soon(function() on_text(typed) end)
  end)
end
