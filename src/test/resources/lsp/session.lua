-- Edits bell.cool as a person would, and prints what Neovim then shows. Its columns count bytes.
local PATIENCE = 60000

local function say(...)
  io.stdout:write(table.concat({ ... }, " "), "\n")
end

local function await(condition)
  assert(vim.wait(PATIENCE, condition, 10), "waited in vain")
end

local function ask(method, more)
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(), more or {})
  local _, reply = next(assert(vim.lsp.buf_request_sync(0, method, params, PATIENCE)))
  return assert(reply.result, vim.inspect(reply))
end

local function session()
  vim.cmd("edit bell.cool")
  vim.fn.append(vim.fn.search("rings = total"), [[    player.tell("🔔👨‍👩‍👧 鐘の音", this.toen(), total);]])
  await(function() return #vim.diagnostic.get(0) > 0 end)
  local found = vim.diagnostic.get(0)[1]
  say("marked", vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col), found.message)

  vim.cmd("%s/toen/tone/")
  await(function() return #vim.diagnostic.get(0) == 0 end)

  vim.fn.search([[音", this.\zstone]])
  say("hover", ask("textDocument/hover").contents.value:match("method %a+"))
  say("references", #ask("textDocument/references", { context = { includeDeclaration = true } }))
  vim.cmd("normal! 2l")
  say("completion", ask("textDocument/completion").items[1].label:sub(1, 2))
  vim.lsp.util.apply_workspace_edit(ask("textDocument/rename", { newName = "timbre" }), "utf-16")
  say("renamed", vim.trim(vim.fn.getline(".")))

  vim.fn.search([[this.\zsemit]])
  vim.lsp.util.jump_to_location(ask("textDocument/definition")[1], "utf-16")
  say("definition", vim.fn.expand("<cword>"), vim.bo.readonly and "read-only" or "writable")
  local core = vim.fn.expand("%:p")

  vim.cmd("edit lamp.yml")
  vim.cmd([[%s/this.chime/this.chmie/]])
  await(function() return #vim.diagnostic.get(0) > 0 end)
  found = vim.diagnostic.get(0)[1]
  say("marked", vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col), found.message)

  vim.lsp.stop_client(vim.lsp.get_active_clients())
  await(function() return vim.fn.filereadable(core) == 0 end)
end

local isDone, failure = pcall(session)
say(isDone and "done" or failure)
vim.cmd("qall!")
