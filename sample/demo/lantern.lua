-- A lantern that can be lit and put out.

properties = {
  follows_day = {default = true, doc = "It is lit at dusk, and put out at dawn."},
}

local function set_lit(self, is_lit)
  self.flame.point_light = is_lit and self.light or nil
  self.flame.material.emission = is_lit and self.emission or vec()
  self.is_lit, self.prompt = is_lit, is_lit and "Put out" or "Light"
end

function start(self)
  self.flame = self.entity:find("Flame")
  self.light, self.emission = self.flame:get("point_light"), self.flame.material.emission
  set_lit(self, true)
end

function messages.use(self) set_lit(self, not self.is_lit) end

function messages.dusk(self)
  if self.follows_day then set_lit(self, true) end
end

function messages.dawn(self)
  if self.follows_day then set_lit(self, false) end
end
