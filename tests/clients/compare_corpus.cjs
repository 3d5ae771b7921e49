#!/usr/bin/env node
// Bakes every model of the corpus in DOTBAKE_CORPUS, and compares each page with three.js.
//
//   node compare_corpus.cjs PROGRAM [PATTERN] [PICTURES]
//
// PATTERN picks models by path. PICTURES is a folder for the worst frame of each page that misses.
const { spawnSync } = require('child_process');
const fs = require('fs');
const os = require('os');
const path = require('path');
const { exempt, refused } = require('./corpus_exceptions.cjs');

const PLAIN_FLAGS = '--style unlit --outline none --steady off --root-motion keep'.split(' ');
const LOOK_FLAGS = '--outline none --root-motion keep'.split(' ');
const WITHIN = {
  shape: (share) => share <= 0.01,
  colour: (share) => share <= 0.02,
  overlap: (share) => share >= 0.93,
};
const LEAST_LOOK_OVERLAP = 0.85;
const LEAST_MEAN_LOOK_OVERLAP = 0.9;

const [program, pattern = '', pictures] = process.argv.slice(2);
const corpus = process.env.DOTBAKE_CORPUS;
const tally = { passed: 0, failed: 0 };

function hasMesh(file) {
  const bytes = fs.readFileSync(file);
  const binary = bytes.toString('latin1', 0, 4) === 'glTF';
  const json = binary ? bytes.subarray(20, 20 + bytes.readUInt32LE(12)) : bytes;
  return JSON.parse(new TextDecoder().decode(json)).meshes?.length > 0;
}

function modelsIn(folder) {
  return fs.readdirSync(path.join(corpus, folder), { recursive: true })
    .map((name) => path.join(corpus, folder, name))
    .filter((file) => /\.(glb|gltf|vrm)$/.test(file) && file.match(pattern) && hasMesh(file))
    .sort();
}

// Returns the JSON file of each page, or throws the program's message.
function bake(model, flags, folder) {
  fs.rmSync(folder, { recursive: true, force: true });
  const run = spawnSync(program, ['bake', model, '-o', folder, ...flags], { encoding: 'utf8' });
  if (run.status !== 0) {
    throw new Error(`exit ${run.status ?? run.signal ?? run.error}: ${run.stderr}`.trim());
  }
  return fs.readdirSync(folder).filter((name) => name.endsWith('.json')).sort()
    .map((name) => path.join(folder, name));
}

function checkRefusal(model, expected, folder) {
  try {
    bake(model, [], folder);
  } catch (error) {
    if (error.message.startsWith('exit 2:') && expected.test(error.message)) return 'refused';
    throw error;
  }
  throw new Error('it baked, but should be refused');
}

// The worst of each measure over the pages.
async function comparePages(compare, model, pages) {
  const worst = { shape: 0, colour: 0, overlap: 1 };
  for (const page of pages) {
    const result = await compare(model, page);
    worst.shape = Math.max(worst.shape, result.shape);
    worst.colour = Math.max(worst.colour, result.colour);
    worst.overlap = Math.min(worst.overlap, result.overlap);
    if (pictures && misses(result).length > 0) {
      fs.writeFileSync(path.join(pictures, `${path.parse(page).name}.png`), result.picture);
    }
  }
  return worst;
}

function misses(result) {
  return Object.keys(WITHIN).filter((measure) => !WITHIN[measure](result[measure]));
}

async function checkPlain(compare, model, folder) {
  const { name } = path.parse(model);
  if (refused[name]) return checkRefusal(model, refused[name], folder);
  bake(model, [], folder);
  const result = await comparePages(compare, model, bake(model, PLAIN_FLAGS, folder));
  const figures = Object.keys(WITHIN).map((key) => `${key} ${result[key].toFixed(3)}`).join(', ');
  const { from = [], why } = exempt[name] ?? {};
  if (misses(result).some((measure) => !from.includes(measure))) throw new Error(figures);
  return why ? `${figures} (exempt from ${from.join(', ')}: ${why})` : figures;
}

function checkOverlap(overlap, least) {
  const figure = `overlap ${overlap.toFixed(3)}`;
  if (overlap >= least) return figure;
  throw new Error(`${figure}, below ${least}`);
}

async function record(label, check) {
  try {
    console.log(`ok    ${label}: ${await check()}`);
    tally.passed++;
  } catch (error) {
    console.log(`FAIL  ${label}: ${error.message}`);
    tally.failed++;
  }
}

async function checkCorpus(compare, folder) {
  const characters = modelsIn('characters');
  const overlaps = [];
  for (const model of [...characters, ...modelsIn('props'), ...modelsIn('conformance')]) {
    const label = path.relative(corpus, model);
    await record(label, () => checkPlain(compare, model, folder));
    if (!characters.includes(model)) continue;
    await record(`${label} in the default look`, async () => {
      const { overlap } = await comparePages(compare, model, bake(model, LOOK_FLAGS, folder));
      overlaps.push(overlap);
      return checkOverlap(overlap, LEAST_LOOK_OVERLAP);
    });
  }
  if (characters.length === 0) return;
  const mean = overlaps.reduce((sum, overlap) => sum + overlap, 0) / overlaps.length;
  await record('the mean in the default look', () => checkOverlap(mean, LEAST_MEAN_LOOK_OVERLAP));
}

async function main() {
  if (!program) {
    console.error('usage: compare_corpus.cjs PROGRAM [PATTERN] [PICTURES]');
    return 2;
  }
  if (!corpus) {
    console.log('SKIPPED: DOTBAKE_CORPUS is not set');
    return 0;
  }
  const { withThree } = require('./compare_with_three.cjs');
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'dotbake-corpus-'));
  try {
    await withThree((compare) => checkCorpus(compare, folder));
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
  console.log(`${tally.passed} passed, ${tally.failed} failed`);
  return tally.failed > 0 || tally.passed === 0 ? 1 : 0;
}

main().then((status) => { process.exitCode = status; });
