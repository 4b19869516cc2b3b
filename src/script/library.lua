-- Shapes the natives into what scripts see, and loads their files. It follows standard.lua and flow.lua in the same chunk.

local groups = setmetatable({}, {__index = function(all, name)
  all[name] = {functions = {}, getters = {}, setters = {}}
  return all[name]
end})
local roles = {[""] = "functions", ["?"] = "getters", ["="] = "setters"}
for name, implementation in next, native do
  local group, key, mark = name:match("^([%w_]+)%.([%w_]+)(.?)$")
  if group then groups[group][roles[mark]][key] = implementation end
end

-- A subject is an entity, a material's name, or nil for the settings.
local set_field = native.set_field
local function field(subject, path)
  local value, is_group = native.field(subject, path)
  if not is_group then return value end
  local prefix = path == "" and "" or path .. "."
  return setmetatable({}, {
    __metatable = false,
    __fields = true,
    __index = function(_, key) return field(subject, prefix .. key) end,
    __newindex = function(_, key, new) return set_field(subject, prefix .. key, new) end,
    __pairs = function() return next, native.copy_fields(subject, path) end,
  })
end

-- Reading or setting any other key calls `read` or `write`.
local function metatable_of(name, read, write)
  local functions, getters, setters = groups[name].functions, groups[name].getters, groups[name].setters
  return {
    __name = name,
    __metatable = false,
    __index = function(object, key)
      local getter = getters[key]
      if getter then return getter(object) end
      if functions[key] then return functions[key] end
      if read then return read(object, key) end
      fail(("%s has no '%s'"):format(name, key))
    end,
    __newindex = function(object, key, value)
      local setter = setters[key]
      if setter then return setter(object, value) end
      if write and not getters[key] then return write(object, key, value) end
      fail(("%s.%s cannot be set"):format(name, key))
    end,
  }
end

local entity = metatable_of("entity", field, set_field)
entity.__tostring = native.describe_entity
groups.entity.functions.get = native.copy_fields
function groups.entity.setters.script(object, value) return set_field(object, "script", value) end

local vec = metatable_of("vec", nil, function() fail("a vec cannot be changed; make a new one, as with v:with{y = 0}") end)
for _, name in ipairs{"add", "sub", "mul", "div", "unm", "eq", "tostring"} do vec["__" .. name] = native["vec_" .. name] end
do
  local methods, part = groups.vec.functions, native.vec_part
  vec.__index = function(v, key) return methods[key] or part(v, key) end
  function methods.with(v, parts) return native.vec(parts.x or v.x, parts.y or v.y, parts.z or v.z) end
end

function groups.scene.getters.settings() return field(nil, "") end
function groups.scene.setters.settings(_, values) return set_field(nil, "", values) end
function groups.scene.functions.material(name) return field(expect(name, "string", "scene.material"), "") end

local function player_entity() return groups.player.getters.entity() or fail("the level has no player") end
local libraries = {
  player = metatable_of("player", function(_, key) return field(player_entity(), "player." .. key) end,
                        function(_, key, value) return set_field(player_entity(), "player." .. key, value) end),
}
for name in next, groups do
  if name ~= "entity" and name ~= "vec" and not libraries[name] then libraries[name] = metatable_of(name) end
end

function base.print(...)
  local parts = table.pack(...)
  for index = 1, parts.n do parts[index] = tostring(parts[index]) end
  native.print(table.concat(parts, " ", 1, parts.n))
end

function base.wait(seconds)
  native.wait(seconds or 0)
  coroutine.yield()
end

local function start_timer(name, seconds, work, repeats)
  expect(work, "function", name)
  local due, timer, is_cancelled = groups.scene.getters.time() + expect(seconds, "number", name), {}, false
  function timer.cancel() is_cancelled = true end
  local function ring()
    if is_cancelled then return end
    if repeats then
      due = math.max(due + seconds, groups.scene.getters.time())
      native.schedule(due, ring)
    end
    work(timer)
  end
  native.schedule(due, ring)
  return timer
end
function base.after(seconds, work) return start_timer("after", seconds, work, false) end
function base.every(seconds, work) return start_timer("every", seconds, work, true) end
base.vec = native.vec

local function new_globals(file)
  local globals = standard_globals(file)
  for name, metatable in next, libraries do globals[name] = setmetatable({}, metatable) end
  return globals
end

local function compile(file, globals)
  local top_level, problem = native.compile(file, globals)
  return top_level or error(problem, 0)
end

local modules, found = {}, {}

function base.require(name)
  local key = native.payer() .. ":" .. expect(name, "string", "require")
  found[key] = found[key] or native.find_module(name)
  local file = found[key]
  local module = modules[file]
  if not module then
    module = {globals = new_globals(file)}
    modules[file] = module
  end
  if module.value == nil then
    -- One whose top level has failed is tried again.
    if module.run == native.run() then fail(("require: %s requires itself, or has just failed"):format(file)) end
    module.run = native.run()
    local value = compile(file, module.globals)(name)
    module.value = value == nil or value
    module.first = type(value) == "table" and copy(value)
  end
  return module.value
end

local library = {vec = vec, entity = entity}

-- Its table stays the same one, so all who hold it get the new functions. Values that have changed in play stay too.
function library.reload_module(file)
  local module = modules[file]
  if not module or module.value == nil then return end
  local old, new = module.value, compile(file, module.globals)(file)
  if type(old) ~= "table" or type(new) ~= "table" then
    module.value, module.first = new == nil or new, type(new) == "table" and copy(new)
    return
  end
  for key, value in next, new do
    if type(value) == "function" then native.redirect(value, new, old) end
    local now = rawget(old, key)
    if type(value) == "function" or (type(now) ~= "table" and rawequal(now, module.first[key])) then
      rawset(old, key, rawequal(value, new) and old or value)
    end
  end
  module.first = copy(new)
end

function library.load_script(file, globals)
  if not globals then
    globals = new_globals(file)
    globals.messages = {}
    compile(file, globals)()
    return globals
  end
  local top_level, before = compile(file, globals), copy(globals)
  for key, value in next, before do
    if key == "properties" or (type(value) == "function" and value ~= base[key]) then rawset(globals, key, base[key]) end
  end
  rawset(globals, "messages", {})
  local ok, problem = pass(pcall(top_level))
  if ok then return globals end
  for key in next, copy(globals) do rawset(globals, key, nil) end
  for key, value in next, before do rawset(globals, key, value) end
  error(problem, 0)
end

return library
