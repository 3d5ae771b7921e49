// Looks inside the running Phaser example.
import { newContext } from './pictures.mjs';

const { game } = await import('/examples/phaser/game.js');

// The hero's position, once he plays the animation.
export async function whenPlaying(key) {
  while (game.scene.scenes[0]?.hero?.anims.getName() !== key) {
    await new Promise(requestAnimationFrame);
  }
  const { x, y } = game.scene.scenes[0].hero;
  return { x, y };
}

// For each axis: how much brighter, in levels, the pixels whose normals point along it are with
// a distant torch on that side than with it opposite.
export function measureLight() {
  game.loop.stop();
  const { hero, torch } = game.scene.scenes[0];
  const { width, height } = game.canvas;
  const pixelsOf = (draw) => {
    const context = newContext(width, height);
    draw(context);
    return context.getImageData(0, 0, width, height).data;
  };
  hero.setPosition(width / 2, height / 2);
  const { cutX, cutY, cutWidth: w, cutHeight: h, x, y, sourceIndex } = hero.frame;
  const normals = pixelsOf((context) => context.drawImage(
    hero.texture.dataSource[sourceIndex].image, cutX, cutY, w, h,
    Math.round(hero.x - hero.displayOriginX + x), Math.round(hero.y - hero.displayOriginY + y),
    w, h));
  const litFrom = (dx, dy) => {
    torch.setPosition(hero.x + dx, hero.y + dy).setRadius(2000);
    game.step(0, 0);
    return pixelsOf((context) => context.drawImage(game.canvas, 0, 0));
  };
  return [[500, 0], [0, -500]].map(([dx, dy], channel) => {
    const [near, far] = [litFrom(dx, dy), litFrom(-dx, -dy)];
    const gains = [];
    for (let i = 0; i < normals.length; i += 4) {
      if (normals[i + 3] > 0 && normals[i + channel] > 190) gains.push(near[i] - far[i]);
    }
    return gains.reduce((sum, gain) => sum + gain, 0) / gains.length;
  });
}
