-- For wrk: plays real battles to their ends, taking the first option and target of each slot.
-- Arguments: SETUP_JSON [BATTLES_IN_A_BATCH]
-- wrk keeps no state for a connection, so each answer leaves the next request for any to send.

local fight, batch_size, start
local waiting, first, last = {}, 1, 0
bytes, decisions, faults = 0, 0, 0 -- Global, for done() to read from the thread.

local function post(path, body)
  return "POST " .. path .. " HTTP/1.1\r\nHost: localhost\r\nContent-Length: " .. #body ..
    "\r\n\r\n" .. body
end

local function post_batch(requests)
  for i = #requests + 1, batch_size do requests[i] = '{"create":' .. fight .. "}" end
  return post("/v1/batch",
    '{"fields":"id,seq,request","requests":[' .. table.concat(requests, ",") .. "]}")
end

-- The text between the first `opening` from `at` on and the next `closing`, and where it ends.
local function between(text, at, opening, closing)
  local _, from = text:find(opening, at, true)
  if not from then return nil end
  local to = text:find(closing, from + 1, true)
  return text:sub(from + 1, to - 1), to
end

-- The id of a state and the members of its next request, or nothing once the battle has ended.
local function next_move(state)
  local seq = state:match('"seq":(%d+)')
  local _, at = state:find('"slots":[', 1, true)
  local commands = {}
  if seq ~= "0" then decisions = decisions + 1 end
  while at do
    local member, option
    member, at = between(state, at, '{"member":', ',"options"')
    if not member then break end
    option, at = between(state, at, "[{", "}")
    option = option:gsub('"targets":%[(%d+)[^%]]*%]', '"target":%1')
    commands[#commands + 1] = '{"member":' .. member .. "," .. option .. "}"
  end
  if #commands == 0 then
    if not state:find('"type":"choice","options"', 1, true) then return nil end
    commands[1] = '{"action":"choose","index":0}'
  end
  return between(state, 1, '"id":"', '"'),
    '"seq":' .. seq .. ',"commands":[' .. table.concat(commands, ",") .. "]"
end

local function after_single(body)
  local id, move = next_move(body)
  return id and post("/v1/battles/" .. id .. "/commands", "{" .. move .. "}")
end

local function after_batch(body)
  local requests = {}
  local at = body:find('{"id":"', 1, true)
  while at do
    local following = body:find('{"id":"', at + 1, true)
    local id, move = next_move(body:sub(at, following))
    requests[#requests + 1] = id and '{"id":"' .. id .. '",' .. move .. "}"
    at = following
  end
  return post_batch(requests)
end

function init(arguments)
  fight, batch_size = arguments[1], tonumber(arguments[2])
  start = batch_size and post_batch({}) or post("/v1/battles", fight)
end

function request()
  if first > last then return start end
  local text = waiting[first]
  waiting[first], first = nil, first + 1
  return text
end

function response(status, _, body)
  bytes = bytes + #body
  if status >= 300 or batch_size and body:find('{"problem":', 1, true) then
    faults = faults + 1
    return
  end
  local text = (batch_size and after_batch or after_single)(body)
  if text then waiting[last + 1], last = text, last + 1 end
end

local player

function setup(thread)
  player = thread
end

function done(summary, latency)
  local seconds, errors = summary.duration / 1e6, summary.errors
  print(string.format(
    '{"requests": %.0f, "decisions": %.0f, "bytes": %.0f, "p50_ms": %.2f, "p99_ms": %.2f, ' ..
      '"faults": %d}',
    summary.requests / seconds, player:get("decisions") / seconds,
    player:get("bytes") / summary.requests,
    latency:percentile(50) / 1000, latency:percentile(99) / 1000,
    player:get("faults") + errors.connect + errors.read + errors.write + errors.timeout))
end
