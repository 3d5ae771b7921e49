// Godot 3 imports the bakes as one project, and draws them under Xvfb.
const assert = require('assert/strict');
const { spawnSync } = require('child_process');
const fs = require('fs');
const path = require('path');
const { snippetsOf } = require('./snippets.cjs');

const PROJECT = `config_version=4
[display]
window/size/width=256
window/size/height=192
window/vsync/use_vsync=false
[rendering]
quality/driver/driver_name="GLES2"
`;

function drawAll(root, bakes) {
  const project = path.join(root, 'bakes');
  fs.writeFileSync(path.join(project, 'project.godot'), PROJECT);
  fs.copyFileSync(path.join(__dirname, 'godot_shots.gd'), path.join(project, 'shots.gd'));
  const body = snippetsOf('Godot 3')[0].replace(/^(?=.)/gm, '\t');
  for (const { folder } of bakes) {
    fs.writeFileSync(path.join(folder, 'level.gd'), `extends Node2D\nfunc _ready():\n${body}`);
    // Importing hundreds of loose frames would only take time.
    for (const loose of ['hero', 'hero.gamemaker']) {
      fs.writeFileSync(path.join(folder, loose, '.gdignore'), '');
    }
  }
  const home = path.join(root, 'home');
  fs.mkdirSync(home);
  const env = { PATH: process.env.PATH, HOME: home, BAKES: bakes.map(({ name }) => name).join() };
  const run = (...command) => {
    const { stdout, stderr, error } =
      spawnSync(command[0], command.slice(1), { cwd: project, env, encoding: 'utf8' });
    return `${error ?? ''}${stdout}${stderr}`;
  };
  // Godot's exit status is 0 after a failed load, and a script that fails never quits.
  const log = run('timeout', '60', 'godot3-server', '-e', '-q') + run('xvfb-run', '-a',
    'timeout', '60', 'godot3-runner', '--audio-driver', 'Dummy', '-s', 'shots.gd');
  const report = path.join(project, 'report.json');
  assert(fs.existsSync(report), log);
  return JSON.parse(fs.readFileSync(report, 'utf8'));
}

// Pairs each of Godot's pictures with the loose frame that is due at its time.
function shotsOf({ name, loop, frames }, clip) {
  assert.equal(clip.loop, loop);
  const shots = [];
  let endMs = 0;
  for (const { duration, files } of frames) {
    endMs += duration;
    const end = Math.round((endMs * clip.fps) / 1000);
    assert(Math.abs((end * 1000) / clip.fps - endMs) <= 1, `${name} has no step at ${endMs} ms`);
    while (shots.length < end) {
      const picture = clip.pictures[shots.length];
      shots.push({ picture, files: files.slice(0, 1), what: `${name} ${shots.length}` });
    }
  }
  assert.equal(clip.pictures.length, shots.length);
  return shots;
}

module.exports = async ({ root, bakes, browser, check }) => {
  let report;
  for (const bake of Object.values(bakes)) {
    await check(`Godot 3 draws the ${bake.name} bake`, async () => {
      report ??= drawAll(root, Object.values(bakes));
      const { playing, clips } = report[bake.name];
      assert.equal(playing, 'walk_s');
      assert.deepEqual(Object.keys(clips).sort(), bake.strips.map(({ name }) => name).sort());
      const shots = bake.strips.flatMap((strip) => shotsOf(strip, clips[strip.name]));
      await browser.run(bake, 'pictures.mjs', 'compareShots', shots);
    });
  }
};
