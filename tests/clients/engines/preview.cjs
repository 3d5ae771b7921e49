// The preview page, opened from disk with no other file beside it, and driven by the keyboard.
const assert = require('assert/strict');
const fs = require('fs');
const path = require('path');
const { pathToFileURL } = require('url');

const pictureOf = (page) => page.$eval('#sprite', (canvas) => canvas.toDataURL());
const styleOf = (page, selector, name) => page.$eval(selector,
  (node, property) => node.ownerDocument.defaultView.getComputedStyle(node)[property], name);

// Where the page's own cross says the pivot is.
async function stageOf(page) {
  const [w, h] = await page.$eval('#sprite', (canvas) => [canvas.width, canvas.height]);
  const zoom = parseInt(await page.textContent('#zoom'));
  const [x, y] = await page.$eval('#cross', (cross) => [cross.offsetLeft, cross.offsetTop]);
  return { w, h, x: x / zoom, y: y / zoom };
}

async function stepThrough(page, bake) {
  const flips = bake.pages[0].meta.mirrored;
  const clips = [...new Set(bake.strips.map(({ clip }) => clip))];
  await page.waitForSelector('#play:text("Pause")');
  assert.deepEqual(await page.locator('#clips span').allTextContents(), clips);
  const stage = await stageOf(page);
  const shots = [];
  for (const key of ['Space', 'ArrowDown', 'ArrowUp']) await page.keyboard.press(key);
  for (const clip of clips) {
    for (const facing of ['s', 'e', ...flips.map((flip) => flip.facing)]) {
      const source = flips.find((flip) => flip.facing === facing)?.source ?? facing;
      const { frames } = bake.strips.find((one) => one.clip === clip && one.facing === source);
      for (const [i, { files }] of frames.entries()) {
        shots.push({
          picture: await pictureOf(page), files, what: `${clip} ${facing} ${i}`,
          stage: { ...stage, flipped: source !== facing },
        });
        await page.keyboard.press('.');
      }
      await page.keyboard.press('ArrowRight');
    }
    await page.keyboard.press('ArrowDown');
  }
  return shots;
}

async function useControls(page) {
  await page.waitForSelector('#position:text("3 / 8")');
  await page.click('#play');
  await page.locator('#scrubber').fill('0');
  await page.keyboard.press(',');
  assert.match(await page.textContent('#position'), /^8 \/ 8 · 8[34] ms$/);

  const changes = async (look, action) => {
    const before = await look();
    await action();
    assert.notEqual(await look(), before);
  };
  await changes(() => styleOf(page, '#sprite', 'width'), () => page.keyboard.press('-'));
  await changes(() => styleOf(page, '#stage', 'background'), () => page.keyboard.press('b'));
  await changes(() => styleOf(page, '#cross', 'display'), () => page.keyboard.press('p'));
  await changes(() => pictureOf(page), () => page.locator('#layers :text("sword")').press('Space'));
  assert.equal(await page.textContent('#play'), 'Play');
  assert(await page.locator('#palette li').count() > 8);
}

module.exports = async ({ root, bakes, browser, check }) => {
  const alone = (bake) => {
    const file = path.join(root, `${bake.name}.html`);
    fs.copyFileSync(path.join(bake.folder, 'hero.html'), file);
    return pathToFileURL(file).href;
  };
  for (const bake of [bakes.paged, bakes.layered]) {
    await check(`the preview shows every frame of the ${bake.name} bake`, async () => {
      const shots = await browser.visit(alone(bake), (page) => stepThrough(page, bake));
      await browser.run(bake, 'pictures.mjs', 'compareShots', shots);
    });
  }
  await check('the preview plays, and its controls work',
    () => browser.visit(alone(bakes.layered), useControls));
};
