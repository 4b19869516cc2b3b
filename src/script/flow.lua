-- The parts of `menu` and `sound` that are written in Lua. It follows standard.lua in the same chunk, and adds to the
-- natives, which library.lua then shapes.

do
  local open, close = native["menu.open"], native["menu.close"]
  local made = {} -- Marks a table as an item, under a key that no script has.

  local function item(kind, label, style, act)
    local name = "menu." .. kind
    local record = copy(style == nil and {} or expect(style, "table", name))
    record.kind, record.text = kind, text(label, name)
    if act ~= nil then expect(act, "function", name) end
    return {[made] = true, record = record, act = act}
  end

  local menu = {}
  function menu.label(label, style) return item("label", label, style) end
  function menu.image(file, style) return item("image", file, style) end

  function menu.button(label, act, style)
    local button = item("button", label, style, act)
    function button.arguments() end
    return button
  end

  function menu.toggle(label, is_on, act, style)
    local toggle = item("toggle", label, style, act)
    toggle.record.value = is_on and 1 or 0
    function toggle.arguments(value) return value > 0 end
    return toggle
  end

  function menu.slider(label, value, act, style)
    local slider = item("slider", label, style, act)
    slider.record.value = expect(value, "number", "menu.slider")
    function slider.arguments(new) return math.type(slider.record.step) == "integer" and math.tointeger(new) or new end
    return slider
  end

  function menu.choice(label, choices, chosen, act, style)
    local choice, values = item("choice", label, style, act), copy(expect(choices, "table", "menu.choice"))
    choice.record.choices = {}
    for index, value in ipairs(values) do
      choice.record.choices[index] = text(value, "menu.choice")
      if value == chosen then choice.record.value = index - 1 end
    end
    function choice.arguments(value) return values[value + 1], math.tointeger(value + 1) end
    return choice
  end

  function menu.open(entries)
    local style, items, records, last = {}, {}, {}, 0
    for key, value in next, expect(entries, "table", "menu.open") do
      if math.type(key) == "integer" then last = math.max(last, key) else style[key] = value end
    end
    -- Nil and false are left out, as in `has_save and menu.button(...)`.
    for index = 1, last do
      local entry = entries[index]
      if type(entry) == "string" then entry = menu.label(entry) end
      if entry then
        if type(entry) ~= "table" or not entry[made] then
          fail(("menu.open: entry %d is no item; make one with menu.button or the like"):format(index))
        end
        items[#items + 1], records[#records + 1] = entry, entry.record
      end
    end
    local back = style.back
    style.name = style.name or style.title or "menu"
    if type(back) == "function" then style.back = true else back = function() close(style.name) end end
    open(style, records, function(number, value)
      local chosen = items[number]
      if not chosen then return back() end
      if chosen.act then return chosen.act(chosen.arguments(value)) end
    end)
  end

  function menu.options(more)
    local get, set, volume = native["store.get"], native["store.set"], native["sound.volume"]
    local function saved()
      local options = get("gloam.options")
      return type(options) == "table" and options or {}
    end
    local function setter(key)
      return function(value)
        local options = saved()
        options[key] = value
        set("gloam.options", options)
        native.apply_option(key)
      end
    end
    local look_speed = saved().look_speed
    local entries = {
      title = "Options", width = 520,
      menu.slider("Volume", volume("master"), setter("master_volume")),
      menu.slider("Music", volume("music"), setter("music_volume")),
      menu.slider("Look speed", type(look_speed) == "number" and look_speed or 1, setter("look_speed"),
                  {min = 0.2, max = 3, step = 0.1}),
      menu.toggle("Invert look", saved().inverts_look == true, setter("inverts_look")),
      menu.toggle("Full screen", native["game.full_screen?"](), setter("full_screen")),
      menu.choice("Quality", {"low", "medium", "high"}, (native.field(nil, "quality")), setter("quality")),
    }
    local own, last = #entries, #entries
    for key, value in next, more == nil and {} or expect(more, "table", "menu.options") do
      if math.type(key) == "integer" then
        entries[own + key], last = value, math.max(last, own + key)
      else
        entries[key] = value
      end
    end
    entries[last + 1] = menu.button("Back", type(entries.back) == "function" and entries.back or close)
    menu.open(entries)
  end

  for name, implementation in next, menu do native["menu." .. name] = implementation end

  local function voice_of(id)
    local methods = {
      stop = function(_, fade) native.stop_voice(id, fade) end,
      set_volume = function(_, volume, fade) native.set_voice_volume(id, volume, fade) end,
      set_pitch = function(_, pitch) native.set_voice_pitch(id, pitch) end,
      set_position = function(_, position) native.set_voice_position(id, position) end,
    }
    return setmetatable({}, {
      __metatable = false,
      __index = function(_, key)
        if key == "playing" then return native.is_voice_playing(id) end
        return methods[key] or fail(("a voice has no '%s'"):format(key))
      end,
      __newindex = function(_, key) fail(("a voice's %s cannot be set"):format(key)) end,
    })
  end
  for _, name in ipairs{"sound.play", "sound.music", "entity.play_sound"} do
    local play = native[name]
    native[name] = function(...) return voice_of(play(...)) end
  end
end

