/* global Phaser */
const WIDTH = 320;
const HEIGHT = 200;
const PIXELS_PER_SECOND = 50;

// By the signs of the movement: rows run from north to south.
const FACINGS = [['nw', 'n', 'ne'], ['w', null, 'e'], ['sw', 's', 'se']];

// The bake looks down by 30 degrees, which halves distances up and down the screen.
const FORESHORTENING = 0.5;

class Yard extends Phaser.Scene {
  preload() {
    this.load.setPath('sprites');
    this.load.pack('hero-pack', 'hero.phaser.json');
  }

  create() {
    this.addFloor();
    this.hero = this.add.sprite(WIDTH / 2, HEIGHT / 2 + 20, 'hero').setPipeline('Light2D');
    this.facing = 's';
    this.keys = this.input.keyboard.createCursorKeys();
    this.keys.space.on('down', () => this.hero.play(`hero/attack_${this.facing}`));

    this.lights.enable().setAmbientColor(0x666c88);
    this.torch = this.lights.addLight(WIDTH / 2 + 45, HEIGHT / 2 - 20, 220, 0xffd9a0, 1.8);
    this.input.on('pointermove', ({ x, y }) => this.torch.setPosition(x, y));
  }

  addFloor() {
    const tiles = this.make.graphics().fillStyle(0x4b5060).fillRect(0, 0, WIDTH, HEIGHT);
    tiles.fillStyle(0x565c6e);
    for (let y = 0; y < HEIGHT; y += 16) {
      for (let x = (y % 32) * 2; x < WIDTH; x += 64) tiles.fillRect(x, y, 32, 16);
    }
    tiles.generateTexture('floor', WIDTH, HEIGHT).destroy();
    this.add.image(0, 0, 'floor').setOrigin(0).setPipeline('Light2D');
  }

  update(_, elapsedMs) {
    const { hero, keys } = this;
    if (hero.anims.isPlaying && hero.anims.getName().startsWith('hero/attack')) return;

    const x = keys.right.isDown - keys.left.isDown;
    const y = keys.down.isDown - keys.up.isDown;
    const heading = FACINGS[y + 1][x + 1];
    this.facing = heading ?? this.facing;
    hero.play(`hero/${heading ? 'walk' : 'idle'}_${this.facing}`, true);
    if (!heading) return;

    const step = (PIXELS_PER_SECOND * elapsedMs) / 1000 / Math.hypot(x, y);
    hero.x = Phaser.Math.Clamp(hero.x + x * step, 16, WIDTH - 16);
    hero.y = Phaser.Math.Clamp(hero.y + y * step * FORESHORTENING, 48, HEIGHT - 8);
  }
}

export const game = new Phaser.Game({
  type: Phaser.WEBGL, parent: 'game', width: WIDTH, height: HEIGHT, zoom: 3, pixelArt: true,
  scene: Yard,
});
