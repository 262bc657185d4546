// Correct: scans the board column by column for each shot.
const lines = require("fs").readFileSync("/dev/stdin", "utf8").trim().split("\n");
const [[ n, m, d ], ...field] = lines.map((line) => line.trim().split(" ").map(Number));

function aim(board, archer) {
  let target = null, nearest = d + 1;
  for (let x = 0; x < m; x++)
    for (let y = 0; y < n; y++) {
      const dist = n - y + Math.abs(x - archer);
      if (board[y][x] === 1 && dist < nearest) {
        nearest = dist;
        target = [ y, x ];
      }
    }
  return target;
}

function play(archers) {
  const board = field.map((row) => [...row]);
  let kills = 0;
  for (let turn = 0; turn < n; turn++) {
    const targets = archers.map((archer) => aim(board, archer)).filter(Boolean);
    for (const [y, x] of targets) {
      kills += board[y][x];
      board[y][x] = 0;
    }
    board.pop();
    board.unshift(Array(m).fill(0));
  }
  return kills;
}

let best = 0;
for (let i = 0; i < m; i++)
  for (let j = i + 1; j < m; j++)
    for (let k = j + 1; k < m; k++)
      best = Math.max(best, play([ i, j, k ]));
console.log(best);
