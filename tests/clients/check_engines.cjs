#!/usr/bin/env node
// Loads what dotbake writes in real engines and decoders, with the code in docs/engines.md, and
// compares what they show with the loose frames.
//
//   node check_engines.cjs PROGRAM [WORD]
//
// WORD keeps only the checks whose names hold it. Needs `npm ci` in this folder, and chromium,
// godot3-runner, godot3-server, pngcheck and xvfb-run on PATH.
const fs = require('fs');
const os = require('os');
const path = require('path');
const { bakeAll } = require('./engines/bakes.cjs');
const { openBrowser } = require('./engines/browser.cjs');

const SUITES = ['web_engines', 'decoders', 'godot', 'preview', 'example'];

async function main(program, word = '') {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'dotbake-engines-'));
  const counts = { passed: 0, failed: 0 };
  const check = async (name, work) => {
    if (!name.includes(word)) return;
    const start = Date.now();
    try {
      await work();
      counts.passed += 1;
      console.log(`ok      ${name} (${((Date.now() - start) / 1000).toFixed(1)} s)`);
    } catch (error) {
      counts.failed += 1;
      console.log(`FAILED  ${name}\n${error.message}`);
    }
  };
  let browser;
  try {
    const bakes = bakeAll(program, root);
    browser = await openBrowser(root);
    for (const suite of SUITES) {
      await require(`./engines/${suite}.cjs`)({ program, root, bakes, browser, check });
    }
  } finally {
    await browser?.close();
    fs.rmSync(root, { recursive: true });
  }
  console.log(`${counts.passed} passed, ${counts.failed} failed`);
  process.exitCode = counts.failed === 0 && counts.passed > 0 ? 0 : 1;
}

if (process.argv.length < 3) {
  console.error('usage: check_engines.cjs PROGRAM [WORD]');
  process.exit(2);
}
main(path.resolve(process.argv[2]), process.argv[3]);
