-- A sentry. gloam.ai makes it patrol, search, chase, attack and flee; this gives those a look and a sound.

local ai = require "gloam.ai"

properties = {
  missile = {type = "prefab", doc = "What it throws. With none it strikes, so give it a short attack_range."},
  lowest = {default = -20, unit = "m", doc = "Below this height it has fallen off the level, and goes."},
}

local think = ai.enemy(_ENV, {health = 75, damage = 8, attack_range = 11, attack_interval = 1.7, windup = 0.5})

-- It does without either: a level may remove the part, or give it a model with other bones.
local function wear(self, name, bone, position)
  local part = self.entity:find(name)
  if part and self.entity:find(bone) then self.entity:attach(part, bone, {position = position}) end
  return part
end

local function heart_position(self)
  return self.heart and self.heart.world_position or self.entity:to_world(vec(0, 1.3, 0))
end

local function drop_to_ground(entity, metres)
  local feet = entity.world_position
  local ground = physics.cast_ray(feet + vec(0, 0.5, 0), feet - vec(0, 50, 0), {characters = false, dynamic = false})
  if ground then entity.world_position = feet:toward(ground.point, metres) end
end

function start(self)
  self.heart = wear(self, "Heart", "chest", vec(0, 0.1, 0.115))
  self.glow = self.heart and self.heart.point_light and self.heart.point_light.candela
  wear(self, "Visor", "head", vec(0, 0.095, 0.062))
  self.lowest = math.min(self.lowest, self.entity.world_position.y - 2)
end

function update(self)
  if self.entity.world_position.y < self.lowest then return self.entity:destroy() end
  think(self)
end

function enter(self, state, last)
  if state == "chase" and last ~= "attack" then self.entity:play_sound("builtin:alert", {radius = 8}) end
end

function wind_up(self)
  if not self.glow then return end
  self.heart.point_light.candela = 8 * self.glow
  after(self.windup, function() self.heart.point_light.candela = self.glow end)
end

function strike(self, target)
  if not self.missile then return target:send("hit", self.damage, self.entity) end
  local from = heart_position(self)
  local way = target.world_position + vec(0, 1.1, 0) - from
  scene.spawn(self.missile, {position = from, rotation = way:to_rotation(),
                             script = {properties = {damage = self.damage, thrower = self.entity}}})
end

function hurt(self)
  self.entity:play_sound("builtin:hit", {radius = 8})
end

function die(self)
  local entity, heading = self.entity, self.entity.rotation
  entity:play_sound("builtin:hurt", {radius = 8, pitch = 0.6})
  entity.character = nil
  for step = 1, 36 do
    entity.rotation = heading:with{x = -86 * (step / 36) ^ 2}
    drop_to_ground(entity, 0.015 * step)
    wait()
  end
  effects.play("dust", {position = heart_position(self)})
  wait(2)
  effects.play("sparks", {position = heart_position(self), rotation = vec(90, 0, 0)})
  entity:destroy()
end
