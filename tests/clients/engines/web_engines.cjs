// Which web engine loads which bake. web_engines.mjs drives them.
const { alternativeOf, snippetsOf } = require('./snippets.cjs');

const PHASER = ['phaser/dist/phaser.min.js'];
const PIXI = ['pixi.js/dist/pixi.js'];
const EXCALIBUR = ['excalibur/build/dist/excalibur.js',
  '@excaliburjs/plugin-aseprite/build/umd/excalibur-aseprite.js'];

module.exports = async ({ bakes: { grid, packed, paged, layered }, browser, check }) => {
  const cases = [
    ['Phaser', 'array JSON', PHASER, [grid, packed]],
    ['Phaser', 'pack', PHASER, [packed, paged, layered], /this\.load\.atlas.*\n.*\n/],
    ['PixiJS', 'array JSON', PIXI, [grid, packed]],
    ['PixiJS', 'hash', PIXI, [packed, paged, layered], /const sheet = .*\n/],
    ['Excalibur', '.aseprite', EXCALIBUR, [grid]],
    ['KAPLAY', 'array JSON', ['kaplay/dist/kaplay.js'], [grid]],
  ];
  for (const [engine, format, scripts, bakes, replaced] of cases) {
    const code = replaced ? alternativeOf(engine, replaced) : snippetsOf(engine)[0];
    for (const bake of bakes) {
      await check(`${engine} loads the ${format} of the ${bake.name} bake`,
        () => browser.run(bake, 'web_engines.mjs', `check${engine}`, code, scripts));
    }
  }
};
