// Also plays placements that leave drops unused.
const [n, m, g, r, ...cells] =
    require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const GREEN = 1, RED = 2, FLOWER = 3, LAKE = 4;
const width = m + 2, steps = [ -width, -1, 1, width ];
const land = new Uint8Array((n + 2) * width).fill(LAKE);
const when = new Int16Array(land.length), queue = new Int16Array(land.length);
const sites = [];
cells.forEach((cell, i) => {
  const at = (Math.floor(i / m) + 1) * width + (i % m) + 1;
  if (cell !== 0)
    land[at] = 0;
  if (cell === 2)
    sites.push(at);
});

function play(sown) {
  const colour = land.slice();
  let tail = 0, flowers = 0;
  for (const [at, fluid] of sown) {
    colour[at] = fluid;
    when[at] = 0;
    queue[tail++] = at;
  }
  for (let head = 0; head < tail; head++) {
    const at = queue[head], fluid = colour[at];
    if (fluid === FLOWER)
      continue;
    for (let k = 0; k < 4; k++) {
      const to = at + steps[k];
      if (colour[to] === 0) {
        colour[to] = fluid;
        when[to] = when[at] + 1;
        queue[tail++] = to;
      } else if (colour[to] === FLOWER - fluid && when[to] === when[at] + 1) {
        colour[to] = FLOWER;
        flowers++;
      }
    }
  }
  return flowers;
}

function choose(k, green, red, sown) {
  if (green < 0 || red < 0)
    return 0;
  if (k === sites.length)
    return play(sown);
  return Math.max(choose(k + 1, green, red, sown),
                  choose(k + 1, green - 1, red, [...sown, [ sites[k], GREEN ] ]),
                  choose(k + 1, green, red - 1, [...sown, [ sites[k], RED ] ]));
}

console.log(choose(0, g, r, []));
