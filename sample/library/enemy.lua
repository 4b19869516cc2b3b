-- A sentry. gloam.ai makes it patrol, search, chase, attack and flee; this gives those a look and a sound.

local ai = require "gloam.ai"

properties = {
  missile = {type = "prefab", doc = "What it throws. With none it strikes, so give it a short attack_range."},
}

ai.enemy(_ENV, {health = 75, damage = 8, attack_range = 11, attack_interval = 1.7, windup = 0.5})

function start(self)
  self.heart = self.entity:find("Heart")
  self.glow = self.heart.point_light.candela
  self.entity:attach(self.heart, "chest", {position = vec(0, 0.1, 0.115)})
  self.entity:attach(self.entity:find("Visor"), "head", {position = vec(0, 0.095, 0.062)})
end

function enter(self, state, last)
  if state == "chase" and last ~= "attack" then self.entity:play_sound("builtin:alert", {radius = 8}) end
end

function wind_up(self)
  self.heart.point_light.candela = 8 * self.glow
  after(self.windup, function() self.heart.point_light.candela = self.glow end)
end

function strike(self, target)
  if not self.missile then return target:send("hit", self.damage, self.entity) end
  local from = self.heart.world_position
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
    wait()
  end
  effects.play("dust", {position = self.heart.world_position})
  wait(2)
  effects.play("sparks", {position = self.heart.world_position, rotation = vec(90, 0, 0)})
  entity:destroy()
end
