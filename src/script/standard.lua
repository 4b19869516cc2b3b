-- Replaces the parts of Lua's standard library that could get around a budget or differ between runs. Loops that are
-- written here are counted like a script's own. flow.lua and library.lua follow in the same chunk.

local native = ...
local fail, pass, spend, search = native.fail, native.pass, native.spend, native.search
local math, longest_string = open_math(), native.longest_string()
local type, select, error = type, select, error

local function expect(value, kind, name)
  if type(value) ~= kind then fail(("%s: expected a %s, not %s"):format(name, kind, type(value))) end
  return value
end

local function whole(value, name, otherwise)
  if value == nil and otherwise then return otherwise end
  return math.tointeger(value) or fail(("%s: expected a whole number, not %s"):format(name, tostring(value)))
end

local function text(value, name)
  return type(value) == "number" and tostring(value) or expect(value, "string", name)
end

local function copy(from)
  local to = {}
  for key, value in next, from do to[key] = value end
  return to
end

local base = {
  _VERSION = _VERSION, assert = assert, error = error, getmetatable = getmetatable, ipairs = ipairs, next = next,
  pairs = pairs, rawequal = rawequal, rawget = rawget, rawlen = rawlen, rawset = rawset, select = select,
  tonumber = tonumber, tostring = tostring, type = type,
}

function base.pcall(...) return pass(pcall(...)) end

-- Lua would call the handler where the error is raised, and for the budget's error nothing is counted there.
function base.xpcall(work, handler, ...)
  expect(handler, "function", "xpcall")
  local function finish(ok, ...)
    if ok then return true, ... end
    return false, (select(2, pass(pcall(handler, (...)))))
  end
  return finish(pass(pcall(work, ...)))
end

-- Nor is anything counted in a finaliser.
function base.setmetatable(object, metatable)
  if type(metatable) == "table" and rawget(metatable, "__gc") ~= nil then fail("setmetatable: __gc is not allowed") end
  return setmetatable(object, metatable)
end

do
  local create, resume, close, running, status =
    coroutine.create, coroutine.resume, coroutine.close, coroutine.running, coroutine.status

  function coroutine.resume(...) return pass(resume(...)) end

  -- The tasks that callbacks run in are the engine's.
  function coroutine.running()
    if native.is_task() then return nil, true end
    return running()
  end

  -- In one that the budget has ended, nothing would be counted.
  function coroutine.close(thread)
    if status(thread) == "dead" then return true end
    if status(thread) ~= "suspended" then fail("coroutine.close: it is running") end
    return pass(close(thread))
  end

  function coroutine.wrap(work)
    local thread = create(work)
    local function finish(ok, ...)
      if ok then return ... end
      error((...), 0)
    end
    return function(...) return finish(pass(resume(thread, ...))) end
  end
end

do
  local concat, unpack = table.concat, table.unpack

  -- With metamethods, or a length that holes have inflated, these could go on for ever.
  local function plain(list, first, last, name)
    expect(list, "table", name)
    first, last = whole(first, name, 1), last == nil and #list or whole(last, name)
    if getmetatable(list) == nil then return list, first, last end
    local values = {}
    for index = first, last do values[index] = list[index] end
    return values, first, last
  end

  function table.unpack(list, first, last) return unpack(plain(list, first, last, "table.unpack")) end

  function table.concat(list, separator, first, last)
    list, first, last = plain(list, first, last, "table.concat")
    spend((last + 0.0 - first) * 32)
    return concat(list, separator, first, last)
  end

  function table.insert(list, ...)
    local size, count = #expect(list, "table", "table.insert"), select("#", ...)
    if count == 1 then
      list[size + 1] = ...
      return
    end
    if count ~= 2 then fail("table.insert: expected 2 or 3 arguments") end
    local place, value = ...
    place = whole(place, "table.insert")
    if place < 1 or place > size + 1 then fail("table.insert: the position is out of bounds") end
    for index = size, place, -1 do list[index + 1] = list[index] end
    list[place] = value
  end

  function table.remove(list, place)
    local size = #expect(list, "table", "table.remove")
    place = whole(place, "table.remove", size)
    if place ~= size and (place < 1 or place > size + 1) then fail("table.remove: the position is out of bounds") end
    local value = list[place]
    for index = place, size - 1 do list[index] = list[index + 1] end
    list[place > size and place or size] = nil
    return value
  end

  function table.move(from, first, last, place, to)
    first, last, place = whole(first, "table.move"), whole(last, "table.move"), whole(place, "table.move")
    to = expect(to or from, "table", "table.move")
    local shift, step = place - first, 1
    if last < first then return to end
    if shift > 0 then first, last, step = last, first, -1 end
    for index = first, last, step do to[index + shift] = from[index] end
    return to
  end

  -- A merge sort. Lua's own picks some pivots by the clock.
  local function is_less(a, b) return a < b end
  function table.sort(list, comes_before)
    local size, from, to, width = #expect(list, "table", "table.sort"), {}, {}, 1
    comes_before = expect(comes_before or is_less, "function", "table.sort")
    for index = 1, size do from[index] = list[index] end
    while width < size do
      for first = 1, size, 2 * width do
        local left, right = first, math.min(first + width, size + 1)
        local left_end, right_end = right, math.min(right + width, size + 1)
        for index = first, right_end - 1 do
          if left == left_end or (right < right_end and comes_before(from[right], from[left])) then
            to[index], right = from[right], right + 1
          else
            to[index], left = from[left], left + 1
          end
        end
      end
      from, to, width = to, from, 2 * width
    end
    for index = 1, size do list[index] = from[index] end
  end
end

do
  local rep, sub = string.rep, string.sub
  local usual, unanchored, plain = 0, 1, 2
  string.dump = nil
  getmetatable("").__metatable = false

  function string.rep(piece, count, separator)
    piece, count, separator = text(piece, "string.rep"), whole(count, "string.rep"), text(separator or "", "string.rep")
    local size = (#piece + #separator + 0.0) * count - #separator
    if size > longest_string then fail(("string.rep: a string may have %d MiB"):format(longest_string >> 20)) end
    spend(size / 4)
    return size > 0 and rep(piece, count, separator) or ""
  end

  local function arguments(name, subject, pattern, from)
    subject, from = text(subject, name), whole(from, name, 1)
    return subject, text(pattern, name), math.min(math.max(from < 0 and #subject + from + 1 or from, 1), #subject + 2)
  end

  local function captures(subject, first, last, ...)
    if not first then return nil end
    if select("#", ...) > 0 then return ... end
    return sub(subject, first, last)
  end

  function string.find(subject, pattern, from, is_plain)
    subject, pattern, from = arguments("string.find", subject, pattern, from)
    return search(subject, pattern, from, is_plain and plain or usual)
  end

  function string.match(subject, pattern, from)
    subject, pattern, from = arguments("string.match", subject, pattern, from)
    return captures(subject, search(subject, pattern, from, usual))
  end

  function string.gmatch(subject, pattern, from)
    subject, pattern, from = arguments("string.gmatch", subject, pattern, from)
    local ended
    local function advance(first, last, ...)
      if first then from, ended = last + 1, last end
      return captures(subject, first, last, ...)
    end
    return function() return advance(search(subject, pattern, from, unanchored, ended)) end
  end

  local function expanded(template, found, ...)
    local done, from = "", 1
    while true do
      local at = search(template, "%", from, plain)
      if not at then return done .. sub(template, from) end
      local code = sub(template, at + 1, at + 1)
      local number = tonumber(code)
      local value = code == "%" and code or number == 0 and found or number and (select(number, ...))
      if not value then fail(("string.gsub: '%%%s' is not allowed in this replacement"):format(code)) end
      done, from = done .. sub(template, from, at - 1) .. value, at + 2
    end
  end

  local function replaced(by, found, ...)
    local value
    if type(by) == "table" then
      value = by[(...)]
    elseif type(by) == "function" then
      value = by(...)
    else
      value = expanded(text(by, "string.gsub"), found, ...)
    end
    return text(value or found, "string.gsub")
  end

  function string.gsub(subject, pattern, by, most)
    subject, pattern = arguments("string.gsub", subject, pattern)
    most = whole(most, "string.gsub", math.maxinteger)
    if sub(pattern, 1, 1) == "^" then most = math.min(most, 1) end
    local parts, count, ended = {}, 0, nil
    local function replace(first, last, ...)
      if not first then return false end
      parts[#parts + 1] = sub(subject, (ended or 0) + 1, first - 1)
      parts[#parts + 1] = replaced(by, sub(subject, first, last), captures(subject, first, last, ...))
      count, ended = count + 1, last
      return true
    end
    while count < most and replace(search(subject, pattern, (ended or 0) + 1, usual, ended)) do end
    parts[#parts + 1] = sub(subject, (ended or 0) + 1)
    return table.concat(parts), count
  end
end

-- Each file has copies, so that none can change another's. Its random numbers follow from its name.
local function standard_globals(file)
  local globals, own = copy(base), open_math()
  globals._G, globals.math = globals, own
  globals.coroutine, globals.string, globals.table, globals.utf8 = copy(coroutine), copy(string), copy(table), copy(utf8)

  local seed, set_seed = 0, own.randomseed
  for index = 1, #file do seed = seed * 1000003 + file:byte(index) end
  function own.randomseed(first, second) return set_seed(first or seed, second) end
  own.randomseed()
  function own.clamp(value, low, high) return math.min(math.max(value, low), high) end
  function own.lerp(from, to, share) return from + (to - from) * share end
  return globals
end
