// One headless Chromium, and a local server for the scratch folder and this one.
const assert = require('assert');
const { execFileSync } = require('child_process');
const fs = require('fs');
const http = require('http');
const path = require('path');
const { chromium } = require('playwright-core');

const BLANK = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><body>';
const TYPES = {
  '.html': 'text/html', '.js': 'text/javascript', '.mjs': 'text/javascript',
  '.json': 'application/json', '.png': 'image/png',
};

// The software renderer's remarks on speed say nothing about our files.
const NOISE = /GPU stall due to ReadPixels/;

async function startServer(root) {
  fs.symlinkSync(path.dirname(__dirname), path.join(root, 'clients'));
  const server = http.createServer((request, response) => {
    const file = path.join(root, decodeURIComponent(request.url.split('?')[0]));
    if (file.endsWith('/')) return response.setHeader('content-type', 'text/html').end(BLANK);
    if (!file.startsWith(root + path.sep) || !fs.existsSync(file)) {
      return response.writeHead(404).end();
    }
    response.setHeader('content-type', TYPES[path.extname(file)] ?? 'application/octet-stream');
    response.end(fs.readFileSync(file));
  });
  await new Promise((ready) => server.listen(0, '127.0.0.1', ready));
  return server.unref();
}

async function openBrowser(root) {
  const server = await startServer(root);
  const origin = `http://127.0.0.1:${server.address().port}`;
  const browser = await chromium.launch({
    executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
    args: ['--disable-gpu', '--disable-quic', '--no-first-run', '--disable-background-networking',
      '--disable-component-update', '--disable-sync'],
  });
  const context = await browser.newContext();

  // Calls `work` with a new tab. An error or warning in the tab fails the check, as does a hang.
  const visit = async (url, work) => {
    const page = await context.newPage();
    const complaints = [];
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on('console', (message) => {
      if (!['warning', 'error'].includes(message.type()) || NOISE.test(message.text())) return;
      complaints.push(message.text());
    });
    const timer = setTimeout(() => page.close(), 60000);
    try {
      await page.goto(new URL(url, origin).href);
      const result = await work(page);
      assert.deepEqual(complaints, []);
      return result;
    } catch (error) {
      throw new Error([error.message, ...complaints].join('\n'));
    } finally {
      clearTimeout(timer);
      await page.close();
    }
  };

  // Calls an export of a module of this folder with the bake, in a tab in the bake's folder.
  const run = (bake, module, name, argument, scripts = []) =>
    visit(`/bakes/${bake.name}/`, async (page) => {
      for (const file of scripts) await page.addScriptTag({ url: `/clients/node_modules/${file}` });
      return page.evaluate(
        async (call) => (await import(call.url))[call.name](call.bake, call.argument),
        { url: `/clients/engines/${module}`, name, bake, argument });
    });

  return { visit, run, close: () => browser.close().finally(() => server.close()) };
}

module.exports = { openBrowser };
