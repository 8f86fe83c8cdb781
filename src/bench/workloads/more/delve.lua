-- delve: digs a private mine of rooms, tunnels and ore for each party, walks it and tears it down.
local world, last_id = {}, 0

local function child(parent, fields)
  local o = setmetatable(fields or {}, parent)
  o.__index = o
  return o
end

local Fixture = child(nil)

function Fixture:make(...)
  last_id = last_id + 1
  local made = setmetatable({id = last_id}, self)
  world[last_id] = made
  made:setup(...)
  return made
end

function Fixture:remove() world[self.id] = nil end

local Tunnel = child(Fixture)
function Tunnel:setup(way, room) self.direction, self.destination = way, room end

local Vein = child(Fixture, {richness = 1})
function Vein:setup(amount) self.richness = amount end
function Vein:mine() return self.richness * 3 end

local Gallery = child(Fixture, {name = "A gallery"})

function Gallery:setup(level, luck)
  self.name = "Gallery " .. level
  self.tunnels = {}
  if luck % 3 == 0 then self.ore = Vein:make(level + luck % 10) end
end

function Gallery:dig(way, room) table.insert(self.tunnels, Tunnel:make(way, room)) end

function Gallery:beyond(way)
  for _, tunnel in ipairs(self.tunnels) do
    if tunnel.direction == way then return tunnel.destination end
  end
end

function Gallery:work()
  if not self.ore then return 0 end
  local haul = self.ore:mine()
  self.ore:remove()
  self.ore = nil
  return haul
end

function Gallery:remove()
  for _, tunnel in ipairs(self.tunnels) do tunnel:remove() end
  if self.ore then self.ore:remove() end
  Fixture.remove(self)
end

local function main()
  local seed, total = 9, 0
  for party = 1, 2400 do
    local rooms = {}
    for level = 1, 8 + party % 9 do
      seed = seed * 171 % 30269
      local room = Gallery:make(level, seed)
      if level > 1 then
        rooms[level - 1]:dig("down", room)
        room:dig("up", rooms[level - 1])
      end
      rooms[level] = room
    end
    local here, torches = rooms[1], 6 + party % 7
    while here and torches > 0 do
      total = (total * 3 + here:work() + #here.name) % 1000003
      here = here:beyond("down")
      torches = torches - 1
    end
    for _, room in ipairs(rooms) do room:remove() end
  end
  return total
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
