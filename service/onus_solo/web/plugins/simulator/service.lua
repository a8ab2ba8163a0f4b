-- Calling the service. The game decodes JSON slowly, so no request asks for extras.

local ANSWER_SECONDS = 20 -- the game's web requests never time out by themselves

-- Gives the answer, or nil and why there is none. A 4xx or 5xx does not set `is_error`.
local function read_reply(reply, expected)
  if reply.is_error or reply.response_code == 0 then
    return nil, phrase("unreachable", setting("url"))
  end
  if reply.response_code == 401 then return nil, phrase("no_key") end
  local body = from_json(reply.text)
  if not body[reply.response_code == 200 and expected or "detail"] then
    return nil, phrase(reply.response_code >= 500 and "unreachable" or "not_onus", setting("url"))
  end
  if reply.response_code == 200 then return body end
  local lines = {phrase("refused")}
  for _, fault in ipairs(body.errors or {body}) do lines[#lines + 1] = "- " .. fault.detail end
  return nil, table.concat(lines, "\n")
end

-- A POST of `request`, or a GET if there is none. A good answer has the field `expected`.
local function call(route, request, expected, on_answer)
  local headers = {Accept = "application/json", ["Accept-Language"] = setting("lang")}
  if request then headers["Content-Type"] = "application/json" end
  if setting("key") ~= "" then headers.Authorization = "Bearer " .. setting("key") end
  local url = setting("url"):gsub("/+$", "") .. route
  local method, body = request and "POST" or "GET", request and to_json(request) or ""

  local waiting = true
  local function finish(answer, why_not)
    if not waiting then return end
    waiting, busy = false, false
    if not answer then return say(why_not, RED) end
    on_answer(answer)
  end
  busy = true
  Wait.time(function() finish(nil, phrase("unreachable", setting("url"))) end, ANSWER_SECONDS)
  WebRequest.custom(url, method, true, body, headers, function(reply)
    finish(read_reply(reply, expected))
  end)
end

local function level_in_use()
  if setting("level") ~= "" then return setting("level") end
  return SETTINGS.rules.level
end

-- Posts the table as it stands, and keeps the AI's new state.
local function ask(route, request, on_answer)
  local board, trouble = read_board()
  if not board then return say(trouble, RED) end
  request.board, request.state, request.lang = board, battle.state, setting("lang")
  if not battle.state and SETTINGS.seed ~= "" then request.state = {seed = SETTINGS.seed} end
  local rules = {}
  for name, value in pairs(SETTINGS.rules) do rules[name] = value end
  rules.level = level_in_use()
  -- An empty table would be sent as a list.
  if next(rules) ~= nil then request.rules = rules end
  local as_sent = table_print()
  call(route, request, "state", function(answer)
    -- The answer would undo what was done meanwhile.
    if table_print() ~= as_sent then return say(phrase("changed"), RED) end
    battle.state = answer.state
    for _, warning in ipairs(answer.warnings) do say(warning.text, YELLOW) end
    on_answer(answer)
  end)
end
