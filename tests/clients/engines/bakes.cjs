// The bakes that every client loads, each with a list of what its loose frames show.
const assert = require('assert');
const { execFileSync } = require('child_process');
const fs = require('fs');
const path = require('path');

const FLAGS = {
  grid: [],
  packed: ['--layout', 'packed', '--extrude', '1'],
  paged: ['--layout', 'packed', '--page-size', '64'],
  layered: ['--layout', 'clips', '--layers', 'sword,shield', '--directions', 's,e,w', '--mirror'],
};

function readPages(folder) {
  return fs.readdirSync(folder)
    .filter((file) => /^hero[^.]*(?<!_sword|_shield)\.json$/.test(file))
    .map((file) => JSON.parse(fs.readFileSync(path.join(folder, file), 'utf8')))
    .sort((a, b) => a.meta.page - b.meta.page);
}

// A frame's `files` are the body's picture, then each item's in drawing order.
function listStrips(pages) {
  const strips = new Map();
  for (const { frames, meta } of pages) {
    for (const { name, clip, facing, loop, from, to } of meta.frameTags) {
      const stem = `hero/${name.slice(0, -facing.length - 1)}/${facing}`;
      const strip = strips.get(name) ?? { name, clip, facing, loop, stem, frames: [] };
      strips.set(name, strip);
      for (const { duration, layers = [], events = [] } of frames.slice(from, to + 1)) {
        const file = `${String(strip.frames.length).padStart(3, '0')}.png`;
        const files = ['', ...layers.map((layer) => `_${layer}`)]
          .map((suffix) => `${stem}${suffix}/${file}`);
        strip.frames.push({ duration, events, files });
      }
    }
  }
  return [...strips.values()];
}

function bakeAll(program, root) {
  const bakes = {};
  for (const [name, flags] of Object.entries(FLAGS)) {
    const folder = path.join(root, 'bakes', name);
    execFileSync(program, ['bake', path.join(__dirname, 'hero.toml'), '-o', folder, ...flags],
      { stdio: 'pipe' });
    const pages = readPages(folder);
    const { bounds, pivot } = pages[0].meta.slices[0].keys[0];
    bakes[name] = { name, folder, pages, cell: bounds, pivot, strips: listStrips(pages) };
    assert.deepEqual(bakes[name].strips.map(({ loop }) => loop), [true, true, false, false]);
  }
  assert(bakes.paged.pages.some(({ meta }) => meta.frameTags[0].firstFrame > 0),
    'a strip of the paged bake should cross pages');
  return bakes;
}

module.exports = { bakeAll };
