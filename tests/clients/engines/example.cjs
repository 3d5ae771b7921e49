// Bakes examples/phaser as its README says, and plays it.
const assert = require('assert/strict');
const { execFileSync } = require('child_process');
const fs = require('fs');
const path = require('path');

const EXAMPLE = path.join(__dirname, '../../../examples/phaser');
const HEADINGS = {
  n: [0, -1], ne: [1, -1], e: [1, 0], nw: [-1, -1], w: [-1, 0], sw: [-1, 1], se: [1, 1], s: [0, 1],
};

async function play(page) {
  const call = (name, argument) => page.evaluate(
    async ([key, value]) => (await import('/clients/engines/example.mjs'))[key](value),
    [name, argument]);
  await call('whenPlaying', 'hero/idle_s');
  for (const [facing, [x, y]] of Object.entries(HEADINGS)) {
    const keys = [['ArrowLeft', '', 'ArrowRight'][x + 1], ['ArrowUp', '', 'ArrowDown'][y + 1]]
      .filter(Boolean);
    for (const key of keys) await page.keyboard.down(key);
    const position = () => call('whenPlaying', `hero/walk_${facing}`);
    const from = await position();
    let to = from;
    while (to.x === from.x && to.y === from.y) to = await position();
    for (const key of keys) await page.keyboard.up(key);
    assert.deepEqual([Math.sign(to.x - from.x), Math.sign(to.y - from.y)], [x, y]);
  }
  await call('whenPlaying', 'hero/idle_s');
  await page.keyboard.press('Space');
  await call('whenPlaying', 'hero/attack_s');
  await call('whenPlaying', 'hero/idle_s');
  for (const gain of await call('measureLight')) assert(gain > 20, `the light adds only ${gain}`);
}

module.exports = ({ program, root, browser, check }) =>
  check('the Phaser example walks in eight directions, lit through its normal map', () => {
    const folder = path.join(root, 'examples/phaser');
    execFileSync(program, [path.join(EXAMPLE, 'hero.toml'), '-o', path.join(folder, 'sprites')],
      { stdio: 'pipe' });
    for (const file of ['index.html', 'game.js']) {
      fs.copyFileSync(path.join(EXAMPLE, file), path.join(folder, file));
    }
    fs.symlinkSync(path.join(__dirname, '../node_modules'), path.join(folder, 'node_modules'));
    return browser.visit('/examples/phaser/index.html', play);
  });
