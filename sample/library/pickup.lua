-- Something to pick up. Sends give(item, amount, giver) to what walks into it, and goes on the answer "taken".

properties = {
  item = {default = "health", doc = "Health heals. The player carries any other, such as a door's key."},
  amount = {default = 35, min = 0},
}

function start(self)
  self.gem = self.entity:find("Gem")
  self.rest = self.gem.position
end

function update(self, seconds)
  self.gem:rotate(vec(0, 1, 0), 90 * seconds)
  self.gem.position = self.rest + vec(0, 0.06 * math.sin(2 * scene.time), 0)
end

function on_trigger_enter(self, other)
  other:send("give", self.item, self.amount, self.entity)
end

function messages.taken(self)
  sound.play("builtin:pickup")
  if self.item ~= "health" then hud.show("notice", self.item, {anchor = "top", seconds = 2, background = 0.5}) end
  self.entity:destroy()
end
