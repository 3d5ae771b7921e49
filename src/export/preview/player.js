// Plays a bake and draws its frames. It knows nothing of the page around it.

/**
 * @typedef {[ms: number, page: number, x: number, y: number, w: number, h: number,
 *   left: number, top: number, layers?: string[]]} Frame Left and top count from the pivot.
 * @typedef {{clip: string, facing: string, yaw: number, loop: boolean, frames: Frame[],
 *   flipped?: boolean}} Strip
 * @typedef {object} Bake
 * @property {string} name
 * @property {{x: number, y: number, w: number, h: number}} cell From the pivot.
 * @property {string[]} palette
 * @property {{facing: string, yaw: number, source: string}[]} mirrored
 * @property {Strip[]} strips
 * @property {{name: string, pages: string[]}[]} layers The body, named "", is first.
 */

// A clip that plays once rests on its last frame for this long, then plays again.
const REST_MS = 600;

/** @param {string} url */
function loadImage(url) {
  return /** @type {Promise<HTMLImageElement>} */ (new Promise((resolve, reject) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = () => reject(new Error('A page of the sheet could not be decoded.'));
    image.src = url;
  }));
}

/**
 * Each clip's strips in order of yaw, with the mirrored directions among them.
 * @param {Bake} bake
 */
function groupClips(bake) {
  /** @type {Map<string, Strip[]>} */
  const clips = new Map();
  for (const strip of bake.strips) {
    const flipped = bake.mirrored.filter(({ source }) => source === strip.facing)
      .map(({ facing, yaw }) => ({ ...strip, facing, yaw, flipped: true }));
    clips.set(strip.clip, [...clips.get(strip.clip) ?? [], strip, ...flipped]);
  }
  return [...clips.values()].map((strips) => strips.sort((a, b) => a.yaw - b.yaw));
}

/** @param {Frame[]} frames */
export function lengthOf(frames) {
  return frames.reduce((sum, [ms]) => sum + ms, 0);
}

export class Player {
  /** @param {Bake} bake */
  static async load(bake) {
    const pages = await Promise.all(
      bake.layers.map((layer) => Promise.all(layer.pages.map(loadImage))));
    return new Player(bake, new Map(bake.layers.map(({ name }, i) => [name, pages[i]])));
  }

  /**
   * @param {Bake} bake
   * @param {Map<string, HTMLImageElement[]>} pages By layer.
   */
  constructor(bake, pages) {
    this.pages = pages;
    this.clips = groupClips(bake);
    this.clip = 0;
    this.direction = 0;
    this.timeMs = 0;
    this.playing = true;
    /** @type {Set<string>} */
    this.hiddenLayers = new Set();

    // Flipping about the pivot can reach outside the cell.
    const { x, w } = bake.cell;
    const reach = Math.max(-x, x + w);
    this.bounds = bake.mirrored.length > 0 ? { ...bake.cell, x: -reach, w: 2 * reach } : bake.cell;
  }

  get strips() {
    return this.clips[this.clip];
  }

  get strip() {
    return this.strips[this.direction];
  }

  /**
   * The frame that shows now. Directions share a clock, since merged frames differ among them.
   * @param {Strip} strip
   */
  frameOf(strip) {
    let end = 0;
    const index = strip.frames.findIndex(([ms]) => (end += ms) > this.timeMs);
    return index < 0 ? strip.frames.length - 1 : index;
  }

  /** @param {number} elapsedMs */
  advance(elapsedMs) {
    const period = lengthOf(this.strip.frames) + (this.strip.loop ? 0 : REST_MS);
    if (this.playing) this.timeMs = (this.timeMs + elapsedMs) % period;
  }

  /** @param {number} frame Pauses on it. Wraps at both ends. */
  seek(frame) {
    const { frames } = this.strip;
    this.playing = false;
    this.timeMs = lengthOf(frames.slice(0, (frame + frames.length) % frames.length));
  }

  /** @param {number} clip Wraps at both ends. */
  chooseClip(clip) {
    this.clip = (clip + this.clips.length) % this.clips.length;
    this.timeMs = 0;
  }

  /** @param {number} direction Wraps at both ends. */
  face(direction) {
    this.direction = (direction + this.strips.length) % this.strips.length;
  }

  /**
   * Makes the canvas the size of `bounds`, and draws the strip's present frame on it.
   * @param {HTMLCanvasElement} canvas
   * @param {Strip} strip
   */
  draw(canvas, strip) {
    const { bounds } = this;
    canvas.width = bounds.w;
    canvas.height = bounds.h;
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    context.imageSmoothingEnabled = false;
    context.setTransform(strip.flipped ? -1 : 1, 0, 0, 1, -bounds.x, -bounds.y);
    const [, page, x, y, w, h, left, top, layers = []] = strip.frames[this.frameOf(strip)];
    for (const layer of ['', ...layers]) {
      const image = this.pages.get(layer)?.[page];
      if (!image || this.hiddenLayers.has(layer)) continue;
      context.drawImage(image, x, y, w, h, left, top, w, h);
    }
  }
}
