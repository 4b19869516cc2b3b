-- What an enemy throws. It flies straight along -Z, slowly enough to be dodged.

properties = {
  damage = {default = 8, min = 0},
  speed = {default = 11, min = 0, unit = "m/s"},
  thrower = {type = "entity", doc = "It passes through this."},
}

function start(self)
  after(4, function() self.entity:destroy() end)
end

function update(self, seconds)
  local entity = self.entity
  local thrower = self.thrower and self.thrower.exists and self.thrower or nil
  local to = entity.position + entity.forward * self.speed * seconds
  local hit = physics.cast_ray(entity.position, to, {radius = 0.08, ignore = thrower})
  if not hit then
    entity.position = to
    return
  end
  hit.entity:send("hit", self.damage, thrower, hit.point)
  effects.play("sparks", {position = hit.point, rotation = hit.normal:to_rotation()})
  entity:destroy()
end
