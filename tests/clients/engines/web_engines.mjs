// Runs an engine's snippet, then takes over its clock and looks at what it draws.
/* global ex, PIXI */
import { STAGE, assertSame, drawLoose } from './pictures.mjs';

const AsyncFunction = (async () => {}).constructor;
const MARGIN_MS = 2;

// Returns the snippet's variables that `wanted` names.
function runSnippet(code, wanted, given = {}) {
  const body = `${code}\nreturn { ${wanted} };`;
  return new AsyncFunction(...Object.keys(given), body)(...Object.values(given));
}

// Each frame must show just after it is due and just before the next is. Past the end, a loop
// starts again and a one-shot stays. An attack ends much as it began, so one look is too few.
async function verify(bake, { play, tick, render, loopsAll = false }) {
  for (const { name, loop, frames } of bake.strips) {
    const pictures = await Promise.all(
      frames.map(({ files }) => drawLoose(bake, files.slice(0, 1), STAGE)));
    let now = 0;
    const expectAt = (time, frame) => {
      for (; now < time; now++) tick();
      assertSame(render(), pictures[frame], `${name} at ${time} ms`);
    };
    play(name);
    let start = 0;
    frames.forEach(({ duration }, frame) => {
      expectAt(start + MARGIN_MS, frame);
      start += duration;
      expectAt(start - MARGIN_MS, frame);
    });
    frames.slice(0, 3).forEach(({ duration }, frame) => {
      expectAt(start + MARGIN_MS, loop || loopsAll ? frame : frames.length - 1);
      start += duration;
    });
  }
}

export async function checkPhaser(bake, code) {
  const { game } = await runSnippet(code, 'game');
  while (!game.scene.scenes[0]?.children?.length) await new Promise(requestAnimationFrame);
  game.loop.stop();
  const [scene] = game.scene.scenes;
  const sprite = scene.children.first.setScale(STAGE.zoom);
  if (sprite.anims.getName() !== 'hero/walk_s') throw new Error('the snippet plays nothing');
  scene.cameras.main.setBackgroundColor(STAGE.background);
  await verify(bake, {
    play: (name) => sprite.play(`hero/${name}`),
    tick: () => sprite.anims.update(0, 1),
    render: () => {
      game.step(0, 0);
      return game.canvas;
    },
  });
}

export async function checkPixiJS(bake, code) {
  const app = new PIXI.Application();
  await app.init({
    width: STAGE.w, height: STAGE.h, background: STAGE.background, autoStart: false,
    preference: 'webgl',
  });
  const { animation } = await runSnippet(code, 'animation', { app });
  let [sprite] = app.stage.children;
  await verify(bake, {
    play: (name) => {
      const { x, y } = sprite;
      sprite.destroy();
      sprite = app.stage.addChild(animation(`hero/${name}`));
      sprite.autoUpdate = false;
      sprite.position.set(x, y);
      sprite.scale.set(STAGE.zoom);
    },
    tick: () => sprite.update({ deltaTime: 60 / 1000 }),
    render: () => {
      app.render();
      return app.canvas;
    },
  });
}

export async function checkExcalibur(bake, code) {
  const { game, file, hero } = await runSnippet(code, 'game, file, hero', ex.Plugin.Aseprite);
  const clock = game.debug.useTestClock();
  game.backgroundColor = ex.Color.fromHex(STAGE.background);
  hero.scale = ex.vec(STAGE.zoom, STAGE.zoom);
  let animation;
  let ticks = 0;
  await verify(bake, {
    loopsAll: true,
    play: (name) => {
      animation = hero.graphics.use(file.getAnimation(name));
      animation.reset();
    },
    tick: () => {
      animation.play();
      animation.tick(1, --ticks);
    },
    render: () => {
      animation.pause();
      clock.step(1);
      return game.canvas;
    },
  });
}

// KAPLAY has no timing to check, so each clip's frames are set one by one.
export async function checkKAPLAY(bake, code) {
  const { k, hero } = await runSnippet(code, 'k, hero');
  if (hero.getCurAnim().name !== 'walk_s') throw new Error('the snippet plays nothing');
  hero.stop();
  hero.use(k.scale(STAGE.zoom));
  k.setBackground(k.rgb(STAGE.background));
  for (const { name, frames } of bake.strips) {
    const { from, to } = k.getSprite('hero').data.anims[name];
    if (to - from + 1 !== frames.length) throw new Error(`${name} runs from ${from} to ${to}`);
    for (const [i, { files }] of frames.entries()) {
      hero.frame = from + i;
      const drawn = k.debug.numFrames() + 2;
      while (k.debug.numFrames() < drawn) await new Promise(requestAnimationFrame);
      assertSame(k.canvas, await drawLoose(bake, files, STAGE), `${name} ${i}`);
    }
  }
}
