-- The menus that every level shares. A game's first level, main.gloam, is where "Main menu" leads.

local menus = {}

local function main_menu_button()
  return game.level ~= "main.gloam" and store.get("has_title") and
         menu.button("Main menu", function() game.load("main.gloam") end)
end

function menus.pause()
  menu.open{title = "Paused",
    menu.button("Resume", menu.close),
    menu.button("Restart", game.restart),
    menu.button("Options", menu.options),
    main_menu_button(),
    menu.button("Quit", game.quit)}
end

function menus.lose()
  sound.play("builtin:lose", {pauses = false})
  menu.open{title = "You have fallen", name = "lose", back = false, color = vec(0.9, 0.12, 0.08),
    menu.button("Try again", game.restart),
    main_menu_button(),
    menu.button("Quit", game.quit)}
end

function menus.win(text)
  print("You win")
  sound.play("builtin:win", {pauses = false})
  menu.open{title = "You win", name = "win", back = false, dim = 0.15, anchor = "left",
    text ~= "" and text,
    main_menu_button() or menu.button("Play again", game.restart),
    menu.button("Quit", game.quit)}
end

return menus
