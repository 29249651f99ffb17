-- Runs steps.lua as a user at the keyboard, then writes the file and quits. An error leaves Neovim running.

local function wait(what, condition)
  assert(vim.wait(90000, condition, 50), "Gave up waiting for " .. what)
end

local function any(items, text, read)
  return vim.iter(items):any(function(item) return read(item):find(text, 1, true) end)
end

function keys(typed)
  vim.api.nvim_feedkeys(vim.keycode(typed), "tx", false)
end

local function edit_with(typed)
  local tick = vim.b.changedtick
  keys(typed)
  wait("the edit", function() return vim.b.changedtick ~= tick end)
end

function hover(text)
  keys("K")
  wait("a hover with " .. text, function()
    local window = vim.b.lsp_floating_preview
    return window and any(vim.fn.getbufline(vim.fn.winbufnr(window), 1, "$"), text, tostring)
  end)
end

-- Picks each title from the next menu. An unsure rule asks one more question, and gets "Apply".
function act(typed, ...)
  local wanted = { ... }
  vim.ui.select = function(items, options, choose)
    local title = table.remove(wanted, 1) or "Apply"
    print(table.concat(vim.tbl_map(options.format_item, items), "\n"))
    choose(vim.iter(items):find(function(item) return options.format_item(item):find(title, 1, true) end))
  end
  edit_with(typed)
end

function hint(text)
  wait("the hint " .. text, function()
    return any(vim.lsp.inlay_hint.get({ bufnr = 0 }), text, function(item) return item.inlay_hint.label end)
  end)
end

function lens(title)
  wait("the lens " .. title, function()
    return any(vim.lsp.codelens.get({ bufnr = 0 }), title, function(item) return item.lens.command.title end)
  end)
  edit_with("grx")
end

wait("the server", function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end)
dofile("steps.lua")
vim.cmd("write | quitall!")
