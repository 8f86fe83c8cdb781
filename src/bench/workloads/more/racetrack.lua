-- racetrack: picks each field, ranks it, and keeps recent form and a board of records.
local function contains(list, value)
  for i = 1, #list do
    if list[i] == value then return true end
  end
  return false
end

local function sum(list)
  local total = 0
  for i = 1, #list do total = total + list[i] end
  return total
end

local Track = {}

function Track:roll(sides)
  self.seed = self.seed * 171 % 30269
  return self.seed % sides + 1
end

function Track:pick_field()
  local field = {}
  while #field < 8 do
    local horse = self:roll(#self.form)
    if not contains(field, horse) then field[#field + 1] = horse end
  end
  return field
end

-- Puts a {horse, time} pair into a list that is in order of time, after any ties.
function Track:rank(board, entry)
  for place, other in ipairs(board) do
    if entry[2] < other[2] then
      table.insert(board, place, entry)
      return
    end
  end
  board[#board + 1] = entry
end

function Track:race()
  local finish = {}
  for _, horse in ipairs(self:pick_field()) do
    self:rank(finish, {horse, 900 + self:roll(200) - sum(self.form[horse])})
  end
  for place, entry in ipairs(finish) do
    local recent = self.form[entry[1]]
    recent[#recent + 1] = place
    if #recent > 6 then table.remove(recent, 1) end
  end
  self:rank(self.records, finish[1])
  self.records[21] = nil
  return {table.unpack(finish, 1, 3)}
end

local function main()
  Track.seed = 5
  Track.form = {}
  for horse = 1, 30 do Track.form[horse] = {} end
  local total = 0
  for _ = 1, 90 do
    Track.records = {}
    for _ = 1, 100 do
      for _, entry in ipairs(Track:race()) do
        total = (total * 3 + entry[1]) % 1000003
      end
    end
    for place, entry in ipairs(Track.records) do
      total = (total + place * entry[2]) % 1000003
    end
  end
  return total
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
