-- sphinx: a game of three heaps of pebbles, looking ahead with alpha-beta search.
local Sphinx = {}

function Sphinx:most_to_take(heap) return math.min(heap, 3) end
function Sphinx:is_over(a, b, c) return a + b + c == 0 end
function Sphinx:hunch(a, b, c) return (a % 4 + b % 4 * 2 + c % 4 * 3) % 7 - 3 end

-- The worth of a position to the side that moves next. Taking the last pebble wins.
function Sphinx:judge(a, b, c, depth, low, high)
  if self:is_over(a, b, c) then
    return -50 - depth
  elseif depth == 0 then
    return self:hunch(a, b, c)
  end
  low = self:try_heap(a, b, c, depth, low, high)
  if low < high then low = self:try_heap(b, c, a, depth, low, high) end
  if low < high then low = self:try_heap(c, a, b, depth, low, high) end
  return low
end

function Sphinx:try_heap(heap, second, third, depth, low, high)
  for taken = 1, self:most_to_take(heap) do
    local worth = -self:judge(heap - taken, second, third, depth - 1, -high, -low)
    if worth >= high then
      return high
    elseif worth > low then
      low = worth
    end
  end
  return low
end

local function main()
  local total = 0
  for game = 1, 24 do
    local worth = Sphinx:judge(2 + game % 5, 3 + game % 7, 1 + game % 9, 7, -100, 100)
    total = (total * 31 + worth + 100) % 1000003
  end
  return total
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
