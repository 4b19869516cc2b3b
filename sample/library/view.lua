-- Swaps the player's view. From behind it rests on the ground ahead, and from the eye on the horizon.

local view = {}

local resting_pitch = {first_person = 0, third_person = -15}

function view.set(name)
  if name == player.view then return end
  local rotation = player.aim:to_rotation()
  local pitch = math.clamp(rotation.x + resting_pitch[name] - resting_pitch[player.view], -89, 89)
  player.view, player.aim = name, vec(0, 0, -1):rotated(rotation:with{x = pitch})
end

return view
