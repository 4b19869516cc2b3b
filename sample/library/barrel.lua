-- A barrel that explodes once it is hit. It sends hit(damage, nil, point) to all within reach, other barrels too.

properties = {
  damage = {default = 160, min = 0, doc = "At its middle. It falls to nothing at the radius."},
  radius = {default = 5, min = 0.1, unit = "m"},
  impulse = {default = 350, min = 0, unit = "N s", doc = "At its middle."},
  crater = {default = 2, min = 0, unit = "m", doc = "The radius of the hole that it leaves in terrain."},
  fuse = {default = 0.15, min = 0, unit = "s", doc = "From the hit to the blast."},
}

local function is_sheltered(self, middle, other)
  local aim = other.world_position + vec(0, other.character and 1 or 0, 0)
  local hit = physics.cast_ray(middle, aim, {ignore = self.entity, characters = false, dynamic = false})
  return hit and hit.entity ~= other
end

local function mark_ground(self, middle)
  local below = physics.cast_ray(middle, middle - vec(0, 1.2, 0), {dynamic = false, characters = false})
  local ground = terrain.at(middle)
  if not below then return end
  if ground and ground.entity == below.entity and self.crater > 0 then
    terrain.crater(ground.point, self.crater, 0.3 * self.crater)
    below = terrain.at(middle)
  end
  effects.mark("scorch_mark", below, 0.8 * self.radius)
end

function messages.hit(self)
  if self.is_lit then return end
  self.is_lit = true
  wait(self.fuse)
  local middle = self.entity.world_position
  for _, other in ipairs(physics.overlaps(middle, self.radius, {ignore = self.entity, stationary = false})) do
    local away = other.world_position - middle
    local share = 1 - away:length() / self.radius
    if share > 0 and not is_sheltered(self, middle, other) then
      other:send("hit", self.damage * share, nil, middle)
      other:add_impulse((away:normalized() + vec(0, 0.7, 0)) * self.impulse * share)
    end
  end
  mark_ground(self, middle)
  effects.play("explosion", {position = middle})
  sound.play("builtin:explosion", {position = middle, radius = 12})
  navigation.make_noise(middle, 50)
  self.entity:destroy()
end
