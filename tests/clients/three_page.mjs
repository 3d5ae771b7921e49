// Runs in the browser: draws a sheet's frames with three.js, and counts the pixels that disagree.
import * as THREE from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';

const SAMPLES = 4;
const LIBRARIES = '/three/examples/jsm/libs';

const renderer = new THREE.WebGLRenderer({ alpha: true, preserveDrawingBuffer: true });
const loader = new GLTFLoader()
  .setDRACOLoader(new DRACOLoader().setDecoderPath(`${LIBRARIES}/draco/`))
  .setKTX2Loader(new KTX2Loader().setTranscoderPath(`${LIBRARIES}/basis/`).detectSupport(renderer))
  .setMeshoptDecoder(MeshoptDecoder);

// The last model stays loaded, since its sheets and their pages come one after another.
let loaded = {};

function release(scene) {
  scene?.traverse((node) => {
    node.geometry?.dispose();
    node.material?.map?.dispose();
  });
}

async function loadUnlit(url) {
  if (loaded.url === url) return loaded.gltf;
  release(loaded.gltf?.scene);
  loaded = {};
  const gltf = await loader.loadAsync(url);
  gltf.scene.traverse((node) => {
    node.frustumCulled = false;
    if (!node.isMesh) return;
    const { map, color, vertexColors, side, opacity, transparent, alphaTest } = node.material;
    node.material = new THREE.MeshBasicMaterial({
      map, color, vertexColors, side, opacity, alphaTest: transparent ? 0.5 : alphaTest,
    });
  });
  loaded = { url, gltf };
  return gltf;
}

function pose(mixer, clips, frame) {
  mixer.stopAllAction();
  const clip = clips.find((candidate) => candidate.name === frame.clip);
  if (!clip && frame.clip !== 'rest') throw new Error(`the model has no clip "${frame.clip}"`);
  if (!clip) return;
  mixer.clipAction(clip).reset().setLoop(THREE.LoopOnce).play().clampWhenFinished = true;
  mixer.setTime(frame.time);
}

function cameraFor(frame, scale) {
  const { w, h } = frame.sourceSize;
  const [left, top] = [Math.round(frame.anchor.x * w), Math.round(frame.anchor.y * h)];
  const depth = (8 * Math.max(w, h)) / scale;
  return new THREE.OrthographicCamera(
    -left / scale, (w - left) / scale, top / scale, (top - h) / scale, -depth, depth);
}

function copy(source, from, to, size) {
  const context = new OffscreenCanvas(size.w, size.h).getContext('2d');
  context.drawImage(source, from.x, from.y, from.w, from.h, to.x, to.y, from.w, from.h);
  return context;
}

function near(a, b, limit) {
  return [0, 1, 2].every((c) => Math.abs(a[c] - b[c]) <= limit);
}

function measure(baked, reference) {
  const { width, height } = baked.canvas;
  const ours = baked.getImageData(0, 0, width, height).data;
  const theirs = reference.getImageData(0, 0, width * SAMPLES, height * SAMPLES).data;
  let [covered, wrongShape, wrongColour, both, either] = [0, 0, 0, 0, 0];
  for (let i = 0; i < width * height; i++) {
    const hits = [];
    for (let s = 0; s < SAMPLES * SAMPLES; s++) {
      const y = Math.floor(i / width) * SAMPLES + Math.floor(s / SAMPLES);
      const at = 4 * ((y * width + (i % width)) * SAMPLES + (s % SAMPLES));
      if (theirs[at + 3]) hits.push(theirs.subarray(at, at + 3));
    }
    const solid = ours[4 * i + 3] > 0;
    const full = hits.length === SAMPLES * SAMPLES;
    const half = 2 * hits.length >= SAMPLES * SAMPLES;
    covered += hits.length > 0;
    both += solid && half;
    either += solid || half;
    wrongShape += solid ? hits.length === 0 : full;
    if (solid && full && hits.every((hit) => near(hit, hits[0], 12))) {
      wrongColour += !near(ours.subarray(4 * i), hits[0], 32);
    }
  }
  return {
    shape: wrongShape / Math.max(covered, 1),
    colour: wrongColour / Math.max(covered, 1),
    overlap: either ? both / either : 1,
  };
}

function sideBySide({ baked, reference }) {
  const { width, height } = reference.canvas;
  const pair = Object.assign(document.createElement('canvas'), { width: 2 * width, height });
  const context = Object.assign(pair.getContext('2d'), { imageSmoothingEnabled: false });
  context.drawImage(baked.canvas, 0, 0, width, height);
  context.drawImage(reference.canvas, width, 0);
  return pair.toDataURL();
}

export async function compare({ modelUrl, imageUrl, meta, frames }) {
  const gltf = await loadUnlit(modelUrl);
  const shift = new THREE.Group().add(gltf.scene);
  shift.position.fromArray(meta.pivot).negate();
  const turntable = new THREE.Group().add(shift);
  const mixer = new THREE.AnimationMixer(gltf.scene);
  const image = await createImageBitmap(await (await fetch(imageUrl)).blob());

  const result = { frames: frames.length, shape: 0, colour: 0, overlap: 0 };
  let worst = { wrong: -1 };
  for (const frame of frames) {
    pose(mixer, gltf.animations, frame);
    turntable.rotation.set((meta.pitch * Math.PI) / 180, (frame.yaw * Math.PI) / 180, 0);
    const fine = { x: 0, y: 0, w: frame.sourceSize.w * SAMPLES, h: frame.sourceSize.h * SAMPLES };
    renderer.setSize(fine.w, fine.h, false);
    renderer.render(turntable, cameraFor(frame, meta.pixelsPerMeter));
    const reference = copy(renderer.domElement, fine, fine, fine);
    const baked = copy(image, frame.frame, frame.spriteSourceSize, frame.sourceSize);

    const { shape, colour, overlap } = measure(baked, reference);
    result.shape = Math.max(result.shape, shape);
    result.colour = Math.max(result.colour, colour);
    result.overlap += overlap / frames.length;
    if (shape + colour > worst.wrong) worst = { wrong: shape + colour, frame, baked, reference };
  }
  mixer.stopAllAction();
  image.close();
  const { clip, time, yaw } = worst.frame;
  return { ...result, worst: `${clip} at ${time} s, yaw ${yaw}`, picture: sideBySide(worst) };
}
