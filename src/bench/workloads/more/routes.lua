-- routes: finds the shortest walks between the rooms of a dungeon, some of them flooded.
local Dice = { seed = 1 }

function Dice:reset(start) self.seed = start end

-- A number from 1 to sides.
function Dice:roll(sides)
  self.seed = self.seed * 48271 % 2147483647
  return self.seed % sides + 1
end

function Dice:pick(choices) return choices[self:roll(#choices)] end

local SIDE = 15

local Room = {}
Room.__index = Room

function Room:new() return setmetatable({ exits = {} }, self) end

function Room:add_exit(direction, destination)
  table.insert(self.exits, { direction = direction, destination = destination })
end

function Room:admits(swims) return true end

local FloodedRoom = setmetatable({}, Room)
FloodedRoom.__index = FloodedRoom

function FloodedRoom:admits(swims) return swims end

local function dig()
  local rooms = {}
  for i = 1, SIDE * SIDE do
    local room = (Dice:roll(8) == 1 and FloodedRoom or Room):new()
    rooms[i] = room
    if (i - 1) % SIDE > 0 and Dice:roll(5) > 1 then
      room:add_exit("west", rooms[i - 1])
      rooms[i - 1]:add_exit("east", room)
    end
    if i > SIDE and Dice:roll(5) > 1 then
      room:add_exit("north", rooms[i - SIDE])
      rooms[i - SIDE]:add_exit("south", room)
    end
  end
  return rooms
end

local function retrace(came, start, goal)
  local steps, room = {}, goal
  while room ~= start do
    table.insert(steps, 1, came[room].direction)
    room = came[room].from
  end
  return steps
end

-- The directions from start to goal, breadth first. Empty if there is no way.
local function route(start, goal, swims)
  local queue, head, came = { start }, 1, { [start] = {} }
  while head <= #queue do
    local room = queue[head]
    head = head + 1
    if room == goal then return retrace(came, start, goal) end
    for _, exit in ipairs(room.exits) do
      local beyond = exit.destination
      if not came[beyond] and beyond:admits(swims) then
        came[beyond] = { from = room, direction = exit.direction }
        queue[#queue + 1] = beyond
      end
    end
  end
  return {}
end

local function main()
  Dice:reset(44)
  local rooms, score = dig(), 0
  for trip = 1, 600 do
    local steps = route(Dice:pick(rooms), Dice:pick(rooms), trip % 3 == 0)
    score = score + 100 * #steps + #table.concat(steps, ", ")
  end
  return score
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
