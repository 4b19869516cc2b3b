-- Lists the keys, and switches each technique off and on.

local settings = function() return scene.settings end
local function material(name) return function() return scene.material(name) end end

-- Each change is {where, key, its value while the technique is switched over}.
local techniques = {
  {"1", "Global illumination", {settings, "gi.mode", "off"}},
  {"2", "Reflections", {settings, "gi.reflections", false}, {settings, "water.reflections", "sky"}},
  {"3", "Shadows", {settings, "shadows.enabled", false}},
  {"4", "Soft shadows", {settings, "shadows.filter", "pcf"}},
  {"5", "Fog and shafts", {settings, "fog.mode", "off"}},
  {"6", "Clouds", {settings, "clouds.coverage", 0}},
  {"7", "Parallax", {settings, "terrain.parallax", false}, {material "builtin:brick", "height_scale", 0},
   {material "builtin:ashlar", "height_scale", 0}, {material "builtin:paving", "height_scale", 0}},
  {"8", "Grass", {settings, "grass.enabled", false}},
  {"9", "Water", {settings, "water.enabled", false}},
  {"0", "Particles and decals", {settings, "particles.enabled", false}, {settings, "decals.enabled", false}},
  {"T", "Anti-aliasing", {settings, "post.anti_aliasing", "none"}},
  {"B", "Bloom and flare", {settings, "post.bloom.enabled", false}, {settings, "post.flare.enabled", false}},
  {"L", "Levels of detail", {settings, "lod.enabled", false}},
  {"O", "Occlusion culling", {settings, "raster.occlusion", false}},
  {"F", "Depth of field", {settings, "post.focus.enabled", true}, starts_off = true},
}

local keys = [[
W A S D	Walk
Shift, Space	Run, jump
V	First or third person
Click	Fire
E	Doors and lamps
[   ]   P	Earlier, later, stop the day
H	Hide these]]

local function action_of(technique) return "switch_" .. technique[1]:lower() end

for _, technique in ipairs(techniques) do
  local key = technique[1]:lower()
  input.bind(action_of(technique), tonumber(key) and "digit_" .. key or key)
end
input.bind("help", "h", "pad_back")

local function show(self)
  if self.is_hidden then
    hud.hide("techniques")
    return hud.show("keys", "H\tKeys", {size = 15, opacity = 0.7})
  end
  local lines = {}
  for index, technique in ipairs(techniques) do
    local is_on = (self.usual[index] == nil) ~= (technique.starts_off == true)
    lines[index] = ("%s\t%s\t%s"):format(technique[1], technique[2], is_on and "on" or "off")
  end
  hud.show("keys", keys, {size = 15, background = 0.45})
  hud.show("techniques", table.concat(lines, "\n"), {anchor = "top_right", size = 15, background = 0.45})
end

local function switch(self, index)
  local usual, now = self.usual[index], {}
  for place, change in ipairs{table.unpack(techniques[index], 3)} do
    local fields, key, value = change[1](), change[2], change[3]
    now[place] = fields[key]
    if usual then value = usual[place] end
    fields[key] = value
  end
  self.usual[index] = not usual and now or nil
end

function start(self)
  self.usual = {}
  if player.entity then player.aim = player.aim:with{y = 0} end
  show(self)
end

function update(self)
  for index, technique in ipairs(techniques) do
    if input.pressed(action_of(technique)) then
      switch(self, index)
      show(self)
    end
  end
  if input.pressed("help") then
    self.is_hidden = not self.is_hidden
    show(self)
  end
end
