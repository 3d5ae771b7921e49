// Draws what the loose frames say a client should show, and compares pictures.

// As in docs/engines.md. Sprites are enlarged, so that a smoothing filter would show.
export const STAGE = { w: 256, h: 192, x: 128, y: 128, zoom: 2, background: '#ff00ff' };

const bitmaps = new Map();

export function loadBitmap(file) {
  if (!bitmaps.has(file)) {
    const url = file.startsWith('data:') ? file : file.split('/').map(encodeURIComponent).join('/');
    bitmaps.set(file, fetch(url).then((response) => response.blob()).then(createImageBitmap));
  }
  return bitmaps.get(file);
}

export function newContext(width, height) {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  context.imageSmoothingEnabled = false;
  return context;
}

// `stage` is a size, the pivot's place in it, and perhaps a zoom, a background and `flipped`.
export async function drawLoose(bake, files, stage) {
  const { w, h, x, y, zoom = 1, background = '#0000', flipped = false } = stage;
  const context = newContext(w, h);
  context.fillStyle = background;
  context.fillRect(0, 0, w, h);
  context.setTransform(flipped ? -zoom : zoom, 0, 0, zoom, x, y);
  for (const file of files) context.drawImage(await loadBitmap(file), -bake.pivot.x, -bake.pivot.y);
  return context;
}

export function cellOf({ cell, pivot }) {
  return { ...cell, ...pivot };
}

// A canvas multiplies by alpha, so the colour of a transparent pixel does not count.
export function assertSame(picture, expected, what) {
  const { width, height } = expected.canvas;
  const actual = newContext(width, height);
  actual.drawImage(picture, 0, 0);
  const [a, b] = [actual, expected]
    .map((context) => new Uint32Array(context.getImageData(0, 0, width, height).data.buffer));
  let wrong = 0;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) wrong++;
  if (wrong > 0) throw new Error(`${what}: ${wrong} pixels differ`);
  if (b.every((pixel) => pixel === b[0])) throw new Error(`${what}: the loose frame is blank`);
}

// Each shot is {picture, files, what, stage}, with the picture as a file or a data URL.
export async function compareShots(bake, shots) {
  for (const { picture, files, what, stage = STAGE } of shots) {
    assertSame(await loadBitmap(picture), await drawLoose(bake, files, stage), what);
  }
}
