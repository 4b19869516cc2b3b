-- The player's health, what it carries, and using what lies ahead.
-- Takes the messages hit(amount) and give(item, amount, giver). Sends use(user) to a script that has a `prompt`.

local menus = require "library.menus"
local view = require "library.view"

properties = {
  health = {default = 100, min = 1, doc = "What it starts with, and the most that it can have."},
  is_mortal = {default = true, doc = "Otherwise nothing hurts it, and its health is not shown."},
  reach = {default = 2.6, min = 0, unit = "m", doc = "How far away it can use a thing."},
  lowest = {default = -20, unit = "m", doc = "Below this height it goes back to where it started."},
}

input.bind("use", "e", "pad_west")
input.bind("swap_view", "v", "pad_north")

local function show_state(self)
  if not self.is_mortal then return end
  hud.bar("health", self.health / self.full_health, {anchor = "bottom_left", color = vec(0.8, 0.1, 0.06)})
  local names = {}
  for item in pairs(self.items) do names[#names + 1] = item end
  table.sort(names)
  hud.show("items", table.concat(names, "\n"), {anchor = "bottom_right", color = vec(1, 0.75, 0.3)})
end

local function usable_ahead(self)
  local head = self.entity.world_position + vec(0, 1.4, 0)
  local hit = physics.cast_ray(head, head + player.aim * self.reach, {ignore = self.entity, radius = 0.2})
  local entity = hit and hit.entity
  while entity and not entity.script do entity = entity.parent end
  return entity and entity.script.prompt and entity
end

function start(self)
  self.full_health, self.home, self.items = self.health, self.entity.world_position, {}
  self.lowest = math.min(self.lowest, self.home.y - 2)
  self.health = game.carried.health or self.health
  show_state(self)
end

function update(self)
  if self.entity ~= player.entity then return end
  if input.pressed("pause") then menus.pause() end
  if input.pressed("swap_view") then
    view.set(player.view == "first_person" and "third_person" or "first_person")
  end
  if self.entity.world_position.y < self.lowest then
    self.entity.world_position, self.entity.velocity = self.home, vec()
  end

  local usable = usable_ahead(self)
  if not usable then return hud.hide("prompt") end
  hud.show("prompt", "E   " .. usable.script.prompt, {anchor = "center", offset = {0, 90}, background = 0.5})
  if input.pressed("use") then usable:send("use", self.entity) end
end

function on_animation_event(self, name, event)
  if name ~= "footstep" or event.weight < 0.5 then return end
  self.entity:play_sound("builtin:footstep", {volume = 0.4, pitch = 0.9 + 0.2 * math.random()})
  navigation.make_noise(self.entity, input.held("run") and 9 or 3, self.entity)
end

function messages.hit(self, amount)
  if not self.is_mortal or self.is_safe or self.health == 0 then return end
  self.health = math.max(self.health - amount, 0)
  show_state(self)
  sound.play("builtin:hurt")
  hud.bar("pain", 1, {anchor = "center", width = 4000, height = 800, color = vec(0.5, 0, 0), opacity = 0.25,
                      background = 0, seconds = 0.15})
  if self.health == 0 then menus.lose() end
end

function messages.goal_reached(self) self.is_safe = true end

function messages.give(self, item, amount, giver)
  if item ~= "health" then
    self.items[item] = (self.items[item] or 0) + amount
  elseif self.health < self.full_health then
    self.health = math.min(self.health + amount, self.full_health)
  else
    return
  end
  show_state(self)
  if giver and giver.exists then giver:send("taken") end
end
