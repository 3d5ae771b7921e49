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

// For the hero's right side and then his top: how much brighter the pixels just inside the outline
// are, in levels, with a distant torch on that side than with it opposite.
export function measureLight() {
  game.loop.stop();
  const { hero, torch, children } = game.scene.scenes[0];
  const { width, height } = game.canvas;
  children.first.setVisible(false);
  hero.setPosition(width / 2, height / 2);
  const litFrom = (dx, dy) => {
    torch.setPosition(hero.x + 500 * dx, hero.y + 500 * dy).setRadius(2000);
    game.step(0, 0);
    const context = newContext(width, height);
    context.drawImage(game.canvas, 0, 0);
    const { data } = context.getImageData(0, 0, width, height);
    return Array.from({ length: width * height },
      (_, i) => (data[4 * i] + data[4 * i + 1] + data[4 * i + 2]) / 3);
  };
  return [[1, 0], [0, -1]].map(([dx, dy]) => {
    const [near, far] = [litFrom(dx, dy), litFrom(-dx, -dy)];
    const step = dx + dy * width;
    const gains = near.flatMap((level, i) =>
      (level > 0 && near[i + step] > 0 && near[i + 2 * step] === 0 ? [level - far[i]] : []));
    return gains.reduce((sum, gain) => sum + gain, 0) / gains.length;
  });
}
