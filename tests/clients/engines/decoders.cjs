// Readers that share no code with our writers: Chromium's GIF and APNG, ase-parser and pngcheck.
const assert = require('assert/strict');
const { execFileSync } = require('child_process');
const fs = require('fs');
const path = require('path');
const Aseprite = require('ase-parser');

const ANIMATIONS = [
  { extension: 'gif', type: 'image/gif', toleranceMs: 5 },
  { extension: 'apng', type: 'image/png', toleranceMs: 0 },
];

// ase-parser skips sizes, magic numbers and notes, so this walks the chunks for them.
function eventsByFrame(bytes) {
  assert.deepEqual([bytes.readUInt32LE(0), bytes.readUInt16LE(4)], [bytes.length, 0xa5e0]);
  const frames = [];
  for (let at = 128; at < bytes.length;) {
    const end = at + bytes.readUInt32LE(at);
    const count = bytes.readUInt32LE(at + 12);
    assert.deepEqual([bytes.readUInt16LE(at + 4), bytes.readUInt16LE(at + 6)], [0xf1fa, count]);
    const notes = [];
    at += 16;
    for (let chunk = 0; chunk < count; chunk++) {
      const next = at + bytes.readUInt32LE(at);
      if (bytes.readUInt16LE(at + 4) === 0x2020) notes.push(bytes.toString('utf8', at + 12, next));
      at = next;
    }
    assert.equal(at, end);
    frames.push(notes.filter((note) => note.startsWith('event:')).map((note) => note.slice(6)));
  }
  return frames;
}

// In the specification's order: by layer plus z-index, and then by z-index.
function visibleCels(sprite, frame) {
  return frame.cels.filter((cel) => sprite.layers[cel.layerIndex].flags.visible)
    .sort((a, b) => a.layerIndex + a.zIndex - b.layerIndex - b.zIndex || a.zIndex - b.zIndex)
    .map(({ xpos: x, ypos: y, w, rawCelData: data }) =>
      ({ x, y, w, base64: data.toString('base64') }));
}

async function checkAseprite(bake, items, browser) {
  const bytes = fs.readFileSync(path.join(bake.folder, 'hero.aseprite'));
  const sprite = new Aseprite(bytes, 'hero');
  sprite.parse();
  const frames = bake.strips.flatMap((strip) => strip.frames);
  assert.deepEqual(sprite.frames.map((one) => one.frameDuration), frames.map((f) => f.duration));
  assert.deepEqual(eventsByFrame(bytes), frames.map(({ events }) => events));
  assert.deepEqual(
    sprite.tags.map(({ name, from, to, repeat }) => [name, to - from + 1, repeat]),
    bake.strips.map((strip) => [strip.name, strip.frames.length, strip.loop ? 0 : 1]));
  assert.deepEqual(sprite.slices[0].keys[0].pivot, bake.pivot);
  assert.deepEqual(sprite.layers.map(({ name }) => name).sort(),
    ['events 1', 'events 2', ...['body', ...items].flatMap((n) => [n, `${n}_normal`])].sort());

  const cels = sprite.frames.map((frame) => visibleCels(sprite, frame));
  const palette = new Set(sprite.palette.colors.map(({ red, green, blue }) =>
    Buffer.from([red, green, blue, 255]).toString('hex')));
  const pixels = Buffer.from(cels[0][0].base64, 'base64').toString('hex').match(/.{8}/g);
  assert(pixels.every((pixel) => pixel.endsWith('00') || palette.has(pixel)));
  await browser.run(bake, 'decoders.mjs', 'checkCels', cels);
}

module.exports = async ({ bakes, browser, check }) => {
  for (const [bake, items] of [[bakes.grid, []], [bakes.layered, ['sword', 'shield']]]) {
    for (const format of ANIMATIONS) {
      await check(`Chromium decodes each .${format.extension} of the ${bake.name} bake`,
        () => browser.run(bake, 'decoders.mjs', 'checkAnimations', format));
    }
    await check(`ase-parser decodes the ${bake.name} bake`,
      () => checkAseprite(bake, items, browser));
  }
  for (const { name, folder } of Object.values(bakes)) {
    await check(`pngcheck accepts every PNG and APNG of the ${name} bake`, () => {
      const files = fs.readdirSync(folder, { recursive: true }).filter((f) => /\.a?png$/.test(f));
      assert(files.length > 0);
      execFileSync('pngcheck', ['-q', ...files], { cwd: folder });
    });
  }
};
