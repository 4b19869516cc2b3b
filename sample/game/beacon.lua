-- The fire on the roof.

function messages.goal_reached(self)
  self.entity.effect = {kind = "fire"}
  self.entity.point_light = {candela = 2500, color = vec(1, 0.5, 0.16), radius = 0.3, range = 80}
  self.entity:play_sound("builtin:fire", {loops = true, fade = 1})
end
