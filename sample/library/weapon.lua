-- A rifle. The player starts with one that is its child, and takes up one that it walks into.
-- Sends hit(damage, shooter, point) to what it hits.

local view = require "library.view"

properties = {
  damage = {default = 25, min = 0},
  interval = {default = 0.14, min = 0.01, unit = "s", doc = "From one shot to the next."},
  range = {default = 200, min = 0, unit = "m"},
  impulse = {default = 40, min = 0, unit = "N s", doc = "How hard a shot pushes a body."},
  loudness = {default = 30, min = 0, unit = "m", doc = "How far enemies hear it."},
}

input.bind("fire", "mouse_left", "right_trigger")

local in_hand = vec(0.19, -0.185, -0.5)
local on_back = {position = vec(0, -0.02, -0.16), rotation = vec(62, 90, 0)}

local function take_up(self)
  scene.broadcast("put_away", self.entity)
  self.entity.collider = nil
  self.kick, self.stride, self.next_shot = 0, 0, 0
end

-- A held entity is shrunk toward the eye, so this is where its muzzle only seems to be.
local function muzzle(self)
  local tip = self.entity:find("Muzzle")
  return player.eye + (in_hand + (tip and tip.position or vec())):rotated(player.aim:to_rotation())
end

local function strike(self, hit)
  hit.entity:send("hit", self.damage, player.entity, hit.point)
  hit.entity:add_impulse(player.aim * self.impulse, hit.point)
  local ground = terrain.at(hit.point)
  if ground and ground.entity == hit.entity then
    effects.play("dust", {position = hit.point, scale = 0.5})
  else
    effects.play("sparks", {position = hit.point, rotation = hit.normal:to_rotation()})
    if not hit.entity.character then effects.mark("bullet_hole", hit) end
  end
end

local function fire(self)
  local from, to = muzzle(self), player.eye + player.aim * self.range
  local hit = physics.cast_ray(player.eye, to, {ignore = player.entity})
  effects.play("muzzle_flash", {position = from, rotation = player.aim:to_rotation(), scale = 0.6})
  if not hit or hit.distance > 2 then
    effects.play("tracer", {position = from, rotation = ((hit and hit.point or to) - from):to_rotation()})
  end
  sound.play("builtin:shot", {volume = 0.6, pitch = 0.95 + 0.1 * math.random()})
  navigation.make_noise(player.eye, self.loudness, player.entity)
  if hit then strike(self, hit) end
  self.kick, self.next_shot = 1, scene.time + self.interval
end

local function hold(self, seconds)
  local speed = player.entity.movement.grounded and player.entity.velocity:length() or 0
  self.stride = self.stride + speed * seconds * 1.6
  self.kick = self.kick * math.exp(-16 * seconds)
  local sway = vec(math.sin(self.stride), -math.abs(math.cos(self.stride)), 0) * 0.0016 * speed
  player.hold(self.entity, {position = in_hand + sway + vec(0, 0, 0.035 * self.kick),
                            rotation = vec(2.5 * self.kick, 0, 0)})
  hud.show("sights", "+", {anchor = "center", offset = {0, 0}, opacity = 0.8})
end

local function sling(self)
  player.hold(nil)
  hud.hide("sights")
  if player.entity:find("chest") then return player.entity:attach(self.entity, "chest", on_back) end
  self.entity.parent = player.entity
  self.entity:set{position = on_back.position + vec(0, 1.2, 0), rotation = on_back.rotation}
end

function start(self)
  if player.entity and self.entity.parent == player.entity then take_up(self) end
end

function update(self, seconds)
  if not self.is_carried or not player.entity then return end
  if input.pressed("fire") then view.set("first_person") end
  local was_slung = self.is_slung
  self.is_slung = player.view ~= "first_person"
  if not self.is_slung then
    hold(self, seconds)
    if input.held("fire") and not was_slung and scene.time >= self.next_shot then fire(self) end
  elseif not was_slung then
    sling(self)
  end
end

function on_trigger_enter(self, other)
  if other ~= player.entity or self.is_carried then return end
  sound.play("builtin:pickup")
  take_up(self)
end

-- It is carried from its own message on, so that of two that are taken up at once, the last stays.
function messages.put_away(self, newest)
  if newest == self.entity then
    self.is_carried = true
  elseif self.is_carried then
    self.entity:destroy()
  end
end
