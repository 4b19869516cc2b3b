-- Turns its entity about Y while the player is near.

properties = {
  speed = {default = 14, unit = "degrees/s"},
  distance = {default = 13, min = 0, unit = "m", doc = "With the player farther away, it rests."},
}

function update(self, seconds)
  if player.entity and player.eye:distance(self.entity.world_position) < self.distance then
    self.entity:rotate(vec(0, 1, 0), self.speed * seconds)
  end
end
