-- events: a heap of timed events grows crops and burns lamps.
local Dice = { seed = 1 }

function Dice:reset(start) self.seed = start end

-- A number from 1 to sides.
function Dice:roll(sides)
  self.seed = self.seed * 48271 % 2147483647
  return self.seed % sides + 1
end

local Calendar = {}

function Calendar:clear() self.now, self.heap = 0, {} end

-- Sends a message to the target after a delay.
function Calendar:schedule(delay, target, message)
  local event = { due = self.now + delay, target = target, message = message }
  local heap = self.heap
  local i = #heap + 1
  while i > 1 and heap[i // 2].due > event.due do
    heap[i] = heap[i // 2]
    i = i // 2
  end
  heap[i] = event
end

function Calendar:take_first()
  local heap = self.heap
  local first = heap[1]
  local last = table.remove(heap)
  local size, i = #heap, 1
  while i * 2 <= size do
    local child = i * 2
    if child < size and heap[child + 1].due < heap[child].due then child = child + 1 end
    if heap[child].due >= last.due then break end
    heap[i] = heap[child]
    i = child
  end
  if size > 0 then heap[i] = last end
  return first
end

function Calendar:run_until(limit)
  while self.heap[1] and self.heap[1].due <= limit do
    local event = self:take_first()
    self.now = event.due
    event.target[event.message](event.target)
  end
end

local Crop = {}
Crop.__index = Crop

function Crop:start()
  self.stage = 0
  Calendar:schedule(20 + Dice:roll(40), self, "grow")
end

function Crop:grow()
  self.stage = self.stage + 1
  Calendar:schedule(20 + Dice:roll(40), self, self.stage < 4 and "grow" or "harvest")
end

function Crop:harvest()
  self.tally = self.tally + 5 + Dice:roll(10)
  Calendar:schedule(100, self, "start")
end

local Lamp = {}
Lamp.__index = Lamp

function Lamp:start()
  self.oil = 10 + Dice:roll(10)
  Calendar:schedule(15, self, "burn")
end

function Lamp:burn()
  self.oil = self.oil - 1
  self.tally = self.tally + 1
  if self.oil > 0 then
    Calendar:schedule(15, self, "burn")
  else
    Calendar:schedule(Dice:roll(200), self, "start")
  end
end

local function main()
  Dice:reset(110)
  Calendar:clear()
  local things, score = {}, 0
  for i = 1, 150 do
    things[i] = setmetatable({ tally = 0 }, i % 3 == 0 and Lamp or Crop)
    things[i]:start()
  end
  Calendar:run_until(4000)
  for i, thing in ipairs(things) do score = score + i * thing.tally end
  return score
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
