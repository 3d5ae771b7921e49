#!/usr/bin/env node
// Draws the frames of a baked sheet again with three.js and counts the pixels that disagree.
//
//   dotbake bake MODEL -o DIR --style unlit --outline none --steady off --root-motion keep
//   node compare_with_three.cjs MODEL DIR/NAME.json [FRAMES] [PICTURE.png]
//
// Run it once for each page of a sheet. Blended materials are cut out at alpha 0.5.
// Needs `npm ci` in this folder, and chromium on PATH. FRAMES (default 24) are spread over the
// sheet. PICTURE shows the worst one: the sheet's frame left, three.js right.
// Prints one JSON line. `shape` and `colour` are the worst frame's share of wrong pixels, judged
// only where all 16 reference samples of a pixel agree. `overlap` is the mean silhouette IoU.
const { execFileSync } = require('child_process');
const fs = require('fs');
const http = require('http');
const path = require('path');
const { chromium } = require('playwright-core');

const IMPORTS = { three: '/three/build/three.module.js', 'three/addons/': '/three/examples/jsm/' };
const PAGE =
  `<!doctype html><script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`;

// Serves /NAME/... from the folder that `roots` holds under that name.
async function startServer(roots) {
  const server = http.createServer((request, response) => {
    const [, name, ...rest] = decodeURIComponent(request.url).split('/');
    if (!roots.has(name)) return response.setHeader('content-type', 'text/html').end(PAGE);
    const file = path.join(roots.get(name), ...rest);
    if (!file.startsWith(roots.get(name) + path.sep) || !fs.existsSync(file)) {
      return response.writeHead(404).end();
    }
    if (/\.m?js$/.test(file)) response.setHeader('content-type', 'text/javascript');
    response.setHeader('cache-control', 'no-store').end(fs.readFileSync(file));
  });
  await new Promise((ready) => server.listen(0, '127.0.0.1', ready));
  return server.unref();
}

function chooseFrames(sheet, limit) {
  const all = sheet.meta.frameTags.flatMap(({ from, to, clip, yaw }) =>
    sheet.frames.slice(from, to + 1).map((frame) => ({ ...frame, clip, yaw })));
  const length = Math.min(limit, all.length);
  return Array.from({ length }, (_, i) => all[Math.floor(((i + 0.37) * all.length) / length)]);
}

// Calls `work` with a function that compares one page of a sheet. All calls share one browser.
async function withThree(work) {
  const roots = new Map([
    ['three', path.resolve(path.dirname(require.resolve('three')), '..')],
    ['clients', __dirname],
  ]);
  const urlOf = (file) => {
    const folder = path.resolve(path.dirname(file));
    const name = Buffer.from(folder).toString('hex');
    roots.set(name, folder);
    return `/${name}/${encodeURIComponent(path.basename(file))}`;
  };
  const server = await startServer(roots);
  const browser = await chromium.launch({
    executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
    args: ['--disable-gpu', '--disable-quic', '--no-first-run', '--disable-background-networking',
      '--disable-component-update', '--disable-sync'],
  });
  try {
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    return await work(async (modelPath, sheetPath, frameLimit = 24) => {
      const sheet = JSON.parse(fs.readFileSync(sheetPath, 'utf8'));
      const { picture, ...result } = await page.evaluate(
        async (task) => (await import('/clients/three_page.mjs')).compare(task), {
          modelUrl: urlOf(modelPath),
          imageUrl: urlOf(path.join(path.dirname(sheetPath), sheet.meta.image)),
          meta: { ...sheet.meta, frameTags: undefined },
          frames: chooseFrames(sheet, frameLimit),
        });
      return { ...result, picture: Buffer.from(picture.split(',')[1], 'base64') };
    });
  } finally {
    await browser.close();
    server.close();
  }
}

module.exports = { withThree };

if (require.main === module) {
  const [modelPath, sheetPath, frameLimit = '24', picturePath] = process.argv.slice(2);
  withThree(async (compare) => {
    const { picture, ...result } = await compare(modelPath, sheetPath, Number(frameLimit));
    if (picturePath) fs.writeFileSync(picturePath, picture);
    console.log(JSON.stringify(result));
  });
}
