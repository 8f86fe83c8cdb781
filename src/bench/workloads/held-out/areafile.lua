-- areafile: loads builders' area files into rooms, and reports their mistakes.
local dice = {seed = 0}

function dice:roll(sides)
  self.seed = (self.seed * 1103515245 + 12345) % 2147483648
  return self.seed // 65536 % sides + 1
end

function dice:pick(choices)
  return choices[self:roll(#choices)]
end

local KNOWN_FLAGS = {dark = true, safe = true, indoors = true, nomagic = true, flooded = true}
local WAYS = {"north", "south", "east", "west"}
local OPPOSITE = {north = "south", south = "north", east = "west", west = "east"}

local function contains(list, value)
  for _, each in ipairs(list) do
    if each == value then return true end
  end
  return false
end

local Room = {title = "An Unfinished Room"}
Room.__index = Room

function Room.new(vnum)
  return setmetatable({vnum = vnum, exits = {}, description = {}, flags = {}}, Room)
end

function Room:set_title(words)
  self.title = table.concat(words, " "):gsub("^%l", string.upper)
end

function Room:set_desc(words)
  table.insert(self.description, table.concat(words, " "))
end

function Room:set_flags(words)
  for _, word in ipairs(words) do
    if not KNOWN_FLAGS[word] then error(("there is no flag '%s'"):format(word), 0) end
    if not contains(self.flags, word) then table.insert(self.flags, word) end
  end
end

function Room:set_exit(words)
  if self.exits[words[1]] then
    error(("room %d already has an exit %s"):format(self.vnum, words[1]), 0)
  end
  self.exits[words[1]] = {target = tonumber(words[2]), door = #words > 2}
end

function Room:look()
  local ways = {}
  for way in pairs(self.exits) do ways[#ways + 1] = way end
  table.sort(ways)
  for i, way in ipairs(ways) do
    if self.exits[way].door then ways[i] = "(" .. way .. ")" end
  end
  return ("%s [%s]\n%s\nExits: %s"):format(self.title, table.concat(self.flags, ", "),
    table.concat(self.description, " "), #ways > 0 and table.concat(ways, " ") or "none")
end

local AREAS = 75
local MOODS = {"dusty", "narrow", "echoing", "mossy", "ruined", "gilded"}
local PLACES = {"hall", "cellar", "gallery", "stair", "courtyard", "chapel"}
local FLAG_WORDS = {"dark", "safe", "indoors", "nomagic", "flooded", "drak"}
local loader = {}

function loader:draft(size)
  local text = {}
  for vnum = 1, size do
    text[#text + 1] = "room " .. vnum
    text[#text + 1] = ("  title the %s %s"):format(dice:pick(MOODS), dice:pick(PLACES))
    for _ = 1, dice:roll(3) do
      text[#text + 1] = ("  desc Beyond the %s lies a %s passage."):format(dice:pick(PLACES), dice:pick(MOODS))
    end
    text[#text + 1] = ("  %s %s indoors"):format(dice:roll(12) == 1 and "flag" or "flags", dice:pick(FLAG_WORDS))
    for _ = 1, dice:roll(3) do
      text[#text + 1] = ("  exit %s %d%s"):format(dice:pick(WAYS), vnum + dice:roll(5) - 3,
        dice:roll(4) == 1 and " door" or "")
    end
    text[#text + 1] = ""
  end
  return table.concat(text, "\n")
end

function loader:load(text)
  local room
  local number = 0
  for line in text:gmatch("([^\n]*)\n") do
    number = number + 1
    local words = {}
    for word in line:gmatch("%S+") do words[#words + 1] = word end
    local keyword = table.remove(words, 1)
    if keyword == "room" then
      room = Room.new(tonumber(words[1]))
      self.rooms[room.vnum] = room
    elseif keyword then
      local setter = room["set_" .. keyword]
      if setter then
        local ok, message = pcall(setter, room, words)
        if not ok then table.insert(self.complaints, ("Line %d: %s."):format(number, message)) end
      else
        table.insert(self.complaints, ("Line %d: unknown keyword '%s'."):format(number, keyword))
      end
    end
  end
end

function loader:check_exits(room)
  for way, exit in pairs(room.exits) do
    local target, back = self.rooms[exit.target], OPPOSITE[way]
    if not target then
      table.insert(self.complaints, ("Room %d: %s leads to missing room %d."):format(room.vnum, way, exit.target))
    elseif not target.exits[back] or target.exits[back].target ~= room.vnum then
      table.insert(self.complaints, ("Room %d: there is no way back from the %s."):format(room.vnum, way))
    end
  end
end

local function main()
  dice.seed = 4101
  local total = 0
  for _ = 1, AREAS do
    loader.rooms, loader.complaints = {}, {}
    loader:load(loader:draft(30 + dice:roll(40)))
    for _, room in pairs(loader.rooms) do
      loader:check_exits(room)
      total = total + #room:look() * room.vnum
    end
    total = (total * 31 + #table.concat(loader.complaints, "\n")) % 1000000007
  end
  return total
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
