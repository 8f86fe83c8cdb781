-- reversi: tavern regulars play reversi, each in her own style, on a board drawn in text.
local dice = {seed = 0}

function dice:roll(sides)
  self.seed = (self.seed * 1103515245 + 12345) % 2147483648
  return self.seed // 65536 % sides + 1
end

function dice:pick(choices)
  return choices[self:roll(#choices)]
end

local DIRECTIONS = {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}}

local Board = {}
Board.__index = Board

function Board:set_up()
  self.cells = {}
  for row = 1, 8 do self.cells[row] = {".", ".", ".", ".", ".", ".", ".", "."} end
  self:place({{4, 4}, {5, 5}}, "O")
  self:place({{4, 5}, {5, 4}}, "X")
end

function Board:place(squares, disc)
  for _, square in ipairs(squares) do self.cells[square[1]][square[2]] = disc end
end

function Board:captures(row, column, disc)
  local cells, taken = self.cells, {}
  for _, step in ipairs(DIRECTIONS) do
    local run, r, c = {}, row + step[1], column + step[2]
    while r >= 1 and r <= 8 and c >= 1 and c <= 8 and cells[r][c] ~= "." do
      if cells[r][c] == disc then
        table.move(run, 1, #run, #taken + 1, taken)
        break
      end
      run[#run + 1] = {r, c}
      r, c = r + step[1], c + step[2]
    end
  end
  return taken
end

function Board:legal_moves(disc)
  local moves = {}
  for row = 1, 8 do
    for column = 1, 8 do
      if self.cells[row][column] == "." then
        local taken = self:captures(row, column, disc)
        if #taken > 0 then moves[#moves + 1] = {row = row, column = column, taken = taken} end
      end
    end
  end
  return moves
end

function Board:draw()
  local picture = {"  a b c d e f g h"}
  for number, row in ipairs(self.cells) do
    picture[#picture + 1] = number .. " " .. table.concat(row, " ")
  end
  return table.concat(picture, "\n")
end

local Regular = {name = "Greedy Peg"}
Regular.__index = Regular

function Regular:appeal(option)
  return #option.taken + dice:roll(10) / 10
end

function Regular:choose(moves)
  local best, most = nil, -1000.0
  for _, option in ipairs(moves) do
    local worth = self:appeal(option)
    if worth > most then best, most = option, worth end
  end
  return best
end

local Veteran = setmetatable({name = "Mother Hobb", line_worth = {3.0, -1.5, 0.5, 0.0, 0.0, 0.5, -1.5, 3.0}}, Regular)

function Veteran:appeal(option)
  return Regular.appeal(self, option) / 2 + self.line_worth[option.row] + self.line_worth[option.column]
end

local GAMES = 26

local function main()
  dice.seed = 1883
  local total, regulars = 0, {Regular, Veteran}
  for game = 1, GAMES do
    local board, disc, passes = setmetatable({}, Board), "X", 0
    local seats = {X = regulars[game % 2 + 1], O = regulars[(game + 1) % 2 + 1]}
    board:set_up()
    while passes < 2 do
      local moves, who = board:legal_moves(disc), seats[disc]
      local report
      if #moves > 0 then
        local choice = who:choose(moves)
        local row, column = choice.row, choice.column
        board:place({{row, column}, table.unpack(choice.taken)}, disc)
        report = ("%s plays %s%d, turning %d.\n%s"):format(who.name, ("abcdefgh"):sub(column, column), row,
          #choice.taken, board:draw())
        passes = 0
      else
        report = who.name .. " cannot move."
        passes = passes + 1
      end
      total = (total * 31 + #report + (report:find("X O", 1, true) or 0)) % 1000000007
      disc = disc == "X" and "O" or "X"
    end
  end
  return total
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
