-- The module "gloam.ai": behaviours for an entity with an agent. Call one of them in each step. They keep what they
-- remember in self.ai, and one that has not run in the last step starts afresh.

local ai = {}
local no_options = {}

local function exists(entity) return entity ~= nil and entity.exists end

local function memory_of(self)
  self.ai = self.ai or {}
  return self.ai
end

-- The notes of the behaviour that is running, and whether it has just begun.
local function begin(self, name)
  local memory, now = memory_of(self), scene.time
  local is_new = memory.behaviour ~= name or now - memory.ran > 0.11
  if is_new then
    memory.behaviour, memory.notes = name, {}
    self.entity:face(nil)
  end
  memory.ran = now
  return memory.notes, is_new
end

-- It has arrived, or will get no nearer.
local function is_done(entity)
  local travel = entity.travel
  return travel.status ~= "moving" and (travel.status ~= "unreachable" or travel.distance == 0)
end

local function look_around(entity, notes)
  if scene.time >= (notes.next_glance or 0) then
    notes.next_glance = scene.time + 0.6 + 0.6 * math.random()
    entity:face(entity.world_position + entity.forward:rotated(vec(0, 1, 0), 70 + 60 * math.random()) * 100)
  end
end

-- Whether it sees the target, as of a tenth of a second ago at most.
function ai.sees(self, target)
  local memory = memory_of(self)
  if not exists(target) then return false end
  if memory.looked_for ~= target or scene.time >= memory.next_look then
    memory.looked_for, memory.next_look = target, scene.time + 0.05 + 0.05 * math.random()
    memory.sees = self.entity:sees(target)
  end
  return memory.sees
end

-- Where it has heard something since the last call, or nil.
function ai.hears(self)
  local memory, heard = memory_of(self), self.entity.heard
  if not heard or heard.time == memory.heard_time then return nil end
  memory.heard_time = heard.time
  return heard.position, heard.source
end

local function next_post(self, notes, options)
  local route, memory = options.route, memory_of(self)
  if route ~= nil and type(route) ~= "table" then route = route.exists and route.children or nil end
  if route and #route > 0 then
    -- After a break it makes for the same post again.
    memory.post = notes.has_left and memory.post % #route + 1 or math.min(memory.post or 1, #route)
    return route[memory.post]
  end
  local radius = options.radius or 8
  return radius > 0 and navigation.random_point(memory.home, radius, self.entity) or memory.home
end

-- Walks round a route, or strolls about the place where it began.
function ai.patrol(self, options)
  options = options or no_options
  local entity, memory, notes = self.entity, memory_of(self), begin(self, "patrol")
  if not memory.home then memory.home, memory.outlook = entity.world_position, entity.forward end
  if notes.is_walking and is_done(entity) then
    notes.is_walking, notes.leaves = false, scene.time + (options.pause or 1.5)
    if options.radius == 0 and not options.route then entity:face(memory.home + memory.outlook * 100) end
  end
  if not notes.is_walking and scene.time >= (notes.leaves or 0) then
    entity:face(nil)
    entity:go_to(next_post(self, notes, options), {within = 0.3, run = options.run or false})
    notes.is_walking, notes.has_left = true, true
  end
end

-- Goes to a place and looks around. False once it has finished.
function ai.search(self, place, options)
  options = options or no_options
  local entity, notes = self.entity, begin(self, "search")
  if notes.place ~= place then
    notes.place, notes.ends = place, nil
    entity:face(nil)
    entity:go_to(place, {within = 1, run = options.run or false})
  elseif notes.ends or is_done(entity) then
    notes.ends = notes.ends or scene.time + (options.seconds or 3)
    entity:halt()
    look_around(entity, notes)
  end
  return not notes.ends or scene.time < notes.ends
end

-- Runs after a target. False once it has not seen it for a while, with the place where it lost the trail.
function ai.chase(self, target, options)
  options = options or no_options
  local entity, notes, is_new = self.entity, begin(self, "chase")
  if not exists(target) then
    entity:halt()
    return false, notes.place or entity.world_position
  end
  if is_new or notes.target ~= target then
    notes.target, notes.seen = target, scene.time
    entity:go_to(target, {within = options.within or 1, run = options.run ~= false})
  end
  notes.place = target.world_position
  if ai.sees(self, target) then notes.seen = scene.time end
  entity:face(is_done(entity) and notes.place or nil)
  if scene.time - notes.seen <= (options.memory or 3) then return true end
  entity:halt()
  return false, notes.place
end

function ai.can_attack(self, target, options)
  return exists(target) and ai.sees(self, target) and
         self.entity.world_position:distance(target.world_position) <= ((options or no_options).range or 1.8)
end

-- Stands, faces the target and strikes again and again. False while it is out of range or out of sight.
function ai.attack(self, target, options)
  options = options or no_options
  local memory, now = memory_of(self), scene.time
  local is_committed = memory.behaviour == "attack" and memory.notes.lands and exists(target)
  local can_attack = ai.can_attack(self, target, options)
  if not can_attack and not is_committed then return false end
  local entity, notes = self.entity, begin(self, "attack")
  entity:halt()
  entity:face(target)
  if notes.lands and now >= notes.lands then
    notes.lands = nil
    -- One who has stepped back in time is missed.
    if can_attack and options.strike then
      options.strike(self, target)
    elseif can_attack then
      target:send("hit", options.damage or 10, entity)
    end
  elseif not notes.lands and now >= (memory.next_attack or 0) then
    notes.lands, memory.next_attack = now + (options.windup or 0.4), now + (options.interval or 1.2)
    if options.wind_up then options.wind_up(self, target) end
  end
  return true
end

-- The best of a few places: far from the danger, hidden from it, and not beyond it.
local function find_refuge(entity, danger, distance)
  local here, eye, best, best_score = entity.world_position, vec(0, 1.5, 0), nil, -math.huge
  for _ = 1, 8 do
    local place = navigation.random_point(here, distance, entity)
    if place then
      local score = place:distance(danger) + distance * (place - here):normalized():dot((here - danger):normalized())
      if physics.cast_ray(danger + eye, place + eye, {characters = false}) then score = score + distance / 2 end
      if score > best_score then best, best_score = place, score end
    end
  end
  return best
end

-- Runs from an entity. False once it is far enough away.
function ai.flee(self, threat, options)
  options = options or no_options
  local entity, notes, distance = self.entity, begin(self, "flee"), options.distance or 15
  if not exists(threat) or entity.world_position:distance(threat.world_position) >= distance then
    entity:halt()
    return false
  end
  local age = scene.time - (notes.chosen or -math.huge)
  if age >= 2 or (age >= 0.5 and is_done(entity)) then
    notes.chosen = scene.time
    local refuge = find_refuge(entity, threat.world_position, distance)
    if refuge then entity:go_to(refuge, {within = 0.5, run = options.run ~= false}) end
  end
  return true
end

local function enemy_properties()
  return {
    health = {default = 100, min = 0, doc = "The message 'hit' takes its amount from this."},
    damage = {default = 10, min = 0, doc = "What each blow sends its target, as the message 'hit'."},
    attack_range = {default = 1.8, min = 0, unit = "m", doc = "From its feet to its target's."},
    attack_interval = {default = 1.2, min = 0, unit = "s", doc = "From one blow to the next."},
    windup = {default = 0.4, min = 0, unit = "s", doc = "How long a blow takes to land."},
    memory = {default = 3, min = 0, unit = "s", doc = "How long it chases a target that it does not see."},
    flee_health = {default = 0, min = 0, doc = "With this much or less, it runs from its target."},
    flee_distance = {default = 15, min = 0, unit = "m", doc = "How far it runs."},
    route = {type = "entity", doc = "It patrols this entity's children, in their order."},
    roam_radius = {default = 8, min = 0, unit = "m", doc = "How far it strolls with no route; 0 stands guard."},
    target = {type = "entity", doc = "What it attacks; none is the player."},
  }
end

-- Each gives the state that comes next, or nil to stay.
local states = {}

local function on_alert(self, target)
  if ai.sees(self, target) then return "chase" end
  local place = ai.hears(self)
  if not place then return nil end
  self.ai.clue = place
  return "search"
end

function states.patrol(self, target)
  ai.patrol(self, {route = self.route, radius = self.roam_radius})
  return on_alert(self, target)
end

function states.search(self, target)
  local goes_on = ai.search(self, self.ai.clue, {run = true})
  return on_alert(self, target) or (not goes_on and "patrol" or nil)
end

function states.chase(self, target)
  if ai.can_attack(self, target, {range = self.attack_range * 0.9}) then return "attack" end
  local goes_on, place = ai.chase(self, target, {within = math.min(self.attack_range / 2, 1), memory = self.memory})
  ai.hears(self) -- What it hears now is old by the time it loses the trail.
  if goes_on then return nil end
  self.ai.clue = place
  return "search"
end

function states.attack(self, target, script)
  local options = {range = self.attack_range, interval = self.attack_interval, windup = self.windup,
                   damage = self.damage, wind_up = script.wind_up, strike = script.strike}
  return not ai.attack(self, target, options) and "chase" or nil
end

function states.flee(self, target)
  if self.health > self.flee_health then return "patrol" end
  ai.flee(self, target, {distance = self.flee_distance})
end

function states.dead() end

-- Makes a script an enemy: gives it properties, an update and the message "hit". Returns that update.
function ai.enemy(script, defaults)
  if type(script) ~= "table" or type(script.messages) ~= "table" then error("ai.enemy: pass it _ENV", 2) end
  local properties = enemy_properties()
  for name, value in pairs(defaults or no_options) do
    if not properties[name] then error(("ai.enemy: it has no property '%s'"):format(name), 2) end
    properties[name].default = value
  end
  for name, property in pairs(script.properties or no_options) do properties[name] = property end
  script.properties = properties

  local function enter(self, state)
    local last = self.state
    if state == last or last == "dead" then return end
    self.state = state
    if script.enter then script.enter(self, state, last) end
  end

  local function wake(self)
    if self.state then return end
    if not self.entity.travel then self.entity.agent = {} end
    local memory = memory_of(self)
    memory.home, memory.outlook = self.entity.world_position, self.entity.forward
    enter(self, "patrol")
  end

  function script.update(self)
    wake(self)
    local target = exists(self.target) and self.target or player.entity
    local is_alert = self.state == "chase" or self.state == "attack"
    enter(self, is_alert and self.health <= self.flee_health and "flee" or
                states[self.state](self, target, script) or self.state)
  end

  function script.messages.hit(self, amount, ...)
    wake(self)
    if self.state == "dead" then return end
    self.health = math.max(self.health - (amount or 0), 0)
    if self.health > 0 then
      if self.state == "patrol" or self.state == "search" then enter(self, "chase") end
      if script.hurt then script.hurt(self, amount, ...) end
      return
    end
    self.entity.agent = nil
    enter(self, "dead")
    if script.die then script.die(self, ...) else self.entity:destroy() end
  end

  return script.update
end

return ai
