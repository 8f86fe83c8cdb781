-- catapult: a range table, flying each stone step by step against drag and wind.
local function main()
  local total = 0
  for wind = -20, 20 do
    for power = 20, 59 do
      for notch = 1, 16 do
        -- Distances are in millimetres, and speeds in millimetres a step.
        local vx, vy = power * (40 - notch), power * (6 + notch)
        local x, y, peak, breached = 0, 2000, 0, false
        while y > 0 do
          vx = vx - (vx - wind * 10) // 150
          vy = vy - 12
          x = x + vx
          y = y + vy
          if y > peak then peak = y end
          if x >= 90000 and x < 92000 and y < 9000 then
            breached = true
            break
          end
        end
        local damage = breached and (vx * vx + vy * vy) // 5000 or 0
        total = (total * 7 + x // 100 + peak // 100 + damage) % 1000003
      end
    end
  end
  return total
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
