-- scriptorium: players write books in a line editor that can search, replace, refill and undo.
local dice = {seed = 0}

function dice:roll(sides)
  self.seed = (self.seed * 1103515245 + 12345) % 2147483648
  return self.seed // 65536 % sides + 1
end

function dice:pick(choices)
  return choices[self:roll(#choices)]
end

local function wrap(text, columns)
  local lines, line = {}, nil
  for word in text:gmatch("%S+") do
    if line and #line + 1 + #word > columns then
      lines[#lines + 1] = line
      line = word
    else
      line = line and line .. " " .. word or word
    end
  end
  lines[#lines + 1] = line
  return lines
end

local Editor = {}
Editor.__index = Editor

function Editor:checkpoint()
  table.insert(self.snapshots, table.move(self.text, 1, #self.text, 1, {}))
  if #self.snapshots > 10 then table.remove(self.snapshots, 1) end
end

function Editor:line_number(word)
  local number = tonumber(word) or 0
  if number < 1 or number > #self.text then error(("There is no line %s."):format(word), 0) end
  return number
end

function Editor:add_cmd(words)
  self:checkpoint()
  table.insert(self.text, table.concat(words, " "))
  return ("Line %d added."):format(#self.text)
end

function Editor:delete_cmd(words)
  local number = self:line_number(words[1])
  self:checkpoint()
  return "Deleted: " .. table.remove(self.text, number)
end

function Editor:replace_cmd(words)
  local changed = 0
  self:checkpoint()
  for number, line in ipairs(self.text) do
    if line:find(words[1], 1, true) then
      self.text[number] = line:gsub(words[1], words[2])
      changed = changed + 1
    end
  end
  return ("%d %s changed."):format(changed, changed == 1 and "line" or "lines")
end

function Editor:find_cmd(words)
  local found, sought = {}, words[1]:lower()
  for number, line in ipairs(self.text) do
    if line:lower():find(sought, 1, true) then found[#found + 1] = ("%3d: %s"):format(number, line) end
  end
  return #found > 0 and table.concat(found, "\n") or "Not found."
end

function Editor:fill_cmd(words)
  self:checkpoint()
  self.text = wrap(table.concat(self.text, " "), tonumber(words[1]))
  return ("Filled into %d lines."):format(#self.text)
end

function Editor:undo_cmd()
  if #self.snapshots == 0 then return "There is nothing to undo." end
  self.text = table.remove(self.snapshots)
  return "Undone."
end

function Editor:obey(command)
  local words = {}
  for word in command:gmatch("%S+") do words[#words + 1] = word end
  local verb = table.remove(words, 1)
  local handler = self[verb .. "_cmd"]
  if not handler then return ("The editor does not know '%s'."):format(verb) end
  local _, reply = pcall(handler, self, words)
  return reply
end

local BOOKS = 130
local NOUNS = {"king", "river", "winter", "raven", "abbot", "harvest", "stranger", "bell", "mountain"}
local DEEDS = {"remembered", "feared", "followed", "blessed", "outlived", "sang of"}

local function next_command()
  local action = dice:roll(20)
  if action <= 9 then
    return ("add The %s %s the %s in year %d."):format(dice:pick(NOUNS), dice:pick(DEEDS), dice:pick(NOUNS),
      dice:roll(900))
  elseif action <= 11 then
    return "delete " .. dice:roll(30)
  elseif action <= 13 then
    return ("replace %s %s"):format(dice:pick(NOUNS), dice:pick(NOUNS))
  elseif action <= 16 then
    return "find " .. dice:pick(NOUNS):upper()
  elseif action == 17 then
    return "fill " .. 40 + dice:roll(30)
  end
  return action == 18 and "fnid bell" or "undo"
end

local function main()
  dice.seed = 1455
  local total = 0
  for _ = 1, BOOKS do
    local editor = setmetatable({text = {}, snapshots = {}}, Editor)
    for _ = 1, 100 do total = (total * 31 + #editor:obey(next_command())) % 1000000007 end
    total = total + #table.concat(editor.text, "\n")
  end
  return total
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
